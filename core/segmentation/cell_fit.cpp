#include "core/segmentation/cell_fit.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/spatial/point_index.h"

namespace juxta {
namespace {

// The terms of a transcript's log odds for a cell. docs/methods.md says how they were chosen.
constexpr float linkWeight = 0.75F;
constexpr float geneLinkWeight = 0.5F;
constexpr float weakestLink = -6; // One odd gene must not outweigh everything else
constexpr float ellipseWeight = 2.2F;
constexpr float agreementWeight = 0.75F;
constexpr float backgroundOdds = -5.1F;

/// `away` is the distance outside the nucleus, in reaches.
float nearness(double away) {
    return static_cast<float>(away < 0 ? 1.6 : -away * (2.2 + 3 * away));
}

/// Where expression hardly tells cells apart, neither the links nor the ellipses fitted to them say
/// much. Distance from the nuclei then decides, and more is left unassigned.
float trustIn(double auroc) {
    constexpr double fullyTrusted = 0.92;
    return static_cast<float>(
        std::isnan(auroc) ? 0.5 : std::clamp((auroc - 0.5) / (fullyTrusted - 0.5), 0.5, 1.0));
}

// How a cell's ellipse is held to its nucleus.
constexpr double centreFreedom = 0.16; // How far the centre follows the transcripts
constexpr double priorCells = 0.75;    // The expected spread counts as this share of a usual cell
constexpr double nucleusFormShare = 0.45;
constexpr double spreadInflation = 1.1; // Neighbours clip a cell's transcripts

/// Weighted sums of offsets from a point.
struct Sums {
    double weight = 0;
    Point first;
    Covariance second;

