#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// What Baysor, Proseg, segger or an earlier run of Juxta made of the data set's transcripts, from
/// its table of transcripts or the folder that holds it. Adds the file to the data set's sources
/// and says in its notices how many transcripts matched. Refuses a result for another tissue.
OtherSegmentation readOtherSegmentation(const std::filesystem::path& fileOrFolder, Dataset& dataset,
                                        const Job& job);

} // namespace juxta
