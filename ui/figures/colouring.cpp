#include "ui/figures/colouring.h"

#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {
namespace {

QColor unlabelledColour(const Theme& theme) {
    return mix(theme.muted, theme.background, 0.4);
}

CellColouring byLabel(const Labels& labels, std::span<const Colour> colours, std::size_t cells,
                      const QString& title, const Theme& theme) {
    if (labels.empty()) {
        return {.colours = std::vector(
                    cells, QColor(0x7b62b3).rgb())}; // The purple of the paper's Figure 2A
    }
    CellColouring result{.legend = {LegendRow::title(title)}};
    for (const std::int32_t code : labels.codes) {
        result.colours.push_back(
            (code == noLabel ? unlabelledColour(theme) : QColor(colours[code])).rgb());
    }
    for (std::size_t code = 0; code < labels.names.size(); ++code) {
        result.legend.push_back(
            LegendRow::entry(qs(labels.names[code]), Symbol::Disc, colours[code]));
    }
    if (const auto missing = std::ranges::find(labels.codes, noLabel);
        missing != labels.codes.end()) {
        result.legend.push_back(LegendRow::entry(QObject::tr("No label"), Symbol::Disc,
                                                 result.colours[missing - labels.codes.begin()]));
    }
    return result;
}

/// The ramp ends at percentiles, so that one outlier does not hide the rest.
CellColouring byGene(const Expression& expression, std::uint32_t gene, const Theme& theme) {
    const std::vector<float> values = expression.valuesOf(gene);
    std::vector<float> filled = values;
    std::erase(filled, 0);
    const float low = expression.kind == ValueKind::Scaled ? quantile(values, 0.01) : 0;
    const float high = std::max(quantile(filled, 0.99), low + 1e-6F);
    CellColouring result;
    for (const float value : values) {
        result.colours.push_back(theme.ramp((value - low) / (high - low)).rgb());
    }
    result.legend = {LegendRow::title(QStringLiteral("%1 (%2)").arg(qs(expression.genes[gene]),
                                                                    qs(describe(expression.kind)))),
                     LegendRow::ramp((low < 0 ? "≤ " : "") + rounded(low), "≥ " + rounded(high),
                                     std::bind_front(&Theme::ramp, theme))};
    return result;
}

/// By id, so that a cell keeps its colour from one segmentation to the next.
QRgb colourOfId(const std::string& id) {
    return categoryColour(std::hash<std::string>()(id) % 14).rgb();
}

} // namespace

CellColouring colourCells(const TissueState& state, const Theme& theme) {
    const Cells& cells = state.dataset->cells;
    if (state.colourBy == ColourBy::Gene && cells.size() > 0 &&
        !state.dataset->expression.genes.empty()) {
        return byGene(state.dataset->expression, state.gene, theme);
    }
    if (state.colourBy == ColourBy::Cell) {
        CellColouring result;
        for (const std::string& id : cells.ids) {
            result.colours.push_back(colourOfId(id));
        }
        return result;
    }
    if (state.colourBy == ColourBy::Domain && state.domains) {
        return byLabel(*state.domains, paletteColours(state.domains->names.size()), cells.size(),
                       QObject::tr("Spatial domain"), theme);
    }
    return state.colourBy == ColourBy::Sample
               ? byLabel(cells.samples, paletteColours(cells.samples.names.size()), cells.size(),
                         QObject::tr("Sample"), theme)
               : byLabel(cells.types, state.typeColours, cells.size(), QObject::tr("Cell type"),
                         theme);
}

CellColouring colourCandidates(const TissueState& state, const Theme& theme) {
    const bool other = state.showing == Showing::Other;
    const std::vector<std::string>& ids = state.segmentation->candidateIds;
    const std::size_t count = other ? state.comparison->other->cellCount : ids.size();
    const std::size_t shared = other ? state.comparison->nucleusCount : count;
    CellColouring result{.colours = std::vector(count, unlabelledColour(theme).rgb())};
    if (state.colourBy == ColourBy::Cell || state.colourBy == ColourBy::Confidence) {
        for (std::size_t cell = 0; cell < count; ++cell) {
            result.colours[cell] = colourOfId(cell < shared ? ids[cell] : std::to_string(cell));
        }
    } else if (state.colourBy != ColourBy::Gene) { // Counts are known for our cells only
        const CellColouring ours = colourCells(state, theme);
        result.legend = ours.legend;
        for (std::size_t cell = 0; cell < std::min(shared, count); ++cell) {
            if (const std::int32_t row = state.scores->rowOfCandidate[cell]; row != noLabel) {
                result.colours[cell] = ours.colours[row];
            }
        }
    }
    return result;
}

} // namespace juxta::ui
