#pragma once

#include "core/interactions/calibration.h"
#include "core/interactions/hold_out.h"
#include "core/interactions/inferred_genes.h"
#include "core/learn/neighbour_axes.h"
#include "core/learn/tenet.h"

namespace juxta {

struct FoldModel {
    Share heldOut; ///< The pairs that it never trained on
    Tenet tenet;
    NeighbourAxes axes;
    Calibration calibration;
};

/// All that was learned, and what is needed to describe other cells in the same way.
struct InteractionModel {
    InteractionOptions options;
    GraphOptions graphOptions;
    int seed = 0;

    std::vector<std::string> featureGenes;
    std::vector<std::string> featureTypes; ///< Empty unless it was shown cell types
    NetworkGenes networkGenes;
    Matrix walkContext;

    std::vector<FoldModel> folds;
    Threshold threshold;

    [[nodiscard]] std::size_t featureCount() const {
        return featureGenes.size() + featureTypes.size() + (options.usePosition ? 2 : 0);
    }
    /// With random weights.
    [[nodiscard]] Tenet newTenet(const RunOptions& run) const {
        return {featureCount(), networkGenes.names.size(), options.model.blocks, run};
    }
};

} // namespace juxta
