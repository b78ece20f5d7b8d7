#include "core/segmentation/outlines.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/segmentation/footprints.h"
#include "core/spatial/box_index.h"
#include "core/spatial/rings.h"
#include "core/spatial/simplify.h"

#include <map>
#include <ranges>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace juxta {
namespace {

constexpr double stepInNucleusRadii = 0.3;
// In steps of the grid:
constexpr double tileWidth = 384;
constexpr double tolerance = 0.15;
constexpr double coreRadius = 0.2;

/// The allocator would keep these small blocks, which the large arrays that follow cannot reuse.
template <typename Vertex>
void giveBack(std::vector<std::vector<Vertex>>& rings) {
    rings.clear();
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// A power of two whose multiples are exact as floats, anywhere near `point`.
double floatSpacing(Point point) {
    const double largest = std::max(std::abs(point.x), std::abs(point.y)) + 4096;
    return std::ldexp(1, std::ilogb(largest) - std::numeric_limits<float>::digits + 1);
}

/// Such that nodes are exact as floats, with 32 more floats between two of them.
double stepFor(const Nuclei& nuclei) {
    std::vector<double> spacings(nuclei.size());
    std::ranges::transform(nuclei.shapes, spacings.begin(),
                           [](const Moments& shape) { return floatSpacing(shape.centre * 2); });
    const double spacing = median(spacings);
    const double unit = std::max(0.125, spacing);
    const double wanted = std::max({stepInNucleusRadii * nuclei.usualRadius, 32 * spacing, 0.5});
    return unit * std::round(wanted / unit);
}

/// Contours on a grid, which are apart by construction; then fewer vertices; then exact borders
/// where the grid was too coarse to part two nuclei.
class Tracer {
public:
    Tracer(const Nuclei& nuclei, double step, const Footprints& footprints, const Job& job)
        : nuclei_(&nuclei), step_(step), anchors_(footprints.anchors), windows_(footprints.windows),
          contours_(anchors_.size()), contourBounds_(anchors_.size()) {
        std::map<Node, std::vector<std::uint32_t>> cellsOfTile;
        for (std::uint32_t cell = 0; cell < anchors_.size(); ++cell) {
            if (!footprints.windows[cell].empty()) {
                const Point place = anchors_[cell].point() * (1 / tileWidth);
                cellsOfTile[Node::nearest(place - Point{0.5, 0.5})].push_back(cell);
            }
        }
        const std::vector tiles(cellsOfTile.begin(), cellsOfTile.end());
        parallelFor(tiles.size(), 1, job,
                    [&](std::size_t tile) { traceTile(footprints, tiles[tile].second, job); });
    }

    Ragged<Point> finish(const Job& job) && {
        std::vector<std::vector<Point>> rings(contours_.size());
        claims_.resize(rings.size());
        parallelFor(rings.size(), 64, job, [&](std::size_t cell) {
            if (!contours_[cell].empty()) {
                rings[cell] = simplifiedContour(cell);
                claimNuclei(cell, rings[cell]);
            }
        });
        giveBack(contours_);
        settleClaims(rings, job);
        Ragged<Point> all;
        all.values.reserve(std::transform_reduce(rings.begin(), rings.end(), std::size_t{0},
                                                 std::plus(), std::ranges::size));
        for (const Ring ring : rings) {
            all.addRow(ring);
        }
        giveBack(rings);
        return all;
    }

private:
    [[nodiscard]] Point anchorOf(std::size_t cell) const { return anchors_[cell].point() * step_; }

    /// Those other than `cell` whose windows meet the box, which is in µm.
    [[nodiscard]] std::vector<std::uint32_t> othersNear(std::size_t cell, const Box& box) const {
        const Box inSteps{.low = box.low * (1 / step_), .high = box.high * (1 / step_)};
        std::vector<std::uint32_t> others = windows_.overlapping(inSteps.grown(2));
        std::erase(others, cell);
        return others;
    }

    [[nodiscard]] bool nearsOtherAnchor(std::size_t cell, Ring ring, double reach) const {
        return std::ranges::any_of(othersNear(cell, boundsOf(ring)), [&](auto other) {
            return signedDistance(ring, anchorOf(other)) < reach;
        });
    }

    [[nodiscard]] std::span<const std::uint32_t> nucleiOf(std::size_t cell) const {
        return cell < nuclei_->size() ? nuclei_->ringsOfCell[cell]
                                      : std::span<const std::uint32_t>();
    }

    /// A speck around the anchor that the cell never loses.
    [[nodiscard]] std::vector<Point> coreOf(std::size_t cell) const {
        const Point anchor = anchorOf(cell);
        const double spacing = floatSpacing(anchor);
        const double radius = spacing * std::ceil(coreRadius * step_ / spacing);
        return {anchor + Point{radius, 0}, anchor + Point{0, radius}, anchor - Point{radius, 0},
                anchor - Point{0, radius}};
    }

    void traceTile(const Footprints& footprints, std::span<const std::uint32_t> cells,
                   const Job& job) {
        Box bounds;
        for (const std::uint32_t cell : cells) {
            bounds.include(footprints.windows[cell].low);
            bounds.include(footprints.windows[cell].high);
        }
        LabelGrid grid(bounds.grown(1), Footprints::floor);
        for (const std::uint32_t cell : windows_.overlapping(bounds.grown(2))) {
            job.throwIfCancelled();
            grid.bid(static_cast<std::int32_t>(cell), NodeRange(footprints.windows[cell]),
                     footprints.bidsOf(cell));
        }
        for (const std::uint32_t cell : cells) {
            job.throwIfCancelled();
            std::vector<std::uint32_t> others = windows_.overlapping(footprints.windows[cell]);
            std::erase(others, cell);
            const std::vector<Point> ring = grid.ringAround(anchors_[cell], take(anchors_, others));
            contours_[cell].resize(ring.size());
            std::ranges::transform(ring, contours_[cell].begin(),
                                   [&](Point vertex) { return FloatPoint::of(vertex * step_); });
            const Box inSteps = boundsOf(ring).grown(tolerance);
            contourBounds_[cell] = {.low = inSteps.low * step_, .high = inSteps.high * step_};
        }
    }

    [[nodiscard]] std::vector<Point> simplifiedContour(std::size_t cell) const {
        std::vector<Point> contour(contours_[cell].size());
        std::ranges::transform(contours_[cell], contour.begin(), &FloatPoint::point);
        const Box& bounds = contourBounds_[cell];
        std::vector<Point> obstacles = coreOf(cell);
        for (const std::uint32_t ring : nucleiOf(cell)) {
            std::ranges::copy(nuclei_->rings[ring], std::back_inserter(obstacles));
        }
        for (const std::uint32_t other : othersNear(cell, bounds)) {
            if (bounds.overlaps(contourBounds_[other])) {
                std::ranges::copy_if(contours_[other] | std::views::transform(&FloatPoint::point),
                                     std::back_inserter(obstacles),
                                     [&](Point vertex) { return bounds.contains(vertex); });
            }
        }
        return simplified(contour, tolerance * step_, obstacles);
    }

    /// Of the nuclei that stick out of the ring, but not of one that covers the core of another.
    void claimNuclei(std::size_t cell, Ring ring) {
        const double hair = 3 * floatSpacing(anchorOf(cell));
        const auto clearOf = [](Ring outline, double side, double margin) {
            return [=](Point vertex) { return side * signedDistance(outline, vertex) > margin; };
        };
        for (const std::uint32_t index : nucleiOf(cell)) {
            const Ring nucleus = nuclei_->rings[index];
            const Box bounds = boundsOf(nucleus).grown(hair);
            if (std::ranges::all_of(nucleus, clearOf(ring, -1, hair)) &&
                std::ranges::all_of(ring, [&](Point vertex) {
                    return !bounds.contains(vertex) || clearOf(nucleus, 1, hair)(vertex);
                })) {
                continue;
            }
            std::vector<Point> claim = grownRing(nucleus, hair);
            if (!claim.empty() && !nearsOtherAnchor(cell, claim, 1.5 * coreRadius * step_)) {
                claims_[cell].push_back(std::move(claim));
            }
        }
    }

    /// Each cell gains its own claims and loses all others', so none depends on another's result.
    void settleClaims(std::vector<std::vector<Point>>& rings, const Job& job) const {
        const auto withClaims = [&](std::size_t cell, Box box) {
            for (const Ring claim : claims_[cell]) {
                std::ranges::for_each(claim, [&](Point vertex) { box.include(vertex); });
            }
            return box;
        };
        std::vector<Box> claimed(rings.size());
        for (std::size_t cell = 0; cell < rings.size(); ++cell) {
            claimed[cell] = withClaims(cell, {});
        }
        const BoxIndex index(claimed);
        parallelFor(rings.size(), 64, job, [&](std::size_t cell) {
            if (rings[cell].empty()) {
                return;
            }
            RingOverlay overlay{.added = {claims_[cell].begin(), claims_[cell].end()},
                                .within = anchorOf(cell),
                                .spacing = floatSpacing(anchorOf(cell))};
            for (const auto other : index.overlapping(withClaims(cell, boundsOf(rings[cell])))) {
                if (other != cell) {
                    std::ranges::copy(claims_[other], std::back_inserter(overlay.removed));
                }
            }
            if (overlay.added.empty() && overlay.removed.empty()) {
                return;
            }
            std::vector<Point> ring = overlay(rings[cell]);
            if (ring.empty() || nearsOtherAnchor(cell, ring, 0)) {
                overlay.added.clear(); // With them, it would surround another cell
                ring = overlay(rings[cell]);
            }
            rings[cell] = ring.size() < 4 ? coreOf(cell) : std::move(ring);
        });
    }

    const Nuclei* nuclei_;
    double step_;
    std::vector<Node> anchors_;
    BoxIndex windows_;
    std::vector<std::vector<FloatPoint>> contours_;
    std::vector<Box> contourBounds_;
    std::vector<std::vector<std::vector<Point>>> claims_;
};

} // namespace

Ragged<Point> traceOutlines(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                            std::size_t cellCount, const Nuclei& nuclei, const Job& job) {
    const double step = stepFor(nuclei);
    Tracer tracer(nuclei, step, Footprints(transcripts, cells, cellCount, nuclei, step, job), job);
    return std::move(tracer).finish(job);
}

} // namespace juxta
