#include "core/signalling/co_occurrence.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/spatial/point_index.h"

namespace juxta {
namespace {

constexpr std::size_t bands = 12;
constexpr std::size_t mostCentres = 2000;

/// One sample's cells that have a type.
struct Section {
    std::vector<std::uint32_t> cells;
    std::vector<double> shares; ///< Of each type
    PointIndex index;
};

Section sectionOf(const Cells& cells, std::span<const std::uint32_t> members) {
    std::vector<std::uint32_t> typed(members.begin(), members.end());
    std::erase_if(typed, [&](std::uint32_t cell) { return cells.types.codes[cell] == noLabel; });
    std::vector<double> shares(cells.types.names.size());
    for (const std::uint32_t cell : typed) {
        shares[cells.types.codes[cell]] += 1.0 / typed.size();
    }
    return {.cells = typed,
            .shares = std::move(shares),
            .index = PointIndex(take(cells.positions, typed))};
}

Matrix ratiosAround(std::span<const std::uint32_t> centres, const Cells& cells,
                    std::span<const Section> sections, double width) {
    Matrix seen(cells.types.names.size(), bands);
    Matrix bySection(sections.size(), bands);
    for (const std::uint32_t centre : centres) {
        const std::size_t sample = cells.samples.empty() ? 0 : cells.samples.codes[centre];
        const Section& section = sections[sample];
        for (const std::uint32_t found :
             section.index.within(cells.positions[centre], width * bands)) {
            const std::uint32_t cell = section.cells[found];
            const auto band = static_cast<std::size_t>(
                distance(cells.positions[centre], cells.positions[cell]) / width);
            if (cell != centre && band < bands) {
                ++seen[cells.types.codes[cell]][band];
                ++bySection[sample][band];
            }
        }
    }
    for (std::size_t type = 0; type < seen.rows; ++type) {
        for (std::size_t band = 0; band < bands; ++band) {
            double expected = 0;
            for (std::size_t sample = 0; sample < sections.size(); ++sample) {
                expected += bySection[sample][band] * sections[sample].shares[type];
            }
            seen[type][band] = expected > 0 ? static_cast<float>(seen[type][band] / expected) : NAN;
        }
    }
    return seen;
}

} // namespace

CoOccurrence coOccurrence(const Cells& cells, double spacing, const RunOptions& run,
                          const Job& job) {
    job.report("Measuring co-occurrence");
    // Wide enough for the first to hold the cells that touch, and then rounded to two digits.
    const double unit = std::pow(10, std::floor(std::log10(1.4 * spacing)) - 1);
    const double width = unit * std::ceil(1.4 * spacing / unit);
    CoOccurrence result{.ratios = std::vector<Matrix>(cells.types.names.size())};
    for (std::size_t band = 0; band <= bands; ++band) {
        result.limits.push_back(width * band);
    }
    const IndexRows bySample = cells.bySample();
    std::vector<Section> sections;
    sections.reserve(bySample.size());
    for (std::size_t sample = 0; sample < bySample.size(); ++sample) {
        job.throwIfCancelled();
        sections.push_back(sectionOf(cells, bySample[sample]));
    }
    const IndexRows byType = groupByLabel(cells.types.codes, cells.types.names.size());
    parallelFor(byType.size(), 1, job, [&](std::size_t type) {
        const auto centres = Random(run.seed).pick(
            std::vector(byType[type].begin(), byType[type].end()), mostCentres);
        result.ratios[type] = ratiosAround(centres, cells, sections, width);
    });
    return result;
}

} // namespace juxta
