#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/random_pairs.h"
#include "core/learn/message_passing.h"
#include "tests/support/fixtures.h"
#include "tests/support/gradients.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// With rows of every length from 0 to 9, and repeats.
MessageGraph randomGraph(std::size_t senders, std::size_t receivers) {
    Random random(senders);
    IndexRows rows;
    for (std::size_t row = 0; row < receivers; ++row) {
        std::generate_n(std::back_inserter(rows.values), random.below(10),
                        [&] { return random.below(senders); });
        rows.endRow();
    }
    return {rows, senders, quietJob};
}

} // namespace

class MessagePassingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void attentionMatchesAHandComputedCase() {
        // The scores are LeakyReLU(1 - 2) = -0.2 and LeakyReLU(3 - 2) = 1.
        const MessageGraph graph(IndexRows::from({{0, 1}, {}}), 2, quietJob);
        const Tensor senders = torch::tensor({1.0F, 3.0F}).unsqueeze(1).repeat({1, 8});
        const Tensor out =
            attend(graph, senders, torch::full({2, 8}, -2.0F), torch::full({1, 8}, 0.125F));
        VERIFY_NEAR(out[0][0].item<double>(), 1 + 2 / (1 + std::exp(-1.2)), 1e-5);
        QCOMPARE(out[1].abs().sum().item<float>(), 0.0F);
    }

    void fusedAttentionMatchesTheComposedForm() {
        for (const auto& [heads, channels, spread] : {std::tuple(1L, 8L, 1.0),
                                                      {2, 16, 1},
                                                      {3, 32, 1},
                                                      {2, 8, 12},
                                                      {2, 16, 12},
                                                      {5, 48, 1}}) {
            const MessageGraph graph = randomGraph(300, 700);
            torch::manual_seed(1);
            const std::vector<Tensor> in = {
                (torch::randn({300, heads * channels}) * spread).requires_grad_(),
                torch::randn({700, heads * channels}).requires_grad_(),
                torch::randn({heads, channels}).requires_grad_()};
            const Tensor output = attend(graph, in[0], in[1], in[2]);
            VERIFY_CONTAINS(output.grad_fn()->name().c_str(), "Fused");
            QCOMPARE_LT(largestError([&] { return attend(graph, in[0], in[1], in[2]); },
                                     composed::attend(graph, in[0], in[1], in[2]), in),
                        1e-4);
            const torch::NoGradGuard noGradients;
            QVERIFY(attend(graph, in[0], in[1], in[2]).equal(output));
        }
    }

    void attentionReadsChosenReceivers() {
        // Few senders, so that the rows of the reversed graph are long.
        const MessageGraph graph = randomGraph(20, 900);
        torch::manual_seed(1);
        const std::vector<Tensor> in = {randomInput({20, 32}), randomInput({50, 32}),
                                        randomInput({2, 16})};
        const Tensor rows = torch::randint(50, {900});
        QCOMPARE_LT(largestError([&] { return attend(graph, in[0], {in[1], rows}, in[2]); },
                                 composed::attend(graph, in[0], in[1].index_select(0, rows), in[2]),
                                 in),
                    1e-4);
    }

    void attentionKeepsScoresThatAreAllVeryLow() {
        // The scores are -200 and -199.
        const MessageGraph graph(IndexRows::from({{0, 1}}), 2, quietJob);
        const Tensor senders = torch::tensor({0.0F, 5.0F}).unsqueeze(1).repeat({1, 8});
        const Tensor out =
            attend(graph, senders, torch::full({1, 8}, -1000.0F), torch::full({1, 8}, 0.125F));
        VERIFY_NEAR(out[0][0].item<double>(), 5 / (1 + std::exp(-1.0)), 1e-3);
    }

    void attentionDoesNotDependOnThreads() {
        const MessageGraph graph = randomGraph(2000, 2000);
        const std::vector<Tensor> in = {torch::randn({2000, 16}).requires_grad_(),
                                        torch::randn({2, 8}).requires_grad_()};
        const auto run = [&](int threads) {
            setThreadCount(threads);
            return withGradients(attend(graph, in[0], in[0], in[1]), in);
        };
        QVERIFY(std::ranges::equal(run(1), run(3), torch::equal));
        setThreadCount(0);
    }

    void propagationMatchesTheDenseFormula() {
        Random random(2);
        Edges edges = randomPairs(groupByLabel(std::vector<std::int32_t>(300), 1), 500, {}, random);
        sortUnique(edges);
        const Tensor adjacency = torch::zeros({300, 300});
        for (const auto [a, b] : edges) {
            adjacency[a][b] = 1;
            adjacency[b][a] = 1;
        }
        const Tensor scale = (adjacency.sum(1, true) + 1).rsqrt();
        const auto graph = MessageGraph::undirected(edges, 300, quietJob);
        for (const std::int64_t width : {5, 8, 24, 88, 112}) {
            const float selfWeight = width == 24 ? 0 : 1;
            const Tensor step = scale * (adjacency + selfWeight * torch::eye(300)) * scale.t();
            const Tensor in = torch::randn({300, width}).requires_grad_();
            for (const auto form : {propagate, composed::propagate}) {
                const auto actual = [&] { return form(graph, in, 2, selfWeight); };
                const double error = largestError(actual, step.mm(step.mm(in)), {in});
                QCOMPARE_LT(error, 1e-5);
            }
        }
    }
};

JUXTA_SUITE(MessagePassingTest)

} // namespace juxta::test

#include "message_passing_test.moc"
