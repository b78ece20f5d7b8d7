#include "core/project/stored_data.h"
#include "core/project/stored_results.h"
#include "core/segmentation/segment.h"

namespace juxta {

template <>
inline constexpr bool storedAsBytes<Candidates> = sizeof(Candidates) == 20;
template <>
inline constexpr bool storedAsBytes<Moments> = sizeof(Moments) == 48;

inline void describe(Archive& archive, Nuclei& nuclei) {
    archive("ids", nuclei.ids);
    archive("shapes", nuclei.shapes);
    archive("features", nuclei.features);
    archive("rings", nuclei.rings);
    archive("rings_of_cell", nuclei.ringsOfCell);
    archive("spots_centres", nuclei.spots.centres);
    archive("spots_cells", nuclei.spots.cells);
    archive("rejected", nuclei.rejected);
    archive("usual_radius", nuclei.usualRadius);
    archive("usual_spacing", nuclei.usualSpacing);
}

inline void describe(Archive& archive, Scoring& scoring) {
    archive("nuclei", scoring.nuclei);
    archive("fragment_numbers", scoring.fragmentNumbers);
    archive("candidates", scoring.candidates);
    archive("nearest_nucleus", scoring.nearestNucleus);
    archive("in_nucleus", scoring.inNucleus);
}

inline void describe(Archive& archive, SegmentationQuality& quality) {
    archive("key", quality.key);
    archive("label", quality.label);
    archive("cells", quality.cells);
    archive("assigned_share", quality.assignedShare);
    archive("median_count", quality.medianCount);
    archive("median_area_um2", quality.medianAreaUm2);
    archive("mecr", quality.mecr);
}

inline void describe(Archive& archive, LinkQuality& quality) {
    archive("auroc", quality.auroc);
    archive("f1", quality.f1);
}

inline void describe(Archive& archive, SeggerWeights& weights) {
    archive("options_layers", weights.options.layers);
    archive("options_heads", weights.options.heads);
    archive("options_channels", weights.options.channels);
    archive("gene_features", weights.geneFeatures);
    archive("tokens", weights.tokens);
    archive("shared", weights.shared);
}

/// Without what it learned of the cells' shapes, which only scoring needs.
inline void describe(Archive& archive, SlideModel& model) {
    archive("genes", model.genes);
    archive("history", model.history);
    archive("test", model.test);
    archive("notices", model.notices);
    auto weights = model.segger ? std::optional(model.segger->weights()) : std::nullopt;
    archive("network", weights);
    if (archive.reading() && weights) {
        model.segger = std::make_shared<Segger>(*weights, RunOptions{.device = "cpu"});
    }
}

void describe(Archive& archive, SegmentationResult& result) {
    archive("options", result.options);
    archive("run", result.run);
    archive("device", result.device);
    archive("model", result.model);
    archive("scoring", result.scoring);
    archive("dataset", result.dataset);
    archive("candidate_ids", result.candidateIds);
    archive("fragment_count", result.fragmentCount);
    archive("quality", result.quality);
    archive("gene_pairs", result.genePairs);
    archive("seconds", result.seconds);
}

} // namespace juxta
