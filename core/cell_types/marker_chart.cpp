#include "core/cell_types/marker_chart.h"

#include "core/charts/dot_plot.h"

#include <format>

namespace juxta {
namespace {

struct Marker {
    std::uint32_t gene = 0;
    std::size_t type = 0;
};

/// A gene that marks several types is shown once, and the later types take their next.
std::vector<Marker> markersToShow(const Contrasts& contrasts) {
    constexpr std::size_t usualRows = 32;
    const std::size_t each =
        std::clamp<std::size_t>(usualRows / std::max<std::size_t>(contrasts.size(), 1), 2, 5);
    std::vector<Marker> markers;
    for (std::size_t type = 0; type < contrasts.size(); ++type) {
        const std::size_t end = markers.size() + each;
        for (const std::uint32_t gene : markersOf(contrasts[type], 2 * each)) {
            if (markers.size() < end &&
                std::ranges::find(markers, gene, &Marker::gene) == markers.end()) {
                markers.push_back({.gene = gene, .type = type});
            }
        }
    }
    return markers;
}

} // namespace

Chart markerChart(const Expression& expression, const Labels& types,
                  std::span<const Colour> colours, const Contrasts& contrasts,
                  const ChartTheme& theme) {
    const std::vector<Marker> markers = markersToShow(contrasts);
    const bool scaled = expression.kind == ValueKind::Scaled;
    DotPlot plot{.title = "Marker genes",
                 .columns = types.names,
                 .sizeTitle = scaled ? "Cells above zero (%)" : "Cells expressing (%)",
                 .colourTitle = scaled ? "Mean scaled value" : "Mean log expression",
                 .note = markers.empty()
                             ? "No gene is raised in one type over the others."
                             : "For each type in turn, the genes that best tell its cells from "
                               "all others, by AUROC."};
    for (const auto [gene, type] : markers) {
        const std::size_t row = plot.rows.size();
        plot.rows.push_back(expression.genes[gene]);
        if (!colours.empty()) {
            plot.rowColours.push_back(colours[type]);
        }
        for (std::size_t column = 0; column < contrasts.size(); ++column) {
            const GeneContrast& contrast = contrasts[column][gene];
            plot.dots.push_back(
                {.row = row,
                 .column = column,
                 .size = 100 * contrast.share,
                 .colour = contrast.mean,
                 .tip = std::format("{} in {}\n{:.0f}% of cells, against {:.0f}% of the others\n"
                                    "Mean {:.2f}, against {:.2f}\nAUROC {:.2f}",
                                    plot.rows[row], plot.columns[column], 100 * contrast.share,
                                    100 * contrast.otherShare, contrast.mean, contrast.otherMean,
                                    contrast.auroc),
                 .item = gene});
        }
    }
    return dotChart(plot, theme);
}

} // namespace juxta
