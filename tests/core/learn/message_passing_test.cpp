#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/random_pairs.h"
#include "core/learn/message_passing.h"
#include "tests/support/fixtures.h"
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

/// The output, then the gradient of each input.
std::vector<Tensor> withGradients(const Tensor& output, const std::vector<Tensor>& inputs) {
    torch::manual_seed(5);
    std::vector<Tensor> all = torch::autograd::grad({output}, inputs, {torch::randn_like(output)});
    all.insert(all.begin(), output.detach());
    return all;
}

double relativeError(const Tensor& actual, const Tensor& expected) {
    return ((actual - expected).abs().max() / expected.abs().max()).item<double>();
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
        for (const auto& [heads, channels, spread] :
             {std::tuple(1L, 8L, 1.0), {2, 16, 1}, {3, 32, 1}, {2, 8, 12}}) {
            const MessageGraph graph = randomGraph(300, 700);
            torch::manual_seed(1);
            const std::vector<Tensor> in = {
                (torch::randn({300, heads * channels}) * spread).requires_grad_(),
                torch::randn({700, heads * channels}).requires_grad_(),
                torch::randn({heads, channels}).requires_grad_()};
            const Tensor output = attend(graph, in[0], in[1], in[2]);
            VERIFY_CONTAINS(output.grad_fn()->name().c_str(), "Fused");
            const auto fused = withGradients(output, in);
            const auto expected = withGradients(composed::attend(graph, in[0], in[1], in[2]), in);
            for (std::size_t i = 0; i < fused.size(); ++i) {
                QCOMPARE_LT(relativeError(fused[i], expected[i]), 1e-4);
            }
        }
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
        for (const auto& [width, selfWeight] : {std::pair(8L, 1.0F), {88, 1}, {24, 0}, {5, 1}}) {
            const Tensor step = scale * (adjacency + selfWeight * torch::eye(300)) * scale.t();
            const Tensor in = torch::randn({300, width}).requires_grad_();
            const auto expected = withGradients(step.mm(step.mm(in)), {in});
            for (const auto form : {propagate, composed::propagate}) {
                const auto actual = withGradients(form(graph, in, 2, selfWeight), {in});
                QCOMPARE_LT(relativeError(actual[0], expected[0]), 1e-5);
                QCOMPARE_LT(relativeError(actual[1], expected[1]), 1e-5);
            }
        }
    }
};

JUXTA_SUITE(MessagePassingTest)

} // namespace juxta::test

#include "message_passing_test.moc"
