#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/dataset.h"
#include "core/data/matrix.h"

namespace juxta {

/// How many times commoner each type is at a distance from a cell of another type than it is at
/// that distance from any cell of the same sample.
struct CoOccurrence {
    std::vector<double> limits; ///< Of the bands of distance: one more than there are bands
    /// For each type in the centre, types by bands. NaN where none was to be expected.
    std::vector<Matrix> ratios;
};

CoOccurrence coOccurrence(const Cells& cells, const RunOptions& run, const Job& job);

} // namespace juxta
