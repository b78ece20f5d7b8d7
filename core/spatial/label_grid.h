#pragma once

#include "core/data/geometry.h"
#include "core/data/labels.h"

namespace juxta {

/// A point with whole coordinates.
struct Node {
    int x = 0;
    int y = 0;

    static Node nearest(Point point) {
        const auto whole = [](double value) {
            return static_cast<int>(std::lround(std::clamp(value, -1e9, 1e9)));
        };
        return {whole(point.x), whole(point.y)};
    }
    [[nodiscard]] Point point() const { return {static_cast<double>(x), static_cast<double>(y)}; }
    auto operator<=>(const Node&) const = default;
    friend Node operator+(Node a, Node b) { return {a.x + b.x, a.y + b.y}; }
    friend Node operator-(Node a, Node b) { return {a.x - b.x, a.y - b.y}; }
};

/// Half the size of a Point.
struct FloatPoint {
    float x = 0;
    float y = 0;

    static FloatPoint of(Point point) {
        return {.x = static_cast<float>(point.x), .y = static_cast<float>(point.y)};
    }
    [[nodiscard]] Point point() const { return {x, y}; }
};

/// The nodes of a box, row by row.
struct NodeRange {
    explicit NodeRange(const Box& box)
        : low(Node::nearest(box.low)), size(Node::nearest(box.high) - low + Node{1, 1}) {}

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(size.x) * size.y; }
    [[nodiscard]] std::size_t indexOf(Node node) const {
        return static_cast<std::size_t>(node.y - low.y) * size.x + (node.x - low.x);
    }
    /// Calls `visit` on the nodes that lie in `other` too.
    template <typename Visit>
    void forEachAlsoIn(const NodeRange& other, const Visit& visit) const {
        const int right = std::min(low.x + size.x, other.low.x + other.size.x);
        const int bottom = std::min(low.y + size.y, other.low.y + other.size.y);
        for (int y = std::max(low.y, other.low.y); y < bottom; ++y) {
            for (int x = std::max(low.x, other.low.x); x < right; ++x) {
                visit(Node{x, y});
            }
        }
    }

    Node low;
    Node size;
};

/// Gives each node to the label that bids most for it, and outlines the labels between the nodes.
class LabelGrid {
public:
    /// A node for which nobody bids over `floor` has no label. A label that is traced must not
    /// reach the border.
    LabelGrid(const Box& box, float floor) : nodes_(box), sites_(nodes_.count(), {.best = floor}) {}

    /// `bids` has one for each of `nodes`. Of equal bids, the earlier wins.
    void bid(std::int32_t label, const NodeRange& nodes, std::span<const float> bids);

    /// The outline of the nodes that have the label of `anchor` and are joined to it, without
    /// holes. Where it would surround one of `otherAnchors`, a slit leads there. So if each label
    /// has one anchor, the rings are simple and apart, in whichever grids they were traced, and
    /// stay so if vertices are rounded to a 32nd of a step.
    [[nodiscard]] std::vector<Point> ringAround(Node anchor,
                                                std::span<const Node> otherAnchors) const;

private:
    struct Site {
        std::int32_t label = noLabel;
        float best = 0;
        float second = 0;
    };
    class Walk;

    NodeRange nodes_;
    std::vector<Site> sites_;
};

} // namespace juxta
