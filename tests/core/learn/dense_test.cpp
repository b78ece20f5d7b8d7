#include "core/learn/dense.h"

#include "tests/support/gradients.h"
#include "tests/support/suite.h"

namespace juxta::test {

class DenseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesLibTorchAtEverySize() {
        torch::manual_seed(1);
        for (const auto& [rows, inputs, outputs] : {std::tuple(1L, 8L, 8L),
                                                    {7, 4, 16},
                                                    {263, 32, 32},
                                                    {512, 50, 24},
                                                    {1031, 96, 96},
                                                    {65, 80, 64},
                                                    {300, 64, 112},
                                                    {17001, 16, 40}}) {
            const std::vector<Tensor> in = {randomInput({rows, inputs}),
                                            randomInput({outputs, inputs}), randomInput({outputs})};
            VERIFY_CONTAINS(dense(in[0], in[1], in[2]).grad_fn()->name().c_str(), "Fused");
            QCOMPARE_LT(largestError([&] { return dense(in[0], in[1], in[2]); },
                                     torch::linear(in[0], in[1], in[2]), in),
                        1e-5);
            const Tensor constant = in[0].detach();
            QCOMPARE_LT(largestError([&] { return dense(constant, in[1], {}); },
                                     torch::linear(constant, in[1]), {in[1]}),
                        1e-5);
        }
    }

    void takesViewsAndWidthsWithoutAKernel() {
        torch::manual_seed(2);
        for (const std::int64_t outputs : {5, 16}) {
            const std::vector<Tensor> in = {randomInput({16, 90}), randomInput({outputs, 8})};
            const auto view = [&] { return in[0].t().narrow(1, 4, 8); };
            QCOMPARE_LT(largestError([&] { return dense(view(), in[1], {}); },
                                     torch::linear(view(), in[1]), in),
                        1e-5);
        }
    }

    void noRowsGiveZeroGradients() {
        const std::vector<Tensor> in = {randomInput({8, 8}), randomInput({8})};
        const auto all = withGradients(dense(torch::empty({0, 8}), in[0], in[1]), in);
        QVERIFY(all[0].sizes().equals({0, 8}));
        QVERIFY(all[1].equal(torch::zeros({8, 8})) && all[2].equal(torch::zeros({8})));
    }
};

JUXTA_SUITE(DenseTest)

} // namespace juxta::test

#include "dense_test.moc"
