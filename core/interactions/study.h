#pragma once

#include "core/interactions/edge_split.h"
#include "core/learn/tenet.h"

namespace juxta {

/// What every fold of one run works on. The cells and the graph must outlive it.
struct Study {
    const Cells* cells;
    const CellGraph* graph;
    InteractionOptions options;
    RunOptions run;
    TenetTissue tissue;
    std::vector<EdgeSplit> splits; ///< One for each fold
};

inline ShownEdges knownWithout(const HoldOutRule& isHidden, const EdgeSplit& split,
                               const Study& study, const Job& job) {
    return knownWithout(isHidden, split, *study.cells, study.graph->reach, study.options, study.run,
                        job);
}

/// Calls `work` on each fold with a job that only cancels. Folds run side by side, unless the
/// tissue is so large that memory matters, and its own loops fill the cores.
void forEachFold(const Study& study, std::string_view stage, const Job& job,
                 const std::function<void(std::size_t fold, const Job&)>& work);

} // namespace juxta
