#include "ui/figures/image_pictures.h"

#include "core/images/image_decoder.h"

namespace juxta::ui {
namespace {

constexpr double longestOverviewSide = 2048;

/// They stop short of the text's colour, in which outlines are drawn over them.
QColor colourOf(Display::Stain stain, bool onDark) {
    constexpr std::array<QRgb, 5> dark = {0x6f8fd0, 0xb4b4b4, 0x4fc47a, 0xd06fc4, 0xe0a04a};
    constexpr std::array<QRgb, 5> light = {0x4a66a8, 0x555555, 0x1f8a4c, 0xa63d99, 0xc0701a};
    return (onDark ? dark : light)[static_cast<int>(stain)];
}

} // namespace

ImagePictures::ImagePictures(const Mosaic& image, const Job& job)
    : file_(openMosaic(image)), toTissue_(mosaicToTissue(image)) {
    const ImageLevel& size = file_.info().levels.front();
    while (std::max(size.width, size.height) > overviewShrink_ * longestOverviewSide) {
        overviewShrink_ *= 2;
    }
    overview_ = read({.low = {}, .high = Point(size.width, size.height)}, overviewShrink_, job)
                    .value_or(Part());
    chooseContrast();
}

std::optional<ImagePictures::Part> ImagePictures::read(const Box& area, double shrink,
                                                       const Job& job) {
    const std::vector<ImageLevel>& levels = file_.info().levels;
    std::size_t index = 0;
    while (index + 1 < levels.size() && levels[index + 1].shrink < 1.1 * shrink) {
        ++index;
    }
    const ImageLevel& level = levels[index];
    const double step = std::exp2(std::round(std::log2(shrink / level.shrink)));
    // On whole steps, so that a place looks the same whatever else is in view.
    const auto edge = [&](double position, double further, int limit) {
        return static_cast<int>(std::clamp<double>(
            (std::floor(position / level.shrink / step) + further) * step, 0, limit));
    };
    PixelBox box{.x = edge(area.low.x, 0, level.width), .y = edge(area.low.y, 0, level.height)};
    box.width = edge(area.high.x, 1, level.width) - box.x;
    box.height = edge(area.high.y, 1, level.height) - box.y;
    if (box.width < 1 || box.height < 1) {
        return std::nullopt;
    }
    Affine toFull = Affine::scaling(step * level.shrink);
    toFull.origin = Point(box.x, box.y) * level.shrink;
    return Part{.pixels = file_.read(index, box, static_cast<int>(step), job),
                .toTissue = toFull.then(toTissue_)};
}

void ImagePictures::chooseContrast() {
    const bool inColour = overview_.pixels.channels == 3;
    if (inColour && file_.info().bits == 8) {
        return;
    }
    // Zero is what a mosaic holds where nothing was photographed.
    std::vector<float> values = overview_.pixels.values;
    std::erase_if(values, [](float value) { return value == 0 || !std::isfinite(value); });
    if (values.empty()) {
        return;
    }
    const auto percentile = [&](double percent) {
        const auto at = values.begin() + std::lround(percent / 100 * (std::ssize(values) - 1));
        std::ranges::nth_element(values, at);
        return *at;
    };
    const float low = percentile(1);
    const float high = percentile(99.5);
    const bool brightField = file_.info().bits == 8 &&
                             values.size() > overview_.pixels.values.size() * 9 / 10 &&
                             percentile(50) > low + 0.7 * (high - low);
    if (inColour || low == high) {
        std::tie(blank_, full_) = std::minmax(0.0F, high);
    } else if (brightField) {
        blank_ = high;
        full_ = low;
    } else {
        blank_ = low;
        full_ = high;
    }
}

Picture ImagePictures::coloured(const Part& part, const ImageLook& look) const {
    const Pixels& pixels = part.pixels;
    const bool isDark = look.background.lightnessF() < 0.5;
    const QColor stain = colourOf(look.stain, isDark);
    const double colourStrength = isDark ? 0.55 : 0.85;
    const float blank = std::lerp(blank_, full_, look.black / 100.0F);
    const float full = std::lerp(blank_, full_, std::max(look.white, look.black + 1) / 100.0F);
    std::array<QRgb, 256> shades{};
    for (int shade = 0; shade < 256; ++shade) {
        shades[shade] =
            pixels.channels == 1
                ? mix(look.background, stain, shade / 255.0).rgb()
                : mix(look.background, QColor(shade, shade, shade), colourStrength).rgb();
    }
    const auto shadeAt = [&](int x, int y, int channel) {
        const float share = (pixels.at(x, y, channel) - blank) / (full - blank);
        return shades[share > 0 ? std::lround(255 * std::min(share, 1.0F)) : 0];
    };
    QImage image(pixels.width, pixels.height, QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        auto* row = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            if (std::isnan(pixels.at(x, y))) {
                row[x] = look.background.rgb();
                continue;
            }
            row[x] = pixels.channels == 1 ? shadeAt(x, y, 0)
                                          : qRgb(qRed(shadeAt(x, y, 0)), qGreen(shadeAt(x, y, 1)),
                                                 qBlue(shadeAt(x, y, 2)));
        }
    }
    return {.image = image, .toTissue = part.toTissue};
}

Picture ImagePictures::overview(const ImageLook& look) const {
    return coloured(overview_, look);
}

std::optional<Picture> ImagePictures::detail(const Viewport& viewport, double density,
                                             const ImageLook& look, const Job& job) {
    const Box visible = viewport.visible();
    const Affine toImage = toTissue_.inverse();
    Box area;
    for (const Point corner : {visible.low, visible.high, Point{visible.low.x, visible.high.y},
                               Point{visible.high.x, visible.low.y}}) {
        area.include(toImage(corner));
    }
    const double imagePixels =
        std::sqrt(area.size().x * area.size().y / (viewport.size.width() * viewport.size.height()));
    const double shrink = std::exp2(std::round(std::log2(std::max(imagePixels / density, 1.0))));
    const auto part = shrink < overviewShrink_ ? read(area, shrink, job) : std::nullopt;
    return part ? std::optional(coloured(*part, look)) : std::nullopt;
}

} // namespace juxta::ui
