#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <omp.h>

namespace juxta {
namespace {

std::atomic<int> chosenThreads = 0;

} // namespace

void setThreadCount(int count) {
    chosenThreads = count;
}

int threadCount() {
    static const int available = omp_get_num_procs();
    return chosenThreads > 0 ? chosenThreads.load() : available;
}

void parallelRanges(std::size_t count, std::size_t grain, const RangeFunction& work) {
    const std::size_t ranges = (count + grain - 1) / grain;
    if (ranges == 1) {
        // Outside any parallel region, so that loops within `work` can use the pool.
        work(0, count);
        return;
    }
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threadCount()) if (ranges > 1)
    for (std::size_t range = 0; range < ranges; ++range) {
        try {
            if (!failed) {
                work(range * grain, std::min(count, (range + 1) * grain));
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace juxta
