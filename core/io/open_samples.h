#pragma once

#include "core/io/open_dataset.h"

namespace juxta {

/// Files or folders as the samples of one data set, each read with the same options.
Dataset openSamples(std::span<const std::filesystem::path> paths, const Job& job,
                    const ImportOptions& options);

} // namespace juxta
