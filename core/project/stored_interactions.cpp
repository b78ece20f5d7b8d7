#include "core/interactions/interact.h"
#include "core/interactions/model_file.h"
#include "core/project/stored_data.h"
#include "core/project/stored_results.h"

namespace juxta {

template <>
inline constexpr bool storedAsBytes<GenePair> = sizeof(GenePair) == 8;
template <>
inline constexpr bool storedAsBytes<GeneNetworks::Link> = sizeof(GeneNetworks::Link) == 8;

inline void describe(Archive& archive, NetworkGenes& genes) {
    archive("names", genes.names);
    archive("pairs", genes.pairs);
    archive("complete_pairs", genes.completePairs);
    archive("notices", genes.notices);
}

inline void describe(Archive& archive, InferredGenes& genes) {
    archive("chosen", genes.chosen);
    archive("values", genes.values);
    archive("landmarks", genes.landmarks);
    archive("networks_gene_count", genes.networks.geneCount);
    archive("networks_cells", genes.networks.cells);
    archive("network_of_cell", genes.networkOfCell);
}

inline void describe(Archive& archive, GeneGraph& graph) {
    archive("links", graph.links);
    archive("walks", graph.walks);
    archive("context", graph.context);
    archive("network_of_cell", graph.networkOfCell);
    archive("expression", graph.expression);
    archive("pairs", graph.pairs);
}

inline void describe(Archive& archive, Assessment& scores) {
    archive("key", scores.key);
    archive("label", scores.label);
    archive("test_ap", scores.testAp);
    archive("test_auroc", scores.testAuroc);
    archive("near_ap", scores.nearAp);
    archive("proximal_ap", scores.proximalAp);
    archive("intermediate_ap", scores.intermediateAp);
}

inline void describe(Archive& archive, TestedPairs& tested) {
    archive("pairs_positive", tested.pairs.positive);
    archive("pairs_negative", tested.pairs.negative);
    archive("scores_positive", tested.scores.positive);
    archive("scores_negative", tested.scores.negative);
}

void describe(Archive& archive, InteractionResult& result) {
    archive("options", result.options);
    archive("run", result.run);
    archive("graph_options", result.graphOptions);
    archive("device", result.device);
    archive("genes", result.genes);
    archive("gene_graph", result.geneGraph);
    archive("notices", result.notices);
    archive("history", result.history);
    archive("model", result.model);
    archive("folds", result.folds);
    archive("baselines", result.baselines);
    archive("test", result.test);
    archive("near_test", result.nearTest);
    archive("threshold", result.threshold);
    archive("threshold_reason", result.thresholdReason);
    archive("embeddings", result.embeddings);
    archive("seconds", result.seconds);
    archive.within("pairs", [&] {
        archive.column<Edge>("cells", result.pairs, &ScoredPair::cells);
        archive.column<float>("score", result.pairs, &ScoredPair::score);
        archive.column<float>("spread", result.pairs, &ScoredPair::spread);
        archive.column<std::uint8_t>("range", result.pairs, &ScoredPair::range);
        archive.column<std::uint8_t>("held_out", result.pairs, &ScoredPair::heldOut);
    });
    Archive::Json trained = archive.reading() ? Archive::Json() : documentOf(*result.trained);
    archive("trained", trained);
    if (archive.reading()) {
        result.trained = std::make_shared<InteractionModel>(
            modelFrom(trained, result.options, {.device = "cpu"}));
    }
}

} // namespace juxta
