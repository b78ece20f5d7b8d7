#pragma once

#include "core/base/setting.h"

namespace juxta {

/// What every step shares.
struct RunOptions {
    int seed = 1;
    std::string device = "auto"; ///< "auto", "cpu", "cuda" or "cuda:N"

    bool operator==(const RunOptions&) const = default;
};

inline Settings settingsOf(RunOptions& options) {
    return {{.key = "seed",
             .label = "Random seed",
             .help = "The same data, settings and seed give the same result on the CPU.",
             .target = &options.seed,
             .maximum = 2e9}};
}

} // namespace juxta
