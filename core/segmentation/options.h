#pragma once

#include "core/base/setting.h"
#include "core/learn/segger.h"

namespace juxta {

enum class AssignmentRule : std::uint8_t {
    LinkAndGeometry,
    Published, ///< The best link among the nearest nuclei
    Expansion  ///< The nearest nucleus, with no network
};

/// Custom takes the layers, heads and channels of `model`; the others are those of Segger's
/// authors.
enum class NetworkSize : std::uint8_t { Custom, Published, Small, Medium, Large };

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
    NetworkSize size = NetworkSize::Custom;
    SeggerOptions model;

    /// `model` at the chosen size.
    [[nodiscard]] SeggerOptions network() const;
    bool operator==(const SegmentationOptions&) const = default;
};

Settings settingsOf(SegmentationOptions& options);

} // namespace juxta
