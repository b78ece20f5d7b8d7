#include "core/learn/segger_network.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/learn/segger_plan.h"
#include "tests/support/gradients.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

constexpr std::size_t geneCount = 30;

/// Transcripts along a line, with up to six neighbours each and a nucleus every 200.
TranscriptGraph lineOfCells(std::size_t count) {
    Random random(1);
    TranscriptGraph graph{.boundaryFeatures = Matrix(count / 200 + 2, boundaryFeatureCount)};
    std::ranges::generate(graph.boundaryFeatures.values, [&] { return random.normal(); });
    for (std::size_t i = 0; i < count; ++i) {
        const auto cell = static_cast<std::int32_t>(i / 200);
        graph.genes.push_back(random.below(geneCount));
        graph.sendsTo.push_back(i % 200 < 50 && random.chance(0.7) ? cell : noLabel);
        graph.receivesFrom.push_back(i % 200 < 60 && random.chance(0.5) ? cell : noLabel);
        std::generate_n(std::back_inserter(graph.neighbours.values), random.below(7),
                        [&] { return (i + count + random.below(11) - 5) % count; });
        graph.neighbours.endRow();
    }
    return graph;
}

SeggerNetwork networkOf(const SeggerOptions& options) {
    torch::manual_seed(3);
    return {toMatrix(torch::randn({geneCount, 12})), options, torch::kCPU};
}

std::pair<Tensor, Tensor> embedAll(SeggerNetwork& network, const TranscriptGraph& graph) {
    std::vector<std::uint32_t> all(graph.genes.size());
    std::iota(all.begin(), all.end(), 0);
    return network.forward(graph, std::move(all), {});
}

/// The network as it is defined: every transcript in every layer, and attention on all three
/// kinds of edge, from LibTorch's own operations.
std::pair<Tensor, Tensor> plainForward(const SeggerNetwork& network, const TranscriptGraph& graph) {
    const auto parameters = network.named_parameters();
    const auto linear = [&](const std::string& name, const Tensor& input) {
        const Tensor* bias = parameters.find(name + ".bias");
        return torch::linear(input, parameters[name + ".weight"], bias ? *bias : Tensor());
    };
    const auto attention = [&](const std::string& name, const IndexRows& edges,
                               const Tensor& senders, const Tensor& receivers) {
        return composed::attend(
            MessageGraph(edges, senders.size(0), {}), linear(name + ".sending", senders),
            linear(name + ".receiving", receivers), parameters[name + ".vector"]);
    };
    IndexRows nucleusOf;
    for (const std::int32_t cell : graph.receivesFrom) {
        nucleusOf.values.insert(nucleusOf.values.end(), cell == noLabel ? 0 : 1, cell);
        nucleusOf.endRow();
    }
    Tensor transcripts = (linear("geneInput", network.geneFeatures) + network.tokens * 0.1)
                             .index_select(0, toIndices(graph.genes, torch::kCPU));
    Tensor cells = linear("cellInput", viewOf(graph.boundaryFeatures) * 0.1);
    for (std::size_t layer = 1; layer <= network.layers.size(); ++layer) {
        const std::string name = "layer" + std::to_string(layer);
        cells = cells + attention(name + ".toCells", groupByLabel(graph.sendsTo, cells.size(0)),
                                  transcripts, cells);
        Tensor messages =
            attention(name + ".amongTranscripts", graph.neighbours, transcripts, transcripts);
        if (layer < network.layers.size()) {
            messages = messages + composed::attend(MessageGraph(nucleusOf, cells.size(0), {}),
                                                   linear(name + ".fromNuclei", cells), transcripts,
                                                   torch::randn({1, network.width}));
        }
        transcripts = transcripts + messages.relu();
    }
    return {linear("transcriptOutput", transcripts),
            linear("cellOutput", linear("cellHidden", cells).relu())};
}

/// The output and the gradient of every parameter, end to end.
Tensor joined(const Tensor& output, const SeggerNetwork& network) {
    std::vector<Tensor> all = withGradients(output, network.parameters());
    std::ranges::transform(all, all.begin(), [](const Tensor& part) { return part.flatten(); });
    return torch::cat(all);
}

} // namespace

class SeggerNetworkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void shortcutsChangeNeitherValuesNorGradients() {
        const TranscriptGraph graph = lineOfCells(700);
        const std::vector<std::uint32_t> transcripts = {420, 7, 699, 7, 130, 255, 420};
        const std::vector<std::uint32_t> cells = {2, 0, 3, 1, 0, 4, 2};
        for (const auto& [layers, heads, channels] :
             {std::tuple(1, 1, 8), {2, 2, 16}, {5, 3, 32}, {3, 2, 4}, {3, 1, 5}}) {
            SeggerNetwork network =
                networkOf({.layers = layers, .heads = heads, .channels = channels});
            const auto [plainTranscripts, plainCells] = plainForward(network, graph);
            const auto [ofTranscripts, ofCells] = embedAll(network, graph);
            QCOMPARE_LT(relativeError(ofTranscripts, plainTranscripts), 1e-5);
            QCOMPARE_LT(relativeError(ofCells, plainCells), 1e-5);
            QCOMPARE_LT(relativeError(network.forward(graph, {}, {}).second, plainCells), 1e-5);

            const Tensor expected =
                (plainTranscripts.index_select(0, toIndices(transcripts, torch::kCPU)) *
                 plainCells.index_select(0, toIndices(cells, torch::kCPU)))
                    .sum(1);
            QCOMPARE_LT(
                relativeError(joined(network.products(graph, transcripts, cells, {}), network),
                              joined(expected, network)),
                1e-5);
        }
    }

    void layersUpdateOnlyWhatCanBeHeard() {
        // Each transcript hears from the one before it, and the second describes the cell.
        const TranscriptGraph chain{
            .genes = {0, 0, 0, 0, 0, 0, 0, 0},
            .neighbours = IndexRows::from({{}, {0}, {1}, {2}, {3}, {4}, {5}, {6}}),
            .sendsTo = {noLabel, 0, noLabel, noLabel, noLabel, noLabel, noLabel, noLabel},
            .receivesFrom = std::vector(8, noLabel),
            .boundaryFeatures = Matrix(1, boundaryFeatureCount)};
        const SeggerPlan plan = planSegger(chain, {6}, 3, 1, torch::kCPU, {});
        QCOMPARE(plan.layers[2].neighbours.senders().size(), 1U); // 6
        QCOMPARE(plan.layers[1].neighbours.senders().size(), 3U); // 1, 5, 6
        QCOMPARE(plan.layers[0].neighbours.senders().size(), 5U); // 0, 1, 4, 5, 6
    }

    void doesNotDependOnThreads() {
        const TranscriptGraph graph = lineOfCells(6000);
        const std::vector<std::uint32_t> transcripts = Random(1).pickIndices(6000, 1500);
        SeggerNetwork network = networkOf({});
        const auto run = [&](int threads) {
            setThreadCount(threads);
            startRun({.device = "cpu"});
            return joined(network.products(graph, transcripts, std::vector(1500, 1U), {}), network);
        };
        QVERIFY(run(1).equal(run(3)));
        setThreadCount(0);
    }

    void copesWithoutTranscriptsCellsOrPairs() {
        SeggerNetwork network = networkOf({});
        const auto [none, cells] = embedAll(network, lineOfCells(0));
        QCOMPARE(none.size(0), 0);
        QVERIFY(cells.size(0) == 2 && cells.isfinite().all().item<bool>());

        TranscriptGraph graph = lineOfCells(50);
        QCOMPARE(joined(network.products(graph, {}, {}, {}), network).abs().sum().item<float>(), 0);

        graph.sendsTo = graph.receivesFrom = std::vector(50, noLabel);
        graph.boundaryFeatures = Matrix(0, boundaryFeatureCount);
        QVERIFY(embedAll(network, graph).first.isfinite().all().item<bool>());
    }
};

JUXTA_SUITE(SeggerNetworkTest)

} // namespace juxta::test

#include "segger_network_test.moc"
