#include "ui/figures/density_raster.h"

#include "core/base/statistics.h"
#include "core/spatial/rings.h"

#include <QtMath>
#include <numbers>

namespace juxta::ui {
namespace {

constexpr double mostPixels = 32e6;

} // namespace

DensityRaster::DensityRaster(const Box& box, double scale, double density)
    : origin_(box.low), scale_(scale),
      pixelsPerUnit_(
          std::min(scale * density, std::sqrt(mostPixels / (box.size().x * box.size().y)))),
      width_(std::max(1, qRound(box.size().x * pixelsPerUnit_))),
      height_(std::max(1, qRound(box.size().y * pixelsPerUnit_))),
      sums_(static_cast<std::size_t>(width_) * height_) {}

void DensityRaster::add(int x, int y, QRgb colour, float cover) {
    if (x >= 0 && y >= 0 && x < width_ && y < height_) {
        Sum& sum = sums_[static_cast<std::size_t>(y) * width_ + x];
        sum = {sum.red + cover * qRed(colour), sum.green + cover * qGreen(colour),
               sum.blue + cover * qBlue(colour), sum.cover + cover};
    }
}

void DensityRaster::add(const Markers& markers, std::size_t count) {
    // Discs that would cover everything several times over shrink, which keeps the detail.
    constexpr double mostCover = 3;
    const double radius =
        std::min(markers.pixelsAt(scale_) * pixelsPerUnit_ / scale_ / 2,
                 std::sqrt(mostCover * sums_.size() / (count + 1) / std::numbers::pi));
    struct Spot {
        int x;
        int y;
        float cover;
    };
    std::vector<Spot> disc;
    const int reach = radius < 0.75 ? 0 : qRound(radius);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            if (const double cover = radius + 0.5 - std::hypot(x, y); cover > 0.1) {
                disc.push_back({x, y, reach == 0 ? 1 : static_cast<float>(std::min(cover, 1.0))});
            }
        }
    }
    const Box within = Box{.low = {}, .high = Point(width_, height_)}.grown(reach);
    for (std::size_t i = 0; i < markers.positions.size(); ++i) {
        if (const Point pixel = toPixels(markers.positions[i]); within.contains(pixel)) {
            alpha_ = std::max(alpha_, qAlpha(markers.colours[i]));
            for (const Spot spot : disc) {
                add(static_cast<int>(pixel.x + reach) - reach + spot.x,
                    static_cast<int>(pixel.y + reach) - reach + spot.y, markers.colours[i],
                    spot.cover);
            }
        }
    }
}

void DensityRaster::addLine(Point from, Point to, double width, QRgb colour) {
    const Point step = to - from;
    const bool steep = std::abs(step.y) > std::abs(step.x);
    const int samples = 1 + static_cast<int>(std::max(std::abs(step.x), std::abs(step.y)));
    const int across = std::max(1, qRound(width));
    const auto cover = static_cast<float>(distance(from, to) * width / samples / across);
    for (int sample = 0; sample < samples; ++sample) {
        const Point at = from + step * ((sample + 0.5) / samples);
        for (int side = -across / 2; side < across - across / 2; ++side) {
            add(qFloor(at.x) + (steep ? side : 0), qFloor(at.y) + (steep ? 0 : side), colour,
                cover);
        }
    }
}

void DensityRaster::addPolygon(std::span<const Point> ring, const Box& bounds, QRgb colour) {
    // Rows are sampled more finely than the pixels, or a small cell could fall between them.
    const int rows = std::max(3, qCeil(2 * bounds.size().y));
    const double pitch = bounds.size().y / rows;
    for (int row = 0; row < rows; ++row) {
        const double y = bounds.low.y + (row + 0.5) * pitch;
        crossings_.clear();
        for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
            if (const Point a = ring[before], b = ring[i]; (a.y <= y) != (b.y <= y)) {
                crossings_.push_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
            }
        }
        std::ranges::sort(crossings_);
        for (std::size_t i = 0; i + 1 < crossings_.size(); i += 2) {
            const double left = std::max(crossings_[i], 0.0);
            const double right = std::min<double>(crossings_[i + 1], width_);
            for (int x = qFloor(left); x < right; ++x) {
                add(x, qFloor(y), colour,
                    static_cast<float>(pitch *
                                       (std::min(right, x + 1.0) - std::max<double>(left, x))));
            }
        }
    }
}

void DensityRaster::add(const Paths& paths) {
    const Box all{.low = {}, .high = Point(width_, height_)};
    const double width = paths.widthPixels * pixelsPerUnit_ / scale_;
    std::vector<Point> pixels;
    for (std::size_t path = 0; path < paths.colours.size(); ++path) {
        pixels.resize(paths.points[path].size());
        std::ranges::transform(paths.points[path], pixels.begin(),
                               [this](Point point) { return toPixels(point); });
        const Box bounds = boundsOf(pixels);
        if (!all.overlaps(bounds)) {
            continue;
        }
        const QRgb colour = paths.colours[path];
        alpha_ = std::max(alpha_, qAlpha(colour));
        if (paths.style == Paths::Style::Filled) {
            addPolygon(pixels, bounds, colour);
            continue;
        }
        for (std::size_t i = paths.style == Paths::Style::Open ? 1 : 0; i < pixels.size(); ++i) {
            addLine(pixels[i == 0 ? pixels.size() - 1 : i - 1], pixels[i], width, colour);
        }
    }
}

Picture DensityRaster::picture(bool shaded) const {
    std::vector<float> covers;
    for (std::size_t i = 0; shaded && i < sums_.size(); i += 7) {
        if (sums_[i].cover > 0) {
            covers.push_back(sums_[i].cover);
        }
    }
    const float full = std::max(1.0F, quantile(std::move(covers), 0.8));
    // So that a lone marker shows.
    const float faintest = shaded ? 0.2F : 0;
    QImage image(width_, height_, QImage::Format_ARGB32);
    auto* out = reinterpret_cast<QRgb*>(image.bits());
    for (const Sum& sum : sums_) {
        const float share = sum.cover > 0 ? 1 / sum.cover : 0;
        const float strength = sum.cover > 0 ? std::clamp(sum.cover / full, faintest, 1.0F) : 0;
        *out++ = qRgba(qRound(sum.red * share), qRound(sum.green * share), qRound(sum.blue * share),
                       qRound(strength * alpha_));
    }
    Affine toTissue = Affine::scaling(1 / pixelsPerUnit_);
    toTissue.origin = origin_;
    return {.image = std::move(image), .toTissue = toTissue};
}

} // namespace juxta::ui
