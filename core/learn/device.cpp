#include "core/learn/device.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/team.h"
#include "core/learn/cuda_kernels.h"
#include "core/learn/tensors.h"

#include <shared_mutex>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace juxta {
namespace {

torch::Device chooseDevice(const std::string& name) {
    if (name == "cpu" || name == "auto") {
        return name == "auto" && torch::cuda::is_available() ? torch::Device(torch::kCUDA, 0)
                                                             : torch::kCPU;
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

std::vector<DeviceChoice> availableDevices() {
    std::vector<DeviceChoice> devices;
    const int gpus = static_cast<unsigned char>(torch::cuda::device_count());
    for (int index = 0; index <= gpus; ++index) {
        const std::string name = index < gpus ? "cuda:" + std::to_string(index) : "cpu";
        devices.push_back({.name = name, .description = describeDevice({.device = name})});
    }
    return devices;
}

std::string describeDevice(const RunOptions& run) {
    const torch::Device device = chooseDevice(run.device);
    if (device.is_cpu()) {
        return "CPU, " + counted(threadCount(), "thread");
    }
    std::string text = "GPU " + std::to_string(device.index());
    if constexpr (cuda::isBuilt) {
        text += ", " + cuda::nameOfDevice(device.index());
    }
    return text;
}

std::vector<std::string> runOnDevice(const RunOptions& run,
                                     const std::function<void(const RunOptions&)>& step) {
    std::string cause;
    try {
        step(run);
        return {};
    } catch (const c10::Error& error) {
        if (chooseDevice(run.device).is_cpu()) {
            throw;
        }
        // Not only LibTorch's allocator runs out: so may the driver and cuBLAS.
        const std::string& message = error.msg();
        cause = message.find("out of memory") != std::string::npos ||
                        message.find("ALLOC_FAILED") != std::string::npos
                    ? "ran out of memory"
                    : "failed (" + message.substr(0, message.find('\n')) + ")";
    }
    if (!team::isAlone()) { // The other ranks are in the middle of the step
        throw InputError("The GPU " + cause +
                         ". Run the job again with --device cpu, and it resumes.");
    }
    step({.seed = run.seed, .device = "cpu"});
    return {"The GPU " + cause + ", so this ran on the CPU."};
}

void runPart(torch::Device device, const std::function<void()>& part) {
    static std::shared_mutex turns;
    static std::atomic<bool> memoryIsTight = false;
    if (device.is_cpu()) {
        part();
        return;
    }
    if (!memoryIsTight) {
        try {
            const std::shared_lock withOthers(turns);
            part();
            return;
        } catch (const c10::OutOfMemoryError&) {
            memoryIsTight = true;
        }
    }
    const std::unique_lock alone(turns);
    part();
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
