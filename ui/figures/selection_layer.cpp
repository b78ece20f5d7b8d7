#include "core/base/text.h"
#include "core/spatial/neighbourhood.h"
#include "ui/figures/colouring.h"
#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QObject>
#include <numbers>

namespace juxta::ui {
namespace {

/// A rim in the background colour parts each marker from what lies beneath.
void addMarkers(Drawing& drawing, const LayerContext& context, std::span<const std::uint32_t> cells,
                Symbol symbol, const QColor& colour, double size) {
    for (const auto& [grown, fill] :
         {std::pair(1.25, context.theme.background), std::pair(1.0, colour)}) {
        const double factor = size * grown;
        drawing.shapes.emplace_back(
            Markers{.symbol = symbol,
                    .diameter = context.state.cellDiameter * factor,
                    .smallestPixels = 6 * factor,
                    .largestPixels = 14 * factor,
                    .positions = take(context.state.dataset->cells.positions, cells),
                    .colours = std::vector(cells.size(), fill.rgb())});
    }
}

void addCircle(Drawing& drawing, Point centre, double radius, const QColor& colour) {
    constexpr int vertices = 128;
    std::vector<Point> ring;
    ring.reserve(vertices);
    for (int vertex = 0; vertex < vertices; ++vertex) {
        ring.push_back(centre + direction(2 * std::numbers::pi * vertex / vertices) * radius);
    }
    for (const Paths::Style style : {Paths::Style::Filled, Paths::Style::Closed}) {
        Paths path{.style = style, .widthPixels = 1.6};
        path.add(ring, withAlpha(colour, style == Paths::Style::Filled ? 0.1 : 1).rgba());
        drawing.shapes.emplace_back(std::move(path));
    }
}

void addNeighbourhood(Drawing& drawing, const LayerContext& context, std::uint32_t cell) {
    const Cells& cells = context.state.dataset->cells;
    Legend legend = {LegendRow::title(QObject::tr("Neighbourhood")),
                     LegendRow::entry(QObject::tr("Cell %1").arg(qs(cells.ids[cell])), Symbol::Disc,
                                      figure2::query)};
    if (const auto& graph = context.state.graph) {
        const Neighbourhood around = neighbourhoodOf(cell, cells, *graph);
        if (around.intermediateRadius > 0) {
            addCircle(drawing, cells.positions[cell], around.intermediateRadius,
                      figure2::intermediate);
        }
        addCircle(drawing, cells.positions[cell], around.proximalRadius, figure2::proximal);
        Paths spokes{.widthPixels = 1.6};
        for (const std::uint32_t other : around.proximal) {
            spokes.add(cells.positions[cell], cells.positions[other], figure2::proximal.rgb());
        }
        drawing.shapes.emplace_back(std::move(spokes));
        addMarkers(drawing, context, around.intermediate, Symbol::Diamond, figure2::intermediate,
                   1.25);
        addMarkers(drawing, context, around.proximal, Symbol::Disc, figure2::proximal, 1.1);
        legend.push_back(
            LegendRow::entry(QObject::tr("Proximal, Kp (%1)").arg(around.proximal.size()),
                             Symbol::Disc, figure2::proximal));
        if (graph->reach > 0) {
            legend.push_back(LegendRow::entry(
                QObject::tr("Intermediate, Kir (%1)").arg(around.intermediate.size()),
                Symbol::Diamond, figure2::intermediate));
        }
    }
    addMarkers(drawing, context, std::array{cell}, Symbol::Disc, figure2::query, 1.3);
    drawing.legends.push_back(legend);
}

/// In the colours that the veil has dimmed.
void addGroup(Drawing& drawing, const LayerContext& context, const CellGroup& group) {
    const TissueState& state = context.state;
    drawing.shapes.emplace_back(
        Markers{.diameter = 1.15 * state.cellDiameter,
                .smallestPixels = 3,
                .largestPixels = 16,
                .positions = take(state.dataset->cells.positions, group.cells),
                .colours = take(colourCells(state, context.theme).colours, group.cells)});
    drawing.legends.push_back(
        {LegendRow::title(qs(group.name)),
         LegendRow::note(QObject::tr("%1 selected").arg(qs(counted(group.cells.size(), "cell"))))});
}

} // namespace

Paths veil(const LayerContext& context, double opacity) {
    const Box& bounds = context.state.bounds;
    const auto [low, high] = bounds.grown(bounds.size().x + bounds.size().y);
    Paths sheet{.style = Paths::Style::Filled, .isVeil = true};
    sheet.add(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}},
              withAlpha(context.theme.background, opacity).rgba());
    return sheet;
}

Drawing drawSelection(const LayerContext& context) {
    const TissueState& state = context.state;
    Drawing drawing{.shapes = {veil(context, state.selection.transcript ? 0.5 : 0.66)}};

    if (state.selection.group) {
        addGroup(drawing, context, *state.selection.group);
    }
    if (state.selection.cell) {
        addNeighbourhood(drawing, context, *state.selection.cell);
    }
    if (state.selection.transcript) {
        addSelectedTranscript(drawing, context, *state.selection.transcript);
    }
    if (const auto edge = state.selection.edge) {
        Paths line{.widthPixels = 3};
        line.add(state.dataset->cells.positions[edge->first],
                 state.dataset->cells.positions[edge->second], context.theme.text.rgb());
        drawing.shapes.emplace_back(std::move(line));
        addMarkers(drawing, context, std::array{edge->first, edge->second}, Symbol::Disc,
                   context.theme.text, state.selection.cell ? 0.5 : 1.2);
        drawing.legends.push_back(
            {LegendRow::entry(QObject::tr("Selected pair"), Symbol::Line, context.theme.text)});
    }
    return drawing;
}

} // namespace juxta::ui
