#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/images/image_file.h"

namespace juxta {

/// The outer ring of each label above 0, in ascending order and owned by the label's number. In
/// pixels, with (0, 0) at the top left corner. Of a label in several pieces the largest is traced,
/// and `summary` is told.
Outlines outlinesOfLabels(const std::filesystem::path& file, const Job& job,
                          ImportSummary* summary = nullptr);
/// `file` names the image in messages.
Outlines outlinesOfLabels(ImageFile& image, const std::filesystem::path& file, const Job& job,
                          ImportSummary* summary);

} // namespace juxta
