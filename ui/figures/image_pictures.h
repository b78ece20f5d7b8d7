#pragma once

#include "core/images/mosaic.h"
#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/figures/viewport.h"

namespace juxta::ui {

/// All that decides an image's colours.
struct ImageLook {
    ImageLook(const Theme& theme = Theme::light(), const Display& display = {})
        : background(theme.background), stain(display.stain), black(display.imageBlack),
          white(display.imageWhite) {}
    bool operator==(const ImageLook&) const = default;

    QColor background;
    Display::Stain stain;
    int black;
    int white;
};

/// Makes pictures of a tissue image. Everything here decodes, so keep it off the GUI thread.
class ImagePictures {
public:
    /// Reads an overview, which fixes the contrast so that it does not change with the view.
    ImagePictures(const Mosaic& image, const Job& job);

    [[nodiscard]] Picture overview(const ImageLook& look) const;
    /// What is in view, at about `density` pixels to one of the viewport. Nothing where the
    /// overview is as good.
    std::optional<Picture> detail(const Viewport& viewport, double density, const ImageLook& look,
                                  const Job& job);

private:
    struct Part {
        Pixels pixels;
        Affine toTissue;
    };

    /// `area` is in pixels of the full resolution, and `shrink` is a power of two.
    std::optional<Part> read(const Box& area, double shrink, const Job& job);
    void chooseContrast();
    [[nodiscard]] Picture coloured(const Part& part, const ImageLook& look) const;

    ImageFile file_;
    Affine toTissue_;
    double overviewShrink_ = 1;
    Part overview_;
    float blank_ = 0;  ///< The value that is drawn as the background, or as black in colour
    float full_ = 255; ///< Below `blank_` for dark tissue on bright glass
};

} // namespace juxta::ui
