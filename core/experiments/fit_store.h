#pragma once

#include "core/experiments/sweep.h"

/// A file for each finished point, in the sweep's folder.
namespace juxta {

/// May be called from several threads.
void storeFit(const Sweep& sweep, const SweepPoint& point, const Fit& fit);

/// Null for a file that is absent or damaged, so that the point runs again.
std::shared_ptr<const Fit> loadFit(const Sweep& sweep, const SweepPoint& point);

} // namespace juxta
