#include "core/segmentation/fragments.h"

#include "core/spatial/point_index.h"

#include <utility>

namespace juxta {
namespace {

constexpr float leastPromise = 0.3F;
// In log likelihood, beside Reliance::fragmentCost.
constexpr float leastGain = 6;
constexpr float leastGainPerUsualCount = 0.03F;

/// How much of each transcript a usual cell in its place would take from the present ones.
std::vector<float> unexplainedShares(const CellFit& fit) {
    const float density = fit.tissue().density;
    std::vector<float> shares(fit.patch().size());
    fit.forEachOccupiedSite([&](const CellFit::Site& site) {
        for (std::size_t i = 0; i < site.places.size(); ++i) {
            const Place& place = site.places[i];
            if (fit.patch().nucleusDistance[site.transcripts[i]] > 0) {
                const float held = (fit.mixtureAt(place, site.rivals).body * place.link).sum();
                shares[site.transcripts[i]] = density / (density + held);
            }
        }
    });
    return shares;
}

/// The density of unexplained transcripts around each site, in usual densities, and less near the
/// centre of a cell.
std::vector<float> promiseOfSites(const CellFit& fit, const std::vector<float>& unexplained) {
    const Lattice& lattice = fit.lattice();
    const double usual = fit.tissue().density * lattice.step() * lattice.step();
    std::vector<float> promise(lattice.sites().size());
    fit.forEachOccupiedSite([&](const CellFit::Site& site) {
        for (const std::uint32_t transcript : site.transcripts) {
            promise[site.index] += static_cast<float>(unexplained[transcript] / usual);
        }
    });
    promise = lattice.smoothed(promise, 6);

    std::vector<Point> centres;
    for (const CellFit::Cell& cell : fit.cells()) {
        if (cell.density > 0) {
            centres.push_back(cell.centre);
        }
    }
    const PointIndex index(centres);
    const double clearance = std::pow(0.75 * fit.patch().nuclei.usualSpacing, 2);
    for (std::size_t site = 0; site < promise.size(); ++site) {
        std::array<Neighbour, 1> buffer;
        if (promise[site] > leastPromise) {
            promise[site] *= static_cast<float>(std::min(
                1.0, index.nearest(lattice.sites()[site], buffer)[0].squaredDistance / clearance));
        }
    }
    return promise;
}

/// The log likelihood that the rival in this lane adds at a site, less its cost per transcript.
float gainAt(const CellFit& fit, const CellFit::Site& site, const Mixture& atSite, int lane) {
    const Lanes anyGene = Lanes::Ones();
    const Reliance& reliance = fit.tissue().reliance;
    Rivals others = site.rivals;
    others.density[lane] = 0;

    if (atSite.share[lane] + atSite.drift[lane] / atSite.total(anyGene) < 0.002F) {
        return 0;
    }
    const double area =
        fit.lattice().isObserved(site.index) ? std::pow(fit.lattice().step(), 2) : 0;
    auto gain = static_cast<float>(
        reliance.density * area *
        (fit.mixtureAt(site.place, others).total(anyGene) - atSite.total(anyGene)));
    for (const Place& place : site.places) {
        const Mixture with = fit.mixtureAt(place, site.rivals);
        const Mixture without = fit.mixtureAt(place, others);
        const float total = with.total(place.link);
        gain += std::log(total / without.total(place.link)) -
                (1 - reliance.density) * std::log(with.total(anyGene) / without.total(anyGene)) -
                reliance.fragmentCost * with.body[lane] * place.link[lane] / total;
    }
    return gain;
}

} // namespace

std::vector<std::int32_t> proposeFragments(CellFit& fit) {
    const Lattice& lattice = fit.lattice();
    const std::vector<float> unexplained = unexplainedShares(fit);
    const std::vector<float> promise = promiseOfSites(fit, unexplained);
    const auto isPeak = [&](std::int32_t site, int steps) {
        return std::ranges::all_of(lattice.around(site, steps), [&](std::int32_t other) {
            return std::pair(promise[other], other) <= std::pair(promise[site], site);
        });
    };
    std::vector<std::int32_t> members = fit.members();
    for (std::int32_t site = 0; site < std::ssize(promise); ++site) {
        if (promise[site] <= leastPromise || !isPeak(site, 1) || !isPeak(site, 4)) {
            continue;
        }
        for (const std::int32_t near : lattice.around(site, 3)) {
            for (const std::uint32_t transcript : fit.site(near).transcripts) {
                if (unexplained[transcript] > 0.2F) {
                    members[transcript] = static_cast<std::int32_t>(fit.cells().size());
                }
            }
        }
        fit.addFragment(lattice.sites()[site]);
    }
    return members;
}

void pruneFragments(CellFit& fit, bool spareTwins) {
    const std::vector<CellFit::Cell>& cells = fit.cells();
    const std::size_t first = fit.patch().nuclei.size();
    std::vector<float> gains(cells.size(),
                             -(leastGain + leastGainPerUsualCount * fit.tissue().usualCount));
    std::vector<Point> moments(cells.size());
    std::vector<double> areas(cells.size(), 1e-9);
    for (std::size_t index = 0; index < fit.lattice().sites().size(); ++index) {
        const CellFit::Site site = fit.site(index);
        for (int lane = 0; lane < rivalCount; ++lane) {
            if (std::cmp_greater_equal(site.cells[lane], first) && site.rivals.density[lane] > 0) {
                const std::int32_t cell = site.cells[lane];
                const Mixture mixture = fit.mixtureAt(site.place, site.rivals);
                gains[cell] += gainAt(fit, site, mixture, lane);
                moments[cell] =
                    moments[cell] +
                    (fit.lattice().sites()[index] - cells[cell].centre) * mixture.share[lane];
                areas[cell] += mixture.share[lane];
            }
        }
    }
    // One that lies around a nucleus is only taking that cell's cytoplasm.
    const PointIndex nuclei(fit.patch().nuclei.spots.centres);
    std::vector<std::size_t> weak;
    for (std::size_t cell = first; cell < cells.size(); ++cell) {
        const Point middle = cells[cell].centre + moments[cell] * (1 / areas[cell]);
        if (!nuclei.within(middle, 0.35 * fit.patch().nuclei.usualSpacing).empty()) {
            fit.removeFragment(cell);
        } else if (cells[cell].density > 0 && gains[cell] < 0) {
            weak.push_back(cell);
        }
    }
    for (const std::size_t cell : weak) {
        const auto isWeakerTwin = [&](std::size_t other) {
            return gains[other] < gains[cell] && distance(cells[other].centre, cells[cell].centre) <
                                                     0.9 * fit.patch().nuclei.usualSpacing;
        };
        if (!spareTwins || std::ranges::none_of(weak, isWeakerTwin)) {
            fit.removeFragment(cell);
        }
    }
}

} // namespace juxta
