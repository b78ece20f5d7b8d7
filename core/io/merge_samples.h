#pragma once

#include "core/data/dataset.h"

namespace juxta {

/// Data sets as the samples of one, each named as it is, with the genes that they share. They are
/// moved side by side, so that they can be seen. Transcripts and nuclei are left out.
Dataset mergeSamples(const std::vector<Dataset>& samples, const std::filesystem::path& folder);

} // namespace juxta
