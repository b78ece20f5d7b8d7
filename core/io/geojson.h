#pragma once

#include "core/io/outline_files.h"

namespace juxta {

/// A collection or an array of features, as QuPath, Space Ranger and Baysor write them. Hand-drawn
/// annotations are passed over where there are detections.
Outlines readGeoJson(const std::filesystem::path& file, OutlinesOf what, ImportSummary& summary,
                     const Job& job);

} // namespace juxta
