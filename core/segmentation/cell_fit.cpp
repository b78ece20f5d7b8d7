#include "core/segmentation/cell_fit.h"

#include "core/base/statistics.h"
#include "core/learn/segger.h"
#include "core/spatial/point_index.h"

#include <numbers>

namespace juxta {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float driftVarianceUm2 = 8;
constexpr int embeddingWidth = Segger::embeddingWidth;
using Embedding = Eigen::Matrix<float, embeddingWidth, 1>;

/// Neither one odd gene nor one marker may outweigh everything else.
template <typename Scores>
auto linkRatios(const Scores& scores, float power) {
    return 0.01F + (power * scores.array().min(5).max(-30)).exp();
}

/// What scales each cell's ratios to a mean of 1 over the slide's genes. Otherwise one of two like
/// cells would win every transcript by a little, and their border would creep.
std::vector<float> linkScales(const Matrix& genes, const Matrix& cells, const TissueModel& tissue,
                              const Job& job) {
    const auto count = static_cast<Eigen::Index>(genes.rows);
    const Eigen::Matrix<float, Eigen::Dynamic, embeddingWidth> byColumn =
        Eigen::MatrixXf::Map(genes.values.data(), embeddingWidth, count).transpose();
    std::vector<float> scales(cells.rows);
    parallelFor(cells.rows, 64, job, [&](std::size_t cell) {
        const Eigen::VectorXf scores = byColumn.lazyProduct(Embedding(cells[cell].data()));
        scales[cell] = 1 / (linkRatios(scores, tissue.reliance.link) *
                            Eigen::ArrayXf::Map(tissue.geneShares.data(), count))
                               .sum();
    });
    return scales;
}

/// Far from a nucleus, its distance is that from its centre less these.
ByDirection radiiOf(const Nuclei& nuclei, std::size_t cell) {
    const Moments& shape = nuclei.shapes[cell];
    const double probe = 2 * std::sqrt(shape.spread.xx + shape.spread.yy) + 2;
    ByDirection radii;
    for (std::size_t direction = 0; direction < directionCount; ++direction) {
        radii[direction] = static_cast<float>(
            probe - nuclei.distanceTo(cell, shape.centre + unitVector(direction) * probe));
    }
    return radii;
}

ShapeHints hintsOf(const Nuclei& nuclei, const PointIndex& index, std::size_t cell) {
    const auto& [area, centre, spread] = nuclei.shapes[cell];
    ShapeHints hints{.baseLogRadius = std::log(nuclei.usualRadius + firstReach(nuclei)),
                     .size =
                         std::clamp(std::log(std::sqrt(area / pi) / nuclei.usualRadius), -0.4, 0.4),
                     .elongation = Point{(spread.xx - spread.yy) / 2, spread.xy} *
                                   (1 / (spread.xx + spread.yy))};
    std::array<Neighbour, 7> buffer;
    for (const Neighbour& other : index.nearest(centre, buffer)) {
        const double away = std::sqrt(other.squaredDistance) + 1e-6;
        hints.crowding =
            hints.crowding + (nuclei.shapes[other.index].centre - centre) *
                                 (std::exp(-std::pow(away / nuclei.usualSpacing, 2)) / away);
    }
    return hints;
}

} // namespace

CellFit::CellFit(const Patch& patch, TissueModel tissue, const Job& job)
    : patch_(&patch), job_(&job), tissue_(std::move(tissue)), lattice_(patch) {
    std::vector<std::int32_t> sites(patch.size());
    std::ranges::transform(patch.positions, sites.begin(),
                           [&](Point at) { return lattice_.siteAt(at); });
    transcriptsAt_ = groupByLabel(sites, lattice_.sites().size());

    const PointIndex index(patch.nuclei.centres());
    for (std::size_t cell = 0; cell < patch.nuclei.size(); ++cell) {
        cells_.push_back({.centre = patch.nuclei.shapes[cell].centre,
                          .density = tissue_.density,
                          .area = tissue_.usualCount / tissue_.density});
        shapes_.emplace_back(hintsOf(patch.nuclei, index, cell), tissue_.shapes);
        nuclearRadii_.push_back(radiiOf(patch.nuclei, cell));
    }
}

void CellFit::addFragment(Point centre) {
    cells_.push_back({.centre = centre,
                      .origin = centre,
                      .density = tissue_.density,
                      .area = tissue_.usualCount / tissue_.density});
    shapes_.emplace_back(std::nullopt, tissue_.shapes);
}

Place CellFit::placeAt(Point point, const std::array<std::int32_t, rivalCount>& cells) const {
    constexpr float exactWithinUm = 1.5F;
    constexpr float fragmentCoreUm = 2;
    const Nuclei& nuclei = patch_->nuclei;
    Place place{.link = Lanes::Ones()};
    Lanes away;
    Lanes distances;
    for (int k = 0; k < rivalCount; ++k) {
        const std::size_t cell = std::max(cells[k], 0);
        const auto x = static_cast<float>(point.x - cells_[cell].centre.x);
        const auto y = static_cast<float>(point.y - cells_[cell].centre.y);
        place.direction[k] = directionOf(x, y);
        distances[k] = away[k] = std::max(std::sqrt(x * x + y * y), fragmentCoreUm);
        if (cell < nuclei.size()) {
            away[k] -= nuclearRadii_[cell][place.direction[k]];
            if (away[k] < exactWithinUm || nuclei.ringsOfCell[cell].size() > 1) {
                away[k] = static_cast<float>(nuclei.distanceTo(cell, point));
            }
            distances[k] = away[k] + static_cast<float>(nuclei.usualRadius);
        }
    }
    place.logDistance = (away < 0).select(Place::inNucleus, distances.max(0.1F).log().eval());
    place.squaredDistance = distances.max(0).square();
    return place;
}

