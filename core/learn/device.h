#pragma once

#include "core/base/run_options.h"

#include <functional>

namespace juxta {

struct DeviceChoice {
    std::string name; ///< For RunOptions::device
    std::string description;
};

/// The GPUs and then the CPU, so that the first is what "auto" takes.
std::vector<DeviceChoice> availableDevices();

/// Where training will run, such as "CPU, 2 threads". Throws InputError for an unknown or absent
/// device.
std::string describeDevice(const RunOptions& run);

/// Runs `step`, and if the GPU fails it, again on the CPU. Returns a notice that says so, or none.
std::vector<std::string> runOnDevice(const RunOptions& run,
                                     const std::function<void(const RunOptions&)>& step);

} // namespace juxta
