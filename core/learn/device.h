#pragma once

#include "core/base/run_options.h"

#include <functional>

namespace juxta {

/// What RunOptions::device may be on this computer: "cpu", then "cuda:0" and so on.
std::vector<std::string> availableDevices();

/// Where training will run, such as "CPU, 2 threads". Throws InputError for an unknown or absent
/// device.
std::string describeDevice(const RunOptions& run);

/// Runs `step`, and if the GPU fails it, again on the CPU. Returns a notice that says so, or none.
std::vector<std::string> runOnDevice(const RunOptions& run,
                                     const std::function<void(const RunOptions&)>& step);

} // namespace juxta
