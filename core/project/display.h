#pragma once

#include "core/base/setting.h"
#include "core/data/geometry.h"

#include <map>
#include <set>

namespace juxta {

struct Bookmark {
    std::string name;
    Box box;
};

/// Mirrored left to right if so asked, and then turned clockwise.
struct Orientation {
    int quarterTurns = 0;
    bool mirrored = false;

    [[nodiscard]] Point turned(Point step) const {
        step.x = mirrored ? -step.x : step.x;
        for (int turn = 0; turn < quarterTurns; ++turn) {
            step = {-step.y, step.x};
        }
        return step;
    }
    [[nodiscard]] Point turnedBack(Point step) const {
        return {dot(step, turned({1, 0})), dot(step, turned({0, 1}))};
    }
    bool operator==(const Orientation&) const = default;
    /// The width and height that a box has on the screen.
    [[nodiscard]] Point sizeOf(const Box& box) const {
        return quarterTurns % 2 == 0 ? box.size() : Point{box.size().y, box.size().x};
    }
};

/// How the user has asked to see a tissue, beyond its layers and what colours it. Things are named,
/// so that it holds for any segmentation.
struct Display {
    enum class Limits : std::uint8_t { Percentiles, Values };
    enum class Stain : std::uint8_t { Blue, Grey, Green, Magenta, Orange };

    std::map<std::string, int> opacities; ///< In percent, by the key of a layer
    std::vector<std::string> moreGenes;   ///< Shown with the chosen one
    std::set<std::string> hiddenTypes;
    Limits limits = Limits::Percentiles;
    double low = 0;
    double high = 99;
    std::string image; ///< Empty for the first
    Stain stain = Stain::Blue;
    int imageBlack = 0; ///< In percent of the automatic range
    int imageWhite = 100;
    Orientation orientation;
    std::vector<Bookmark> bookmarks;
};

/// The limits of a gene's colours and the look of the image.
Settings settingsOf(Display& display);

/// What the window showed.
struct SavedView {
    std::string step;
    std::vector<std::string> layers;
    std::string colourBy;
    std::string gene;
    std::string selectedCell;
    float threshold = 0;
    Display display;
    Box box; ///< Empty for the whole tissue
};

} // namespace juxta