    void add(Point offset, double by) {
        weight += by;
        first = first + offset * by;
        second = second + Covariance::of(offset) * by;
    }
    [[nodiscard]] Point mean() const { return first * (1 / (weight + 1e-9)); }
    [[nodiscard]] Covariance scatterAbout(Point offset) const {
        return second + Covariance::of(mean()) * -weight + Covariance::of(mean() - offset) * weight;
    }
};

/// A uniform ellipse ends two standard deviations from its centre.
Covariance precisionOf(Covariance spread) {
    return (spread * 4).inverse();
}

} // namespace

CellFit::CellFit(const Slide& slide, double validationAuroc, const Job& job)
    : slide_(&slide), job_(&job), trust_(trustIn(validationAuroc)),
      reach_(std::clamp(0.4 + 1.75 * slide.nuclei.usualGap, 4.0, 20.0)),
      growth_(std::pow(1 + 0.135 * reach_ / slide.nuclei.usualRadius, 2)),
      candidates_(slide.size()), assignment_{.cells = slide.seeds,
                                             .scores = std::vector<float>(slide.size(), 1),
                                             .cellCount = slide.nuclei.size()} {
    for (std::size_t cell = 0; cell < slide.nuclei.size(); ++cell) {
        shapes_.push_back({.centre = slide.nuclei.shapes[cell].centre,
                           .precision = precisionOf(expectedSpread(cell))});
    }
}

Covariance CellFit::expectedSpread(std::size_t cell) const {
    const Nuclei& nuclei = slide_->nuclei;
    return (cell < nuclei.size() ? nuclei.shapes[cell].spread
                                 : Covariance::round(nuclei.usualRadius * nuclei.usualRadius / 4)) *
           growth_;
}

void CellFit::setLinks(const LinkEmbeddings& links, const Matrix& geneEmbeddings) {
    const Nuclei& nuclei = slide_->nuclei;
    std::vector<Point> centres;
    std::ranges::transform(shapes_, std::back_inserter(centres), &Shape::centre);
    const PointIndex index(centres);
    parallelFor(slide_->size(), 4096, *job_, [&](std::size_t transcript) {
        const Point position = slide_->positions[transcript];
        std::array<Neighbour, candidateCount> buffer;
        candidates_[transcript] = {};
        std::ranges::transform(
            index.nearest(position, buffer), candidates_[transcript].begin(), [&](Neighbour found) {
                const auto cell = links.cells[found.index];
                const float link = std::max(weakestLink, dot(links.transcripts[transcript], cell));
                const float geneLink =
                    std::max(weakestLink, dot(geneEmbeddings[slide_->genes[transcript]], cell));
                const double away =
                    found.index < nuclei.size()
                        ? nuclei.distanceTo(found.index, position)
                        : std::max(std::sqrt(found.squaredDistance) - nuclei.usualRadius, 0.0);
                return Candidate{.cell = static_cast<std::int32_t>(found.index),
                                 .evidence = trust_ * trust_ *
                                                 (linkWeight * link + geneLinkWeight * geneLink) +
                                             nearness(away / reach_),
                                 .link = link};
            });
    });
}

void CellFit::assign() {
    const Assignment before = assignment_;
    parallelFor(slide_->size(), 4096, *job_, [&](std::size_t transcript) {
        const auto neighbours = slide_->neighbours[transcript];
        const auto odds = [&](std::int32_t cell, float evidence) {
            float agreement = 0;
            for (const std::uint32_t other : neighbours) {
                agreement += before.cells[other] == cell ? before.scores[other] : 0;
            }
            return std::exp(std::clamp(
                evidence + agreementWeight * agreement / (neighbours.size() + 1), -60.0F, 60.0F));
        };
        Candidate best{.probability = odds(noLabel, trust_ * backgroundOdds)};
        float total = best.probability;
        for (Candidate& candidate : candidates_[transcript]) {
            if (candidate.cell != noLabel) {
                const Shape& shape = shapes_[candidate.cell];
                const auto outward = static_cast<float>(
                    shape.precision.quadraticForm(slide_->positions[transcript] - shape.centre));
                candidate.probability = odds(
                    candidate.cell, candidate.evidence - trust_ * trust_ * ellipseWeight * outward);
                total += candidate.probability;
                best = candidate.probability > best.probability ? candidate : best;
            }
        }
        for (Candidate& candidate : candidates_[transcript]) {
            candidate.probability /= total;
        }
        assignment_.cells[transcript] = best.cell;
        assignment_.scores[transcript] = best.probability / total;
    });
}

void CellFit::refit() {
    const Nuclei& nuclei = slide_->nuclei;
    const auto anchor = [&](std::size_t cell) {
        return cell < nuclei.size() ? nuclei.shapes[cell].centre : shapes_[cell].centre;
    };
    std::vector<Sums> sums(shapes_.size());
    for (std::size_t transcript = 0; transcript < candidates_.size(); ++transcript) {
        job_->throwIfCancelled();
        for (const Candidate& candidate : candidates_[transcript]) {
            if (candidate.probability > 0.02F) {
                sums[candidate.cell].add(slide_->positions[transcript] - anchor(candidate.cell),
                                         candidate.probability);
            }
        }
    }
    std::vector<double> weights;
    std::ranges::transform(sums, std::back_inserter(weights), &Sums::weight);
    const double prior = 5 + priorCells * median(weights);
    for (std::size_t cell = 0; cell < shapes_.size(); ++cell) {
        const Sums& sum = sums[cell];
        const Point shift = sum.mean() * (cell < nuclei.size() ? centreFreedom : 1);
        const Covariance expected = expectedSpread(cell);
        const Covariance fitted = (sum.scatterAbout(shift) * spreadInflation + expected * prior) *
                                  (1 / (sum.weight + prior));
        const Covariance formed =
            expected * std::sqrt(fitted.determinant() / expected.determinant());
        shapes_[cell] = {
            .centre = anchor(cell) + shift,
            .precision = precisionOf(fitted * (1 - nucleusFormShare) + formed * nucleusFormShare)};
    }
}

void CellFit::iterate(int rounds) {
    for (int round = 0; round < rounds; ++round) {
        assign();
        refit();
    }
}

void CellFit::addFragment(std::span<const std::uint32_t> transcripts) {
    const std::size_t cell = assignment_.cellCount++;
    Point centre;
    for (const std::uint32_t transcript : transcripts) {
        centre = centre + slide_->positions[transcript] * (1.0 / transcripts.size());
        assignment_.cells[transcript] = static_cast<std::int32_t>(cell);
        assignment_.scores[transcript] = 1;
    }
    shapes_.push_back({.centre = centre, .precision = precisionOf(expectedSpread(cell))});
}

float CellFit::bestLink(std::size_t transcript) const {
    return std::ranges::max(candidates_[transcript], {}, &Candidate::probability).link;
}

} // namespace juxta
