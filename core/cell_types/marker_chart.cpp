#include "core/cell_types/marker_chart.h"

#include "core/charts/dot_plot.h"

#include <format>

namespace juxta {
namespace {

/// A gene that marks several types is shown once, and the later types take their next.
std::vector<std::uint32_t> genesToShow(const Contrasts& contrasts) {
    constexpr std::size_t usualColumns = 40;
    const std::size_t each =
        std::clamp<std::size_t>(usualColumns / std::max<std::size_t>(contrasts.size(), 1), 2, 5);
    std::vector<std::uint32_t> genes;
    for (const std::vector<GeneContrast>& group : contrasts) {
        const std::size_t end = genes.size() + each;
        for (const std::uint32_t gene : markersOf(group, 2 * each)) {
            if (genes.size() < end && std::ranges::find(genes, gene) == genes.end()) {
                genes.push_back(gene);
            }
        }
    }
    return genes;
}

} // namespace

Chart markerChart(const Expression& expression, const Labels& types,
                  std::span<const Colour> colours, const Contrasts& contrasts,
                  const ChartTheme& theme) {
    const std::vector<std::uint32_t> genes = genesToShow(contrasts);
    const bool scaled = expression.kind == ValueKind::Scaled;
    DotPlot plot{.title = "Marker genes",
                 .rows = types.names,
                 .columns = take(expression.genes, genes),
                 .rowColours = {colours.begin(), colours.end()},
                 .sizeTitle = scaled ? "Cells above zero (%)" : "Cells expressing (%)",
                 .colourTitle = scaled ? "Mean scaled value" : "Mean log expression",
                 .note = genes.empty()
                             ? "No gene is raised in one type over the others."
                             : "For each type in turn, the genes that best tell its cells from "
                               "all others, by AUROC."};
    for (std::size_t row = 0; row < contrasts.size(); ++row) {
        for (std::size_t column = 0; column < genes.size(); ++column) {
            const GeneContrast& contrast = contrasts[row][genes[column]];
            plot.dots.push_back(
                {.row = row,
                 .column = column,
                 .size = 100 * contrast.share,
                 .colour = contrast.mean,
                 .tip = std::format("{} in {}\n{:.0f}% of cells, against {:.0f}% of the others\n"
                                    "Mean {:.2f}, against {:.2f}\nAUROC {:.2f}",
                                    plot.columns[column], plot.rows[row], 100 * contrast.share,
                                    100 * contrast.otherShare, contrast.mean, contrast.otherMean,
                                    contrast.auroc),
                 .item = genes[column]});
        }
    }
    return dotChart(plot, theme);
}

} // namespace juxta
