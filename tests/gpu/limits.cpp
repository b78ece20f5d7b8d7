// That steps do not wait for the GPU, and that work survives a GPU whose memory is taken.
#include "core/base/parallel.h"
#include "core/learn/device.h"
#include "tests/gpu/checks.h"
#include "tests/support/gradients.h"
#include "tests/support/random_tile.h"

#ifdef JUXTA_CUDA
#include <c10/cuda/CUDAFunctions.h>
#endif

namespace juxta::test {
namespace {

/// How often `work` makes the host wait for the GPU.
int waitsIn(const std::function<void()>& work) {
    struct Counter : c10::WarningHandler {
        void process(const c10::Warning& /*warning*/) override { ++count; }
        int count = 0;
    } counter;
    const c10::WarningUtils::WarningHandlerGuard guard(&counter);
#ifdef JUXTA_CUDA
    c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_WARN);
    work();
    c10::cuda::warning_state().set_sync_debug_mode(c10::cuda::SyncDebugMode::L_DISABLED);
#else
    work();
#endif
    return counter.count;
}

/// Takes all of the GPU's memory but about `mebibytes`, as another program might.
std::vector<Tensor> leaveOnly(std::int64_t mebibytes) {
    const auto block = [](std::int64_t size) {
        return torch::empty({size << 20}, torch::device(gpu).dtype(torch::kByte));
    };
    const Tensor left = block(mebibytes);
    std::vector<Tensor> taken;
    for (std::int64_t size = 1 << 16; size > 0;) {
        try {
            taken.push_back(block(size));
        } catch (const c10::OutOfMemoryError&) {
            size /= 2;
        }
    }
    return taken;
}

} // namespace

void checkLimits() {
    Random random(1);
    Segger segger(randomMatrix(tileGenes, 16, random), {.epochs = 1}, onGpu);
    const std::vector tiles(40, randomTile(1));
    expectAtMost("waits in an epoch of Segger, beside the one for its loss",
                 std::abs(waitsIn([&] { segger.fit(tiles, {}, {}); }) - 1), 0);

    const RandomTissue data(6000);
    const auto newTenet = [&](const RunOptions& run) {
        return Tenet(data.tissue.features->columns, data.tissue.genes->geneCount(), {}, run);
    };
    Tenet tenet = newTenet(onGpu);
    TenetTraining training(tenet, data.tissue, data.edges, data.examples, {}, 1, {});
    training.epoch();
    expectAtMost("waits in an epoch of TENET, beside the one for its loss",
                 std::abs(waitsIn([&] { training.epoch(); }) - 1), 0);

    const IndexRows neighbours = adjacencyOf(data.edges, data.tissue.features->rows);
    const Matrix expected = newTenet(onCpu).embed(data.tissue, neighbours, {});
    const auto checkWith = [&](std::int64_t mebibytes, std::size_t expectedNotices) {
        const std::vector<Tensor> taken = leaveOnly(mebibytes);
        std::vector<Matrix> found(32);
        const auto notices = runOnDevice(onGpu, [&](const RunOptions& run) {
            const Tenet fresh = newTenet(run);
            parallelFor(found.size(), 1, {}, [&](std::size_t part) {
                found[part] = fresh.embed(data.tissue, neighbours, {});
            });
        });
        const std::string name = "with " + std::to_string(mebibytes) + " MiB free, ";
        expectAtMost(name + "wrong choices of device", notices.size() == expectedNotices ? 0 : 1,
                     0);
        expectAtMost(name + "embeddings", relativeError(viewOf(found.back()), viewOf(expected)),
                     1e-4);
    };
    checkWith(250, 0);
    checkWith(8, 1);
}

} // namespace juxta::test
