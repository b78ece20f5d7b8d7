#pragma once

#include "core/experiments/sweep.h"
#include "core/io/table_writer.h"

namespace juxta {

/// A row for each finished fit, and for each baseline on its split.
Columns runTable(const Sweep& sweep);

/// The mean, least and most of each score over the repeats.
Columns summaryTable(const Sweep& sweep, bool published);

/// Held-out AP after each epoch of each fit.
Columns curveTable(const Sweep& sweep);

/// The paper's Table 2, for the experiment on noise.
Columns toleranceTable(const Sweep& sweep, bool published);

/// The main results in aligned lines, for a terminal.
std::string summaryText(const Sweep& sweep, bool published);

} // namespace juxta
