#include "core/segmentation/footprints.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/spatial/box_index.h"
#include "core/spatial/rings.h"

#include <set>

namespace juxta {
namespace {

constexpr double longestReach = NuclearFrames::longestReach;
constexpr double leastBlur = 1;
constexpr double mostBlur = 5;
constexpr double nucleusRim = 1.2;
constexpr double bridgeRadius = NuclearFrames::bridgeRadius;
// Transcripts bid under 1. A bridge between nuclei beats that, and yields to another's nucleus.
constexpr float bridgeBid = 1.1F;
constexpr float anchorBid = 1000;

int radiusOf(double blur) {
    return static_cast<int>(std::ceil(2.2 * blur));
}

/// A Gaussian. Values nearer to the border than its radius must be zero.
void smooth(std::vector<float>& values, std::size_t width, double blur) {
    const std::size_t radius = radiusOf(blur);
    for (const std::size_t stride : {std::size_t{1}, width}) {
        std::vector<float> sums(values.size());
        const std::size_t skipped = radius * width;
        for (std::size_t tap = 0; tap <= 2 * radius; ++tap) {
            const double offset = (static_cast<double>(tap) - radius) / blur;
            const float weight = std::exp(static_cast<float>(-offset * offset / 2));
            const std::span into =
                std::span(sums).subspan(skipped + tap * stride - radius * stride);
            for (std::size_t i = 0; i < values.size() - 2 * skipped; ++i) {
                into[i] += weight * values[skipped + i];
            }
        }
        values.swap(sums);
    }
}

float bidNear(double distanceToNucleus) {
    const double depth = std::clamp(nucleusRim - distanceToNucleus, 0.0, 5.0);
    return static_cast<float>(depth * depth);
}

Point mostCrowded(const std::vector<Point>& points, double blur) {
    return std::ranges::max(points, {}, [&](Point point) {
        return std::accumulate(points.begin(), points.end(), 0.0, [&](double sum, Point other) {
            return sum + 1 / (4 * blur * blur + squaredDistance(point, other));
        });
    });
}

/// The first node, in ever larger squares around `start`, that `suits`.
Node firstAround(Node start, const std::function<bool(Node)>& suits) {
    for (int radius = 0;; ++radius) {
        for (int along = 0; along <= 2 * radius; ++along) {
            const int offset = along % 2 == 0 ? along / 2 : -(along + 1) / 2;
            for (const Node step : {Node{radius, offset}, Node{-radius, offset},
                                    Node{offset, radius}, Node{offset, -radius}}) {
                if (suits(start + step)) {
                    return start + step;
                }
            }
        }
    }
}

Ragged<FloatPoint> positionsByCell(const Transcripts& transcripts,
                                   std::span<const std::int32_t> cells, std::size_t cellCount,
                                   double stepUm) {
    // Clamped, so that a wild position still has its four nodes.
    const auto inSteps = [scale = static_cast<float>(1 / stepUm)](float value) {
        return std::clamp(value * scale, -1e7F, 1e7F);
    };
    return Ragged<FloatPoint>::gather(cellCount, [&](const auto& add) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (cells[i] != noLabel) {
                add(cells[i], {.x = inSteps(transcripts.x[i]), .y = inSteps(transcripts.y[i])});
            }
        }
    });
}

} // namespace

Footprints::Footprints(const Transcripts& transcripts, std::span<const std::int32_t> cells,
                       std::size_t cellCount, const Nuclei& nuclei, double stepUm, const Job& job)
    : windows(cellCount), anchors(cellCount),
      transcripts_(positionsByCell(transcripts, cells, cellCount, stepUm)),
      frames_(
          nuclei, stepUm, [&](std::size_t cell) { return !transcripts_[cell].empty(); }, job),
      spreads_(cellCount) {
    parallelFor(cellCount, 256, job, [&](std::size_t cell) {
        if (!transcripts_[cell].empty()) {
            measure(cell);
        }
    });
    separateAnchors(job);
}

bool Footprints::counts(std::size_t cell, Point transcript) const {
    const Spread& spread = spreads_[cell];
    return squaredDistance(transcript, spread.centre) <= spread.reach * spread.reach;
}

