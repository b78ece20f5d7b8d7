#pragma once

#include "core/images/mosaic.h"
#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/figures/viewport.h"

namespace juxta::ui {

/// Makes pictures of a tissue image. Everything here decodes, so keep it off the GUI thread.
class ImagePictures {
public:
    /// Reads an overview, which fixes the contrast so that it does not change with the view.
    ImagePictures(const Mosaic& image, const Job& job);

    [[nodiscard]] Picture overview(const Theme& theme) const;
    /// What is in view, at about `density` pixels to one of the viewport. Nothing where the
    /// overview is as good.
    std::optional<Picture> detail(const Viewport& viewport, double density, const Theme& theme,
                                  const Job& job);

private:
    struct Part {
        Pixels pixels;
        Affine toTissue;
    };

    /// `area` is in pixels of the full resolution, and `shrink` is a power of two.
    std::optional<Part> read(const Box& area, double shrink, const Job& job);
    void chooseContrast();
    [[nodiscard]] Picture coloured(const Part& part, const Theme& theme) const;

    ImageFile file_;
    Affine toTissue_;
    double overviewShrink_ = 1;
    Part overview_;
    float blank_ = 0;  ///< The value that is drawn as the background, or as black in colour
    float full_ = 255; ///< Below `blank_` for dark tissue on bright glass
};

} // namespace juxta::ui
