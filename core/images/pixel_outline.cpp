#include "core/images/pixel_outline.h"

#include <algorithm>
#include <utility>

namespace juxta {
namespace {

std::pair<int, int> placeOf(const RowSpan& span) {
    return {span.y, span.left};
}

/// Walks along pixel edges with the shape on its right.
class Tracer {
public:
    explicit Tracer(std::vector<RowSpan> spans) {
        std::ranges::sort(spans, {}, placeOf);
        for (const RowSpan& span : spans) {
            if (!spans_.empty() && spans_.back().y == span.y && spans_.back().right == span.left) {
                spans_.back().right = span.right;
            } else {
                spans_.push_back(span);
            }
        }
        passed_.resize(spans_.size());
    }

    /// The corners of a boundary that was not walked yet, or nothing. Each boundary, be it of a
    /// piece or of a hole, runs up the left end of some span.
    std::vector<Point> nextBoundary() {
        while (next_ < spans_.size() && passed_[next_]) {
            ++next_;
        }
        if (next_ == spans_.size()) {
            return {};
        }
        constexpr Point up{0, -1};
        const Point start{static_cast<double>(spans_[next_].left), spans_[next_].y + 1.0};
        std::vector<Point> corners;
        Point at = start;
        Point heading = up;
        do {
            const Point right{-heading.y, heading.x};
            if (heading == up) {
                passed_[spanAt(at + (heading + right) * 0.5)] = true;
            }
            at = at + heading;
            if (spanAt(at + (heading - right) * 0.5) < spans_.size()) {
                heading = right * -1;
                corners.push_back(at);
            } else if (spanAt(at + (heading + right) * 0.5) == spans_.size()) {
                heading = right;
                corners.push_back(at);
            }
        } while (at != start || heading != up);
        return corners;
    }

private:
    /// The number of spans, for a pixel outside the shape.
    [[nodiscard]] std::size_t spanAt(Point centre) const {
        const auto x = static_cast<int>(std::floor(centre.x));
        const auto y = static_cast<int>(std::floor(centre.y));
        const auto after = std::ranges::upper_bound(spans_, std::pair(y, x), {}, placeOf);
        const bool inside = after != spans_.begin() && after[-1].y == y && x < after[-1].right;
        return inside ? after - spans_.begin() - 1 : spans_.size();
    }

    std::vector<RowSpan> spans_;
    std::vector<bool> passed_;
    std::size_t next_ = 0;
};

/// Negative for a hole.
double signedArea(const std::vector<Point>& ring) {
    double twice = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        twice += cross(ring[i], ring[(i + 1) % ring.size()]);
    }
    return twice / 2;
}

double distanceToSegment(Point point, Point from, Point to) {
    const double length = squaredDistance(from, to);
    const double along = length > 0 ? dot(point - from, to - from) / length : 0;
    return distance(point, from + (to - from) * std::clamp(along, 0.0, 1.0));
}

/// Douglas and Peucker's method.
std::vector<Point> simplified(const std::vector<Point>& ring, double tolerance) {
    std::vector<Point> kept;
    std::vector<std::pair<std::size_t, std::size_t>> stretches = {{0, ring.size()}};
    while (!stretches.empty()) {
        const auto [first, last] = stretches.back();
        stretches.pop_back();
        std::size_t farthest = first;
        double most = tolerance;
        for (std::size_t i = first + 1; i < last; ++i) {
            const double away = distanceToSegment(ring[i], ring[first], ring[last % ring.size()]);
            if (away > most) {
                most = away;
                farthest = i;
            }
        }
        if (farthest == first) {
            kept.push_back(ring[first]);
        } else {
            stretches.emplace_back(farthest, last);
            stretches.emplace_back(first, farthest);
        }
    }
    return kept;
}

} // namespace

PixelOutline outlineOfPixels(std::vector<RowSpan> spans) {
    Tracer tracer(std::move(spans));
    PixelOutline outline;
    for (auto ring = tracer.nextBoundary(); !ring.empty(); ring = tracer.nextBoundary()) {
        const double area = signedArea(ring);
        outline.pieces += area > 0 ? 1 : 0;
        if (area > outline.area) {
            outline.area = area;
            outline.ring = ring;
        }
    }
    // Only a ring with many corners has steps to lose, and these are up to a pixel high.
    constexpr std::size_t fewCorners = 32;
    if (outline.ring.size() > fewCorners) {
        auto ring = simplified(outline.ring, std::max(1.0, 0.01 * std::sqrt(outline.area)));
        if (signedArea(ring) > outline.area / 2) {
            outline.ring = std::move(ring);
        }
    }
    return outline;
}

} // namespace juxta
