// The step of CellFit that moves shapes, densities and what the cells have in common.
#include "core/base/statistics.h"
#include "core/segmentation/cell_fit.h"

namespace juxta {
namespace {

/// Density is less to be believed than genes, even where it is believed.
constexpr float densityOnShape = 0.3F;
/// The usual density counts for this many transcripts in each cell's own.
constexpr float usualDensityCount = 10;

struct CellSums {
    ByDirection slope{};
    ByDirection curvature{};
    float seen = 0;
    float expected = 0;
    float area = 0;
};

void tally(SourceTally& sources, const Place& place, const Mixture& mixture, float weight) {
    const Lanes body = mixture.body * place.link;
    const float nuclear = (place.logDistance == Place::inNucleus).select(body, 0).sum();
    sources.nuclei += weight * nuclear;
    sources.cytoplasm += weight * (body.sum() - nuclear);
    sources.drift += weight * (mixture.drift * place.link).sum();
    sources.background += weight * mixture.background;
}

} // namespace

struct CellFit::Sums {
    bool learn = false;
    std::vector<CellSums> cells;
    SourceTally seen;
    SourceTally expected;
    double excessVariance = 0;
    double squaredMeans = 1e-9;
};

void CellFit::observe(const Site& site, Sums& sums) const {
    const Lanes anyGene = Lanes::Ones();
    const float onGenes = tissue_.reliance.genesOnShape;
    const float onDensity = densityOnShape * tissue_.reliance.density;
    std::array<CellSums*, rivalCount> cells{};
    std::ranges::transform(site.cells, cells.begin(),
                           [&](auto cell) { return &sums.cells[std::max(cell, 0)]; });
    const auto pull = [&](const Place& place, const Lanes& slope, const Lanes& curvature) {
        for (int k = 0; k < rivalCount; ++k) {
            cells[k]->slope[place.direction[k]] += slope[k];
            cells[k]->curvature[place.direction[k]] += curvature[k];
        }
    };

    const float area =
        lattice_.isObserved(site.index) ? static_cast<float>(lattice_.step() * lattice_.step()) : 0;
    const Mixture atSite = mixtureAt(site.place, site.rivals);
    const float density = atSite.total(anyGene);
    // A pile of points on one spot is an artefact, and would outweigh the rest of the slide.
    if (site.places.size() > 10 * (1 + area * std::max(density, tissue_.density))) {
        return;
    }
    const bool learn = sums.learn && area > 0;

    Lanes seen = Lanes::Zero();
    for (const Place& place : site.places) {
        const Mixture mixture = mixtureAt(place, site.rivals);
        const float weight = 1 / mixture.total(place.link);
        // That a transcript lies here, and given that, which gene it is.
        const Lanes ofPlace = mixture.slope(anyGene) * (1 / mixture.total(anyGene));
        const Lanes ofGene = mixture.slope(place.link) * weight - ofPlace;
        pull(place, onGenes * ofGene + onDensity * ofPlace,
             onGenes * ofGene.square() + onDensity * ofPlace.square());
        seen += mixture.body * place.link * weight;
        if (learn) {
            tally(sums.seen, place, mixture, weight);
        }
    }

    const Lanes slope = atSite.slope(anyGene);
    pull(site.place, -onDensity * area * slope,
         (0.3F * onDensity * area / density) * slope.square());
    for (int k = 0; k < rivalCount; ++k) {
        cells[k]->seen += seen[k];
        cells[k]->expected += area * atSite.body[k];
        cells[k]->area += area * atSite.share[k];
    }
    if (learn) {
        tally(sums.expected, site.place, atSite, area);
        if (const double count = site.places.size(); atSite.share.maxCoeff() > 0.7F) {
            sums.excessVariance += std::pow(count - area * density, 2) - count;
            sums.squaredMeans += std::pow(area * density, 2);
        }
    }
}

void CellFit::refit(bool learn) {
    Sums sums{.learn = learn, .cells = std::vector<CellSums>(cells_.size())};
    for (std::size_t index = 0; index < transcriptsAt_.size(); ++index) {
        job_->throwIfCancelled();
        if (lattice_.isObserved(index) || !transcriptsAt_[index].empty()) {
            observe(site(index), sums);
        }
    }

    std::vector<float> densities;
    std::vector<float> counts;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        Cell& cell = cells_[index];
        const CellSums& sum = sums.cells[index];
        shapes_[index].observe(sum.slope, sum.curvature);
        cell.area = sum.area;
        if (cell.density > 0) {
            const float relative =
                (sum.seen + usualDensityCount) /
                (sum.expected * tissue_.density / cell.density + usualDensityCount);
            cell.density = tissue_.density * std::pow(relative, tissue_.reliance.density);
        }
        if (index < patch_->nuclei.size() && sum.seen > 1) {
            densities.push_back(cell.density);
            counts.push_back(sum.seen);
        }
    }
    if (learn && !counts.empty()) {
        tissue_.density = median(densities);
        tissue_.usualCount = median(counts);
        tissue_.patchiness = static_cast<float>(sums.excessVariance / sums.squaredMeans);
        tissue_.shapes = learnShapePrior(shapes_, tissue_.shapes);
        learnRates(tissue_, sums.seen, sums.expected);
    }
    for (CellShape& shape : shapes_) {
        shape.update(tissue_.shapes);
    }
}

} // namespace juxta
