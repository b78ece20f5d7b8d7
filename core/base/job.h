#pragma once

#include "core/base/error.h"
#include "core/base/training_history.h"

#include <functional>
#include <stop_token>
#include <string_view>

namespace juxta {

/// How a running step reports to its caller and learns that it should stop.
struct Job {
    std::stop_token stop;
    std::function<void(std::string_view stage, double fraction)> onProgress;
    std::function<void(const TrainingHistory&)> onEpoch;

    /// Safe from any thread.
    void throwIfCancelled() const {
        if (stop.stop_requested()) {
            throw Cancelled();
        }
    }

    /// Only from the thread that runs the step.
    void report(std::string_view stage, std::size_t done = 0, std::size_t total = 0) const {
        throwIfCancelled();
        if (onProgress) {
            onProgress(stage, total == 0 ? 0 : static_cast<double>(done) / total);
        }
    }
};

} // namespace juxta
