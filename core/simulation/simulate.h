#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/dataset.h"

namespace juxta {

struct SimulationOptions {
    int cells = 2000;
    double density = 1.3;
    bool cellsOnly = false;
};

Settings settingsOf(SimulationOptions& options);

/// A tissue with transcripts and nuclei, whose cells, types and assignment are the true ones.
/// With the default options and seed it is the demo tissue. `cellsOnly` gives the same cells
/// with counts, but without transcripts or outlines.
Dataset simulateTissue(const SimulationOptions& options, const RunOptions& run, const Job& job);

} // namespace juxta
