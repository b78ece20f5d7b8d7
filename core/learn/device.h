#pragma once

#include "core/base/run_options.h"

namespace juxta {

/// Where training will run, such as "CPU, 2 threads". Throws InputError for an unknown or absent
/// device.
std::string describeDevice(const RunOptions& run);

} // namespace juxta
