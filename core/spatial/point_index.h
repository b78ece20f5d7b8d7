#pragma once

#include "core/data/geometry.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace juxta {

struct Neighbour {
    double squaredDistance = 0;
    std::uint32_t index = 0;
};

/// Nearer first. Ties go to the lower X, then Y, then index, so that the order of a file's rows
/// matters only among points that coincide.
struct NearerFirst {
    std::span<const Point> points;
    bool operator()(const Neighbour& a, const Neighbour& b) const;
};

/// Exact searches among points in the plane, by k-d tree. Searches may run concurrently.
class PointIndex {
public:
    explicit PointIndex(std::vector<Point> points);
    PointIndex(PointIndex&&) noexcept;
    PointIndex& operator=(PointIndex&&) noexcept;
    ~PointIndex();

    /// Fills `found` in the order of NearerFirst, and returns the part that was filled.
    [[nodiscard]] std::span<Neighbour> nearest(Point query, std::span<Neighbour> found) const;

    /// The points no farther than `radius`, in no particular order.
    [[nodiscard]] std::vector<std::uint32_t> within(Point query, double radius) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

/// Visits each pair of the `chosen` points that lie no farther apart than `radius`, once.
void forEachPairWithin(std::span<const Point> points, std::span<const std::uint32_t> chosen,
                       double radius,
                       const std::function<void(std::uint32_t, std::uint32_t)>& visit);

} // namespace juxta
