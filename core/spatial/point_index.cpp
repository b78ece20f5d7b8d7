#include "core/spatial/point_index.h"

#include <array>
#include <nanoflann.hpp>
#include <tuple>
#include <utility>

namespace juxta {
namespace {

/// Just above `squared`, because nanoflann offers only points strictly nearer than the bound.
double inclusiveBound(double squared) {
    return squared * (1 + 1e-12) + std::numeric_limits<double>::min();
}

/// A nanoflann result set that also sees tied points, and so can order them.
struct NearestSet {
    std::span<Neighbour> found;
    NearerFirst nearer;
    std::size_t count = 0;
    std::size_t coincident = 0;
    double bound = std::numeric_limits<double>::max();

    /// Ties are rare, and the call that settles them is kept out of the usual path.
    [[nodiscard]] bool precedes(const Neighbour& a, const Neighbour& b) const {
        return a.squaredDistance < b.squaredDistance ||
               (a.squaredDistance == b.squaredDistance && nearer(a, b));
    }
    bool addPoint(double squared, std::uint32_t index) {
        const Neighbour candidate{.squaredDistance = squared, .index = index};
        std::size_t at = count;
        count = std::min(count + 1, found.size());
        for (; at > 0 && precedes(candidate, found[at - 1]); --at) {
            if (at < count) {
                found[at] = found[at - 1];
            }
        }
        if (at < count) {
            found[at] = candidate;
        }
        if (full()) {
            bound = inclusiveBound(found.back().squaredDistance);
        }
        // Ordering a whole pile of coincident points would take quadratic time.
        coincident += squared == 0 ? 1 : 0;
        return coincident < found.size() + 256;
    }
    [[nodiscard]] double worstDist() const { return bound; }
    [[nodiscard]] bool full() const { return count == found.size(); }
    void sort() const {}
};

} // namespace

bool NearerFirst::operator()(const Neighbour& a, const Neighbour& b) const {
    if (a.squaredDistance != b.squaredDistance) {
        return a.squaredDistance < b.squaredDistance;
    }
    return std::tie(points[a.index].x, points[a.index].y, a.index) <
           std::tie(points[b.index].x, points[b.index].y, b.index);
}

struct PointIndex::Tree {
    explicit Tree(std::vector<Point> all) : points(std::move(all)), index(2, *this) {}

    // NOLINTBEGIN(readability-identifier-naming): nanoflann's names
    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] double kdtree_get_pt(std::size_t at, std::size_t axis) const {
        return axis == 0 ? points[at].x : points[at].y;
    }
    template <typename Bounds>
    bool kdtree_get_bbox(Bounds& /*unknown*/) const {
        return false;
    }
    // NOLINTEND(readability-identifier-naming)

    std::vector<Point> points;
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Tree>, Tree, 2> index;
};

PointIndex::PointIndex(std::vector<Point> points)
    : tree_(std::make_unique<Tree>(std::move(points))) {}
PointIndex::PointIndex(PointIndex&&) noexcept = default;
PointIndex& PointIndex::operator=(PointIndex&&) noexcept = default;
PointIndex::~PointIndex() = default;

std::span<Neighbour> PointIndex::nearest(Point query, std::span<Neighbour> found) const {
    NearestSet set{.found = found, .nearer = {tree_->points}};
    tree_->index.findNeighbors(set, std::array{query.x, query.y}.data());
    return found.first(set.count);
}

std::vector<std::uint32_t> PointIndex::within(Point query, double radius) const {
    std::vector<nanoflann::ResultItem<std::uint32_t, double>> matches;
    tree_->index.radiusSearch(std::array{query.x, query.y}.data(), inclusiveBound(radius * radius),
                              matches, nanoflann::SearchParameters(0, false));
    std::vector<std::uint32_t> result;
    result.reserve(matches.size());
    for (const auto& match : matches) {
        result.push_back(match.first);
    }
    return result;
}

/// Cuts the points into strips higher than the radius, so that a pair lies in one strip or in two
/// that adjoin, and sweeps those along X.
void forEachPairWithin(std::span<const Point> points, std::span<const std::uint32_t> chosen,
                       double radius,
                       const std::function<void(std::uint32_t, std::uint32_t)>& visit) {
    struct Item {
        Point at;
        std::uint32_t index = 0;
    };
    std::vector<Item> items(chosen.size());
    std::ranges::transform(chosen, items.begin(), [&](std::uint32_t index) {
        return Item{.at = points[index], .index = index};
    });
    std::ranges::sort(items, {}, [](const Item& item) { return item.at.y; });
    const double bound = inclusiveBound(radius * radius);
    const auto isBeyond = [bound](double gap) { return gap > 0 && gap * gap > bound; };
    const auto sweep = [&](const Item& item, auto other, auto end) {
        for (; other != end && !isBeyond(other->at.x - item.at.x); ++other) {
            if (squaredDistance(item.at, other->at) <= bound) {
                visit(item.index, other->index);
            }
        }
    };
    auto below = items.begin();
    for (auto begin = items.begin(); begin != items.end();) {
        const auto end = std::find_if(begin, items.end(), [&](const Item& item) {
            return isBeyond(item.at.y - begin->at.y);
        });
        std::ranges::sort(begin, end, {}, [](const Item& item) { return item.at.x; });
        for (auto item = begin; item != end; ++item) {
            while (below != begin && isBeyond(item->at.x - below->at.x)) {
                ++below;
            }
            sweep(*item, below, begin);
            sweep(*item, item + 1, end);
        }
        below = std::exchange(begin, end);
    }
}

} // namespace juxta