void Footprints::measure(std::size_t cell) {
    constexpr std::size_t sampleSize = 40;
    const auto all = transcripts_[cell];
    std::vector<Point> sample(std::min(all.size(), sampleSize));
    for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = all[i * all.size() / sample.size()].point();
    }
    const auto quantileOf = [&](double share, const auto& value) {
        std::vector<double> values(sample.size());
        std::ranges::transform(sample, values.begin(), value);
        return quantile(std::move(values), share);
    };
    Spread& spread = spreads_[cell];
    spread.centre = {quantileOf(0.5, [](Point point) { return point.x; }),
                     quantileOf(0.5, [](Point point) { return point.y; })};
    const auto fromCentre = [&](Point point) { return distance(point, spread.centre); };
    spread.reach = std::min(2 * quantileOf(0.85, fromCentre), longestReach);
    // The more transcripts, the finer the shape that they can show.
    spread.blur =
        std::clamp(quantileOf(0.5, fromCentre) / std::pow(all.size(), 0.25), leastBlur, mostBlur);

    auto rings = frames_.nucleiOf(cell);
    anchors[cell] =
        rings.empty() ? Node::nearest(mostCrowded(sample, spread.blur)) : nodeWithin(rings.front());
    if (distance(anchors[cell].point(), spread.centre) > longestReach) {
        spread.centre = anchors[cell].point();
    }
    Box& window = windows[cell];
    window.include(anchors[cell].point());
    for (const FloatPoint transcript : all) {
        if (counts(cell, transcript.point())) {
            window.include(transcript.point());
        }
    }
    window = window.grown(radiusOf(spread.blur) + 2);
    if (const Ring bridges = frames_.bridgesOf(cell); !bridges.empty()) {
        rings.emplace_back(bridges.begin(), bridges.end());
    }
    for (const Ring ring : rings) {
        const Box bounds = boundsOf(ring).grown(nucleusRim + bridgeRadius);
        window.include(bounds.low);
        window.include(bounds.high);
    }
}

void Footprints::separateAnchors(const Job& job) {
    const BoxIndex index(windows);
    std::set<Node> taken;
    for (std::size_t cell = 0; cell < anchors.size(); ++cell) {
        job.throwIfCancelled();
        if (windows[cell].empty()) {
            continue;
        }
        anchors[cell] = firstAround(anchors[cell], [&](Node node) {
            const auto within = [&](double reach, std::size_t other) {
                return frames_.distanceTo(other, node.point()) < reach;
            };
            return !taken.contains(node) &&
                   (within(0, cell) ||
                    std::ranges::none_of(
                        index.overlapping({.low = node.point(), .high = node.point()}),
                        [&](auto other) { return other != cell && within(nucleusRim, other); }));
        });
        taken.insert(anchors[cell]);
        windows[cell].include(anchors[cell].point());
    }
}

std::vector<float> Footprints::bidsOf(std::size_t cell) const {
    const NodeRange nodes(windows[cell]);
    const std::size_t width = nodes.size.x;
    std::vector<float> bids(nodes.count());
    for (const FloatPoint transcript : transcripts_[cell]) {
        if (counts(cell, transcript.point())) {
            const Point within = transcript.point() - nodes.low.point();
            const Node corner{static_cast<int>(within.x), static_cast<int>(within.y)};
            const auto right = static_cast<float>(within.x - corner.x);
            const auto below = static_cast<float>(within.y - corner.y);
            const std::size_t at = nodes.indexOf(nodes.low + corner);
            bids[at] += (1 - right) * (1 - below);
            bids[at + 1] += right * (1 - below);
            bids[at + width] += (1 - right) * below;
            bids[at + width + 1] += right * below;
        }
    }
    smooth(bids, width, spreads_[cell].blur);
    // The density at the cell's usual transcript, so that a dense cell does not crowd a sparse one.
    const float usual =
        (std::transform_reduce(bids.begin(), bids.end(), bids.begin(), 0.0F) + 1e-6F) /
        (std::reduce(bids.begin(), bids.end()) + 1e-6F);
    for (float& bid : bids) {
        bid /= bid + usual;
    }

    if (const Ring bridges = frames_.bridgesOf(cell); !bridges.empty()) {
        nodes.forEachAlsoIn(nodes, [&](Node node) {
            const double away = std::abs(signedDistance(bridges, node.point())) - bridgeRadius;
            float& bid = bids[nodes.indexOf(node)];
            bid = std::max(bid, std::min(bidNear(away), bridgeBid));
        });
    }
    for (const Ring ring : frames_.nucleiOf(cell)) {
        nodes.forEachAlsoIn(NodeRange(boundsOf(ring).grown(nucleusRim - 0.5)), [&](Node node) {
            bids[nodes.indexOf(node)] += bidNear(signedDistance(ring, node.point()));
        });
    }
    bids[nodes.indexOf(anchors[cell])] = anchorBid;
    return bids;
}

} // namespace juxta
