#pragma once

#include "core/base/job.h"

#include <cstddef>
#include <functional>

namespace juxta {

/// Zero selects every available core.
void setThreadCount(int count);
int threadCount();

using RangeFunction = std::function<void(std::size_t begin, std::size_t end)>;

/// Calls `work` on consecutive ranges of `grain` items. The ranges do not depend on the number of
/// threads, so neither do results. Runs on OpenMP, whose pool LibTorch shares.
void parallelRanges(std::size_t count, std::size_t grain, const RangeFunction& work);

/// Calls `work` on every index, and checks for cancellation once per `grain` items.
template <typename Work>
void parallelFor(std::size_t count, std::size_t grain, const Job& job, const Work& work) {
    parallelRanges(count, grain, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        for (std::size_t i = begin; i < end; ++i) {
            work(i);
        }
    });
}

} // namespace juxta
