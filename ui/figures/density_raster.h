#pragma once

#include "ui/figures/drawing.h"

namespace juxta::ui {

/// Above this many in view, shapes are counted into pixels rather than drawn one by one.
constexpr std::size_t mostSeparateShapes = 50'000;

/// Every shape adds to the pixels that it covers, and a pixel gets their mean colour. So nothing is
/// left out, and the order of the shapes plays no part.
class DensityRaster {
public:
    /// `scale` is in logical pixels to a unit, and `density` in pixels to a logical one.
    DensityRaster(const Box& box, double scale, double density);

    /// `count` is that of all markers in the box, of which these may be a part.
    void add(const Markers& markers, std::size_t count);
    void add(const Paths& paths);

    /// With `shaded`, pixels with more than the usual cover are stronger, however dense all are.
    [[nodiscard]] Picture picture(bool shaded = false) const;

private:
    struct Sum {
        float red = 0;
        float green = 0;
        float blue = 0;
        float cover = 0;
    };

    [[nodiscard]] Point toPixels(Point point) const { return (point - origin_) * pixelsPerUnit_; }
    void add(int x, int y, QRgb colour, float cover);
    void addLine(Point from, Point to, double width, QRgb colour);
    void addPolygon(std::span<const Point> ring, const Box& bounds, QRgb colour);

    Point origin_;
    double scale_;
    double pixelsPerUnit_;
    int width_;
    int height_;
    std::vector<Sum> sums_;
    std::vector<double> crossings_;
    int alpha_ = 0; ///< Of the least translucent shape
};

} // namespace juxta::ui
