#include "core/spatial/label_grid.h"

#include "core/spatial/rings.h"

namespace juxta {
namespace {

// In steps of the grid. The inset exceeds twice the least, so that two rings never meet.
constexpr double inset = 0.12;
constexpr double leastFromNode = 0.04;

} // namespace

/// Marching squares around one label, where only nodes that share a side are joined.
class LabelGrid::Walk {
public:
    Walk(const LabelGrid& grid, Node anchor)
        : grid_(&grid), anchor_(anchor), label_(at(anchor).label) {}

    /// Leaves out the nodes from `start` onwards, in the direction that leads away from the anchor.
    void slitFrom(Node start) {
        const Node away = start - anchor_;
        Box& slit = slits_.emplace_back(start.point(), start.point());
        slit.include(std::abs(away.x) > std::abs(away.y)
                         ? Point{away.x * Box::infinity, slit.low.y}
                         : Point{slit.low.x, away.y * Box::infinity});
    }

    [[nodiscard]] std::vector<Point> outerRing() const {
        // Going right from the anchor may end at a hole. Then go on from the far side of that.
        for (Node start = anchor_;;) {
            while (inside(start + right)) {
                start = start + right;
            }
            Loop loop = loopFrom(start);
            if (loop.leftTurns > 0) {
                return std::move(loop.vertices);
            }
            start = loop.rightmost;
        }
    }

private:
    static constexpr Node right{1, 0};
    struct Loop {
        std::vector<Point> vertices;
        Node rightmost;
        int leftTurns = 0;
    };

    [[nodiscard]] const Site& at(Node node) const {
        return grid_->sites_[grid_->nodes_.indexOf(node)];
    }

    [[nodiscard]] bool inside(Node node) const {
        return at(node).label == label_ && std::ranges::none_of(slits_, [&](const Box& slit) {
                   return slit.contains(node.point());
               });
    }

    /// Both sides reckon the border from the same two leads, and each stays short of it.
    [[nodiscard]] Point crossing(Node node, Node outward) const {
        const Site& own = at(node);
        const Site& other = at(node + outward);
        const double lead = own.best - own.second;
        const double otherLead = other.label == label_ ? 0 : other.best - other.second;
        const double border = (lead + 1e-9) / (lead + otherLead + 2e-9);
        return node.point() + outward.point() * std::max(border - inset, leastFromNode);
    }

    [[nodiscard]] Loop loopFrom(Node start) const {
        Loop loop{.rightmost = start};
        Node node = start;
        Node outward = right;
        while (loop.vertices.empty() || node != start || outward != right) {
            loop.vertices.push_back(crossing(node, outward));
            loop.rightmost = std::max(loop.rightmost, node);
            const Node forward{-outward.y, outward.x};
            if (!inside(node + forward)) {
                outward = forward;
                ++loop.leftTurns;
            } else if (!inside(node + forward + outward)) {
                node = node + forward;
            } else {
                node = node + forward + outward;
                outward = Node() - forward;
                --loop.leftTurns;
            }
        }
        return loop;
    }

    const LabelGrid* grid_;
    Node anchor_;
    std::int32_t label_;
    std::vector<Box> slits_;
};

void LabelGrid::bid(std::int32_t label, const NodeRange& nodes, std::span<const float> bids) {
    nodes.forEachAlsoIn(nodes_, [&](Node node) {
        const float bid = bids[nodes.indexOf(node)];
        Site& site = sites_[nodes_.indexOf(node)];
        site.label = bid > site.best ? label : site.label;
        site.second = std::max(site.second, std::min(site.best, bid));
        site.best = std::max(site.best, bid);
    });
}

std::vector<Point> LabelGrid::ringAround(Node anchor, std::span<const Node> otherAnchors) const {
    Walk walk(*this, anchor);
    std::vector<Point> ring = walk.outerRing();
    const Box bounds = boundsOf(ring);
    for (const Node other : otherAnchors) {
        if (bounds.contains(other.point()) && signedDistance(ring, other.point()) < 0) {
            walk.slitFrom(other);
            ring = walk.outerRing();
        }
    }
    return ring;
}

} // namespace juxta
