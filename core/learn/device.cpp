#include "core/learn/device.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/learn/tensors.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace juxta {
namespace {

torch::Device chooseDevice(const std::string& name) {
    if (name == "cpu" || name == "auto") {
        return name == "auto" && torch::cuda::is_available() ? torch::kCUDA : torch::kCPU;
    }
    for (int index = 0; std::cmp_less(index, torch::cuda::device_count()); ++index) {
        if (name == "cuda" || name == "cuda:" + std::to_string(index)) {
            return {torch::kCUDA, static_cast<torch::DeviceIndex>(index)};
        }
    }
    throw InputError("The device \"" + name + "\" is not available: LibTorch finds " +
                     counted(torch::cuda::device_count(), "CUDA device") + ". Use auto or cpu.");
}

} // namespace

std::string describeDevice(const RunOptions& run) {
    const torch::Device device = chooseDevice(run.device);
    return device.is_cpu() ? "CPU, " + counted(threadCount(), "thread") : "GPU, " + device.str();
}

torch::Device startRun(const RunOptions& run) {
#ifdef __GLIBC__
    // Otherwise every step's tensors are unmapped when freed, and page faults outweigh the sums.
    mallopt(M_MMAP_THRESHOLD, 1 << 30);
    mallopt(M_TRIM_THRESHOLD, 1 << 28);
    mallopt(M_TOP_PAD, 1 << 26);
#endif
    torch::set_num_threads(threadCount());
    torch::manual_seed(run.seed);
    return chooseDevice(run.device);
}

} // namespace juxta
