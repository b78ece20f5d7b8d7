#include "core/cell_types/merging.h"

#include "core/data/labels.h"

#include <cmath>
#include <utility>

namespace juxta {
namespace {

/// The squared distance between centres, in total variances, up to which two may be joined.
constexpr double widestGap = 0.25;
/// The share of the smaller one's links that two must have in common at that distance. Closer
/// ones need fewer in proportion.
constexpr double ampleLinks = 0.04;
/// Lets a low resolution join related types that have no link.
constexpr double leastLinks = 0.005;

struct Cluster {
    double size = 0;
    std::vector<double> sums;  ///< Of each component
    std::vector<double> links; ///< To each cluster, and twice those within itself
    double degree = 0;
};

void addTo(std::span<double> sums, const auto& values) {
    std::ranges::transform(sums, values, sums.begin(), std::plus());
}

double totalVariance(const Matrix& points) {
    std::vector<double> sums(points.columns);
    double squares = 0;
    for (std::size_t row = 0; row < points.rows; ++row) {
        addTo(sums, points[row]);
        squares += dot(points[row], points[row]);
    }
    const double centre = std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0);
    constexpr double rounding = 1e-6; // So that identical points are not told apart by it
    return std::max(rounding, (squares - centre / points.rows) / points.rows);
}

class Clusters {
public:
    Clusters(const IndexRows& communities, const Matrix& points, const Edges& edges)
        : clusters_(communities.size(), {.sums = std::vector<double>(points.columns),
                                         .links = std::vector<double>(communities.size())}),
          clusterOf_(points.rows), variance_(totalVariance(points)),
          separations_(communities.size(), communities.size()) {
        for (std::int32_t code = 0; code < std::ssize(clusters_); ++code) {
            clusters_[code].size = communities[code].size();
            for (const std::uint32_t row : communities[code]) {
                clusterOf_[row] = code;
                addTo(clusters_[code].sums, points[row]);
            }
        }
        for (const auto [a, b] : edges) {
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
                ++clusters_[clusterOf_[from]].links[clusterOf_[to]];
                ++clusters_[clusterOf_[from]].degree;
            }
        }
        for (std::size_t code = 0; code < clusters_.size(); ++code) {
            measure(code);
        }
    }

    /// Unless even they are as far apart as `limit`.
    bool joinClosest(double limit) {
        const auto least = std::ranges::min_element(separations_.values);
        if (*least >= limit) {
            return false;
        }
        const auto [kept, gone] = std::div(static_cast<int>(least - separations_.values.begin()),
                                           static_cast<int>(clusters_.size()));
        clusters_[kept].size += std::exchange(clusters_[gone].size, 0);
        clusters_[kept].degree += clusters_[gone].degree;
        addTo(clusters_[kept].sums, clusters_[gone].sums);
        addTo(clusters_[kept].links, clusters_[gone].links);
        for (Cluster& cluster : clusters_) {
            cluster.links[kept] += cluster.links[gone];
        }
        std::ranges::replace(clusterOf_, gone, kept);
        measure(kept);
        measure(gone);
        return true;
    }

    [[nodiscard]] IndexRows members() const {
        IndexRows rows = groupByLabel(clusterOf_, clusters_.size());
        rows.offsets.erase(std::ranges::unique(rows.offsets).begin(), rows.offsets.end());
        return rows;
    }

private:
    /// Below 1 for two that are joined at resolution 1.
    [[nodiscard]] double separation(std::size_t first, std::size_t second) const {
        const Cluster& a = clusters_[first];
        const Cluster& b = clusters_[second];
        if (first == second || a.size == 0 || b.size == 0) {
            return INFINITY;
        }
        double gap = 0;
        for (std::size_t axis = 0; axis < a.sums.size(); ++axis) {
            gap += std::pow(a.sums[axis] / a.size - b.sums[axis] / b.size, 2) / variance_;
        }
        const double shared = a.links[second] / std::max(1.0, std::min(a.degree, b.degree));
        return gap / widestGap / std::min(1.0, (shared + leastLinks) / ampleLinks);
    }

    void measure(std::size_t code) {
        for (std::size_t other = 0; other < clusters_.size(); ++other) {
            separations_[code][other] = separations_[other][code] =
                static_cast<float>(separation(code, other));
        }
    }

    std::vector<Cluster> clusters_;
    std::vector<std::int32_t> clusterOf_;
    double variance_;
    Matrix separations_;
};

} // namespace

IndexRows mergeCommunities(const IndexRows& communities, const Matrix& points, const Edges& edges,
                           double resolution, const Job& job) {
    if (communities.size() < 2) {
        return communities;
    }
    Clusters clusters(communities, points, edges);
    while (clusters.joinClosest(1 / (resolution * resolution))) {
        job.throwIfCancelled();
    }
    return clusters.members();
}

} // namespace juxta
