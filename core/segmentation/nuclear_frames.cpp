#include "core/segmentation/nuclear_frames.h"

#include "core/spatial/box_index.h"
#include "core/spatial/rings.h"

namespace juxta {
namespace {

constexpr int widestDetour = 20;

/// The corner of the least bent way between two points that has room for a bridge, or else of the
/// one that has most.
Point cornerBetween(Point from, Point to, const std::function<double(Point)>& roomAt) {
    const double length = distance(from, to) + 1e-9;
    const Point aside = Point{from.y - to.y, to.x - from.x} * (1 / length);
    Point best = from;
    double mostRoom = -Box::infinity;
    for (int trial = 0; trial <= widestDetour && mostRoom < NuclearFrames::bridgeRadius; ++trial) {
        const Point corner = (from + to) * 0.5 + aside * (trial % 2 == 0 ? trial : -trial);
        const int samples = static_cast<int>(distance(from, corner)) + 1;
        double room = Box::infinity;
        for (int sample = 1; sample <= samples; ++sample) {
            const double share = static_cast<double>(sample) / samples;
            room = std::min(
                {room, roomAt(from + (corner - from) * share), roomAt(to + (corner - to) * share)});
        }
        best = room > mostRoom ? corner : best;
        mostRoom = std::max(mostRoom, room);
    }
    return best;
}

} // namespace

NuclearFrames::NuclearFrames(const Nuclei& nuclei, double stepUm,
                             const std::function<bool(std::size_t)>& wanted, const Job& job)
    : nuclei_(&nuclei), stepUm_(stepUm) {
    std::vector<Box> bounds(nuclei.size());
    std::vector<std::size_t> withSeveral;
    for (std::size_t cell = 0; cell < nuclei.size(); ++cell) {
        if (wanted(cell) && nuclei.ringsOfCell[cell].size() > 1) {
            withSeveral.push_back(cell);
        }
    }
    for (std::size_t cell = 0; cell < nuclei.size() && !withSeveral.empty(); ++cell) {
        if (wanted(cell)) {
            bounds[cell] = boundsOf(Ragged<Point>::from(nucleiOf(cell)).values);
        }
    }
    const BoxIndex index(bounds);
    for (const std::size_t cell : withSeveral) {
        job.throwIfCancelled();
        const auto roomAt = [&](Point point) {
            double room = bridgeRadius;
            for (const auto other : index.overlapping(boundsOf({&point, 1}).grown(bridgeRadius))) {
                if (other != cell) {
                    room = std::min(room, nuclei.distanceTo(other, point * stepUm) / stepUm);
                }
            }
            return room;
        };
        const auto rings = nucleiOf(cell);
        for (std::size_t ring = 1; ring < rings.size(); ++ring) {
            const Point from = nodeWithin(rings.front()).point();
            const Point to = nodeWithin(rings[ring]).point();
            const Point corner = cornerBetween(from, to, roomAt);
            bridges_[cell].insert(bridges_[cell].end(), {from, corner, to, corner});
        }
    }
}

std::vector<std::vector<Point>> NuclearFrames::nucleiOf(std::size_t cell) const {
    std::vector<std::vector<Point>> rings;
    if (cell >= nuclei_->size()) {
        return rings;
    }
    for (const std::uint32_t index : nuclei_->ringsOfCell[cell]) {
        const Ring ring = nuclei_->rings[index];
        std::ranges::transform(ring, rings.emplace_back(ring.size()).begin(),
                               [&](Point vertex) { return vertex * (1 / stepUm_); });
    }
    std::ranges::stable_sort(rings, std::greater(), [](Ring ring) { return momentsOf(ring).area; });
    const Point first = Node::nearest(rings.front().front()).point();
    const auto isFar = [&](Point vertex) { return distance(vertex, first) > 2 * longestReach; };
    std::erase_if(rings, [&](Ring ring) { return std::ranges::any_of(ring, isFar); });
    return rings;
}

Ring NuclearFrames::bridgesOf(std::size_t cell) const {
    const auto found = bridges_.find(cell);
    return found == bridges_.end() ? Ring() : found->second;
}

double NuclearFrames::distanceTo(std::size_t cell, Point point) const {
    if (cell >= nuclei_->size()) {
        return Box::infinity;
    }
    const Ring bridges = bridgesOf(cell);
    return std::min(nuclei_->distanceTo(cell, point * stepUm_) / stepUm_,
                    bridges.empty() ? Box::infinity
                                    : std::abs(signedDistance(bridges, point)) - bridgeRadius);
}

Node nodeWithin(Ring ring) {
    const Box bounds = boundsOf(ring);
    const Point centre = momentsOf(ring).centre;
    Node deepest = Node::nearest(bounds.contains(centre) ? centre : bounds.centre());
    double depth = -signedDistance(ring, deepest.point());
    if (depth < 1) {
        const NodeRange nodes(bounds);
        nodes.forEachAlsoIn(nodes, [&](Node node) {
            const double here = -signedDistance(ring, node.point());
            deepest = here > depth ? node : deepest;
            depth = std::max(depth, here);
        });
    }
    return deepest;
}

} // namespace juxta
