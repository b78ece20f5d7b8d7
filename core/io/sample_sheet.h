#pragma once

#include "core/base/job.h"

namespace juxta {

struct ListedSample {
    std::string name; ///< Can name a folder, and differs from the others in more than letter case
    std::filesystem::path data;
};

/// A table with the columns sample and path. Paths count from the sheet's folder, and must exist.
std::vector<ListedSample> readSampleSheet(const std::filesystem::path& file, const Job& job);

} // namespace juxta
