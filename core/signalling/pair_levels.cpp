#include "core/signalling/pair_levels.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"

#include <format>

namespace juxta {
namespace {

/// A single molecule in an almost empty cell must not count as a high level.
constexpr double leastDepth = 0.25;

/// What brings each cell to the median total.
std::vector<float> depthFactors(const Expression& expression, const Job& job) {
    std::vector<float> factors(expression.cells.size());
    parallelFor(factors.size(), 2048, job, [&](std::size_t cell) {
        for (const auto& entry : expression.cells[cell]) {
            factors[cell] += linearValue(entry.value, expression.kind);
        }
    });
    std::vector<float> filled = factors;
    std::erase(filled, 0);
    const double usual = median(std::move(filled));
    for (float& total : factors) {
        total =
            total > 0 ? static_cast<float>(usual / std::max<double>(total, leastDepth * usual)) : 0;
    }
    return factors;
}

/// A complex has the level of its scarcest subunit.
SparseRows partnerLevels(const Expression& expression, const IndexRows& subunits, const Job& job) {
    const std::vector<float> factors = depthFactors(expression, job);
    const IndexRows startingWith = IndexRows::gather(expression.genes.size(), [&](const auto& add) {
        for (std::uint32_t partner = 0; partner < subunits.size(); ++partner) {
            add(subunits[partner].front(), partner);
        }
    });
    return rowsInParallel(
        factors.size(), job, [&](std::size_t begin, std::size_t end, SparseRows& rows) {
            std::vector<float> values(expression.genes.size());
            for (std::size_t cell = begin; cell < end; ++cell) {
                for (const auto [gene, value] : expression.cells[cell]) {
                    values[gene] = value;
                }
                for (const auto& entry : expression.cells[cell]) {
                    for (const std::uint32_t partner : startingWith[entry.gene]) {
                        const float least = values[std::ranges::min(
                            subunits[partner], {}, [&](auto gene) { return values[gene]; })];
                        if (least > 0) {
                            rows.values.push_back(
                                {.gene = partner,
                                 .value = factors[cell] * linearValue(least, expression.kind)});
                        }
                    }
                }
                std::ranges::sort(std::span(rows.values).subspan(rows.offsets.back()), {},
                                  &Expression::Entry::gene);
                rows.endRow();
                for (const auto& entry : expression.cells[cell]) {
                    values[entry.gene] = 0;
                }
            }
        });
}

std::string obstacleOf(const Expression& expression, const PanelPairs& panel, bool builtIn) {
    if (expression.kind == ValueKind::Scaled) {
        return "These values are scaled, with some below zero, so they cannot say whether a cell "
               "expresses a ligand or a receptor. Open the counts instead; in an AnnData file they "
               "may be the layer \"raw\", under the import settings.";
    }
    if (panel.pairs.empty()) {
        return std::format("None of the {} {} has both its ligand and its receptor among the {} "
                           "measured here, so no signal can be named. {}",
                           counted(panel.listed, "pair"),
                           builtIn ? "of the built-in list" : "of the chosen list",
                           counted(expression.genes.size(), "gene"),
                           builtIn ? "A longer list, such as CellTalkDB, may have some."
                                   : "Check that both use the same gene symbols.");
    }
    return {};
}

} // namespace

float PairLevels::of(std::uint32_t cell, std::uint32_t partner) const {
    const auto row = cells[cell];
    const auto found = std::ranges::lower_bound(row, partner, {}, &Expression::Entry::gene);
    return found != row.end() && found->gene == partner ? found->value : 0;
}

PairLevels measurePairs(const Expression& expression, const std::filesystem::path& file,
                        const Job& job) {
    LigandReceptorTable known = knownPairs(file, job);
    job.report("Measuring ligands and receptors");
    PairLevels levels{.panel = pairsInPanel(expression, known.pairs),
                      .notices = std::move(known.notices)};
    levels.obstacle = obstacleOf(expression, levels.panel, file.empty());
    if (levels.obstacle.empty()) {
        levels.cells = partnerLevels(expression, levels.panel.subunits, job);
    } else {
        levels.cells.offsets.resize(expression.cells.size() + 1);
    }
    return levels;
}

std::vector<Evidence> evidenceOn(const PairLevels& levels, Edge edge) {
    std::vector<Evidence> found;
    if (edge.second >= levels.cells.size()) {
        return found; // Cells without expression
    }
    for (const Contact contact : bothWays(edge)) {
        forEachEvidence(levels, contact,
                        [&](const Evidence& evidence) { found.push_back(evidence); });
    }
    std::ranges::stable_sort(found, std::greater(), &Evidence::strength);
    return found;
}

} // namespace juxta