void CellFit::findRivals() {
    Nuclei::Spots spots = patch_->nuclei.spots;
    for (std::size_t cell = patch_->nuclei.size(); cell < cells_.size(); ++cell) {
        if (cells_[cell].density > 0) {
            cells_[cell].centre = cells_[cell].centre + shapes_[cell].recentre();
            shapes_[cell].update(tissue_.shapes);
            spots.centres.push_back(cells_[cell].centre);
            spots.cells.push_back(static_cast<std::int32_t>(cell));
        }
    }
    const PointIndex index(spots.centres);
    rivalsAt_.resize(lattice_.sites().size());
    parallelFor(rivalsAt_.size(), 4096, *job_, [&](std::size_t site) {
        std::array<Neighbour, rivalCount> buffer;
        auto& rivals = rivalsAt_[site];
        rivals.fill(noLabel);
        std::size_t count = 0;
        for (const Neighbour& found : index.nearest(lattice_.sites()[site], buffer)) {
            if (std::ranges::find(rivals, spots.cells[found.index]) == rivals.end()) {
                rivals[count++] = spots.cells[found.index];
            }
        }
    });
}

void CellFit::link(const Matrix& genes, const Matrix& cells) {
    findRivals();
    const std::vector<float> scales = linkScales(genes, cells, tissue_, *job_);
    sitePlaces_.resize(rivalsAt_.size());
    places_.resize(transcriptsAt_.values.size());
    parallelFor(rivalsAt_.size(), 2048, *job_, [&](std::size_t site) {
        sitePlaces_[site] = placeAt(lattice_.sites()[site], rivalsAt_[site]);
        Eigen::Matrix<float, rivalCount, embeddingWidth> rivals;
        Lanes scale;
        for (int k = 0; k < rivalCount && !transcriptsAt_[site].empty(); ++k) {
            const std::size_t cell = std::max(rivalsAt_[site][k], 0);
            rivals.row(k) = Embedding(cells[cell].data());
            scale[k] = scales[cell];
        }
        std::size_t next = transcriptsAt_.offsets[site];
        for (const std::uint32_t transcript : transcriptsAt_[site]) {
            Place& place = places_[next++] =
                placeAt(patch_->positions[transcript], rivalsAt_[site]);
            const Lanes scores =
                rivals.lazyProduct(Embedding(genes[patch_->genes[transcript]].data()));
            place.link = scale * linkRatios(scores, tissue_.reliance.link);
        }
    });
}

CellFit::Site CellFit::site(std::size_t index) const {
    Site site{.index = index,
              .cells = rivalsAt_[index],
              .place = sitePlaces_[index],
              .transcripts = transcriptsAt_[index],
              .places = std::span(places_).subspan(transcriptsAt_.offsets[index],
                                                   transcriptsAt_[index].size())};
    Lanes areas;
    for (int k = 0; k < rivalCount; ++k) {
        const std::size_t cell = std::max(site.cells[k], 0);
        site.rivals.shapes[k] = &shapes_[cell];
        site.rivals.density[k] = site.cells[k] == noLabel ? 0 : cells_[cell].density;
        areas[k] = cells_[cell].area;
    }
    const Lanes precision = (areas / (4 * pi) + driftVarianceUm2).inverse();
    site.rivals.driftFall = -0.5F * precision;
    site.rivals.driftPeak = areas * precision * (tissue_.driftShare / (2 * pi));
    return site;
}

Mixture CellFit::mixtureAt(const Place& place, const Rivals& rivals) const {
    return {place, rivals, tissue_, std::lerp(0.06F, 0.035F, tissue_.reliance.density)};
}

std::vector<std::int32_t> CellFit::members() const {
    std::vector<std::int32_t> members(patch_->size(), noLabel);
    forEachOccupiedSite([&](const Site& site) {
        for (std::size_t i = 0; i < site.places.size(); ++i) {
            const Place& place = site.places[i];
            const Mixture mixture = mixtureAt(place, site.rivals);
            int best = 0;
            const float held = (mixture.body * place.link).maxCoeff(&best);
            if (held > 0.5F * mixture.total(place.link) && mixture.share[best] > 0.3F) {
                members[site.transcripts[i]] = site.cells[best];
            }
        }
    });
    return members;
}

std::vector<Candidates> CellFit::candidates() const {
    // More doubt than while fitting, since the shapes flatter the transcripts that they follow.
    constexpr float backgroundGain = 1.25F;
    const float blur = std::lerp(0.08F, 0.06F, tissue_.reliance.density);
    std::vector<float> counts(transcriptsAt_.size());
    for (std::size_t site = 0; site < counts.size(); ++site) {
        counts[site] = static_cast<float>(transcriptsAt_[site].size());
    }
    counts = lattice_.smoothed(counts, 1);
    const auto usual = static_cast<float>(tissue_.density * lattice_.step() * lattice_.step());

    std::vector<Candidates> candidates(patch_->size());
    forEachOccupiedSite([&](const Site& site) {
        // Cytoplasm from out of plane is thin, so less of a dense spot is put down to it.
        const float thinness = 1.6F * std::pow(usual / counts[site.index], 0.75F);
        for (std::size_t i = 0; i < site.places.size(); ++i) {
            const Place& place = site.places[i];
            const Mixture mixture(place, site.rivals, tissue_, blur);
            const Lanes made = (mixture.body + mixture.drift) * place.link;
            const Lanes scores = made / (made.sum() + backgroundGain * mixture.background +
                                         thinness * mixture.unseen(place.link));
            for (int k = 0; k < rivalCount; ++k) {
                candidates[site.transcripts[i]].offer(site.cells[k], scores[k]);
            }
        }
    });
    return candidates;
}

} // namespace juxta
