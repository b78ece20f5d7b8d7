#pragma once

#include "core/base/setting.h"
#include "core/learn/segger.h"

namespace juxta {

enum class AssignmentRule : std::uint8_t {
    LinkAndGeometry,
    Published, ///< The best link among the nearest nuclei
    Expansion  ///< The nearest nucleus, with no network
};

struct SegmentationOptions {
    AssignmentRule rule = AssignmentRule::LinkAndGeometry;
    bool fragments = true;
    double scoreCut = 0.4;
    double expansionUm = 5;
    std::filesystem::path referenceFile;
    std::filesystem::path modelFile;
    bool useLinks = true;
    int tileUm = 0; ///< Zero leaves it to the density of the slide
    double tileShiftUm = 0;
    SeggerOptions model;

    bool operator==(const SegmentationOptions&) const = default;
};

Settings settingsOf(SegmentationOptions& options);

} // namespace juxta
