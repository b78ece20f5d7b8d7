#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/dataset.h"
#include "core/data/matrix.h"

namespace juxta {

/// How many times commoner each type is at a distance from the cells of another than in the whole
/// of their samples.
struct CoOccurrence {
    std::vector<double> limits; ///< Of the bands of distance: one more than there are bands
    /// For each type in the centre, types by bands. NaN where none was to be expected.
    std::vector<Matrix> ratios;
};

CoOccurrence coOccurrence(const Cells& cells, double spacing, const RunOptions& run,
                          const Job& job);

} // namespace juxta
