#include "ui/figures/colouring.h"
#include "ui/figures/layers.h"

#include <QObject>

namespace juxta::ui {
namespace {

/// Each outline in `adjust` of its cell's colour.
template <typename Adjust>
Drawing colouredOutlines(const LayerContext& context, Paths::Style style, const Adjust& adjust) {
    const Dataset& dataset = *context.state.dataset;
    const CellColouring colouring = colourCells(context.state, context.theme);
    const auto cellOf = matchNames(dataset.cellOutlines.owners.names, dataset.cells.ids);
    Paths paths{.style = style, .points = dataset.cellOutlines.rings};
    for (const std::int32_t owner : dataset.cellOutlines.owners.codes) {
        paths.colours.push_back(adjust(cellOf[owner] == noLabel
                                           ? context.theme.faint
                                           : QColor(colouring.colours[cellOf[owner]]))
                                    .rgba());
    }
    return {.shapes = {std::move(paths)}, .legends = {colouring.legend}};
}

} // namespace

Drawing drawCellBodies(const LayerContext& context) {
    const bool overImage = allLayers()[static_cast<int>(Layer::Image)].shown(context.state);
    return colouredOutlines(context, Paths::Style::Filled, [&](const QColor& colour) {
        return withAlpha(colour, overImage ? 0.4 : 1);
    });
}

Drawing drawCellOutlines(const LayerContext& context) {
    Drawing drawing = colouredOutlines(context, Paths::Style::Closed, [&](const QColor& colour) {
        return mix(colour, context.theme.text, 0.25);
    });
    if (context.state.colourBy == ColourBy::Confidence) {
        std::ranges::fill(std::get<Paths>(drawing.shapes.front()).colours,
                          context.theme.muted.rgb());
        drawing.legends.clear();
    }
    return drawing;
}

Drawing drawNuclei(const LayerContext& context) {
    const Outlines& nuclei = context.state.dataset->nuclei;
    const QColor colour = withAlpha(context.theme.text, 0.55);
    return {.shapes = {Paths{.style = Paths::Style::Closed,
                             .points = nuclei.rings,
                             .colours = std::vector(nuclei.size(), colour.rgba())}},
            .legends = {{LegendRow::entry(QObject::tr("Nucleus"), Symbol::Ring, colour)}}};
}

Drawing drawCellCentres(const LayerContext& context) {
    CellColouring colouring = colourCells(context.state, context.theme);
    return {.shapes = {Markers{.diameter = context.state.cellDiameter,
                               .smallestPixels = 2,
                               .largestPixels = 14,
                               .positions = context.state.dataset->cells.positions,
                               .colours = std::move(colouring.colours)}},
            .legends = {colouring.legend}};
}

} // namespace juxta::ui
