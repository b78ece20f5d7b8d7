#include "ui/figures/colouring.h"
#include "ui/figures/layers.h"

#include <QObject>

namespace juxta::ui {
namespace {

/// Calls `visit(ring, colour, isFragment)` for the segmentation that is shown, and returns the
/// legend of the colours.
template <typename Visit>
Legend visitOutlines(const LayerContext& context, const Visit& visit) {
    const TissueState& state = context.state;
    if (state.showing == Showing::Other) {
        const CellColouring colouring = colourCandidates(state, context.theme);
        const Ragged<Point>& rings = state.comparison->other->rings;
        for (std::int32_t cell = 0; cell < std::ssize(rings); ++cell) {
            if (!rings[cell].empty() && colouring.colours[cell] != hiddenColour) {
                visit(rings[cell], QColor(colouring.colours[cell]),
                      cell >= state.comparison->nucleusCount);
            }
        }
        return colouring.legend;
    }
    const Outlines& outlines = state.dataset->cellOutlines;
    const CellColouring colouring = colourCells(state, context.theme);
    const auto cellOf = matchNames(outlines.owners.names, state.dataset->cells.ids);
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        const std::int32_t cell = cellOf[outlines.owners.codes[ring]];
        if (cell == noLabel || colouring.colours[cell] != hiddenColour) {
            visit(outlines.rings[ring],
                  cell == noLabel ? context.theme.faint : QColor(colouring.colours[cell]),
                  isFragment(outlines.owners[ring]));
        }
    }
    return colouring.legend;
}

/// OpenGL has no dashed lines, so each dash is a path. Their number is the same for every cell.
void addDashes(Paths& dashes, std::span<const Point> ring, QRgb colour) {
    constexpr int pieces = 28;
    const auto corner = [&](std::size_t index) { return ring[index % ring.size()]; };
    double perimeter = 0;
    for (std::size_t side = 0; side < ring.size(); ++side) {
        perimeter += distance(corner(side), corner(side + 1));
    }
    if (perimeter <= 0) {
        return;
    }
    std::size_t side = 0;
    double passed = 0; // Up to the start of `side`
    std::vector<Point> piece = {ring.front()};
    for (int number = 1; number < pieces; ++number) {
        const double end = perimeter * number / pieces;
        while (passed + distance(corner(side), corner(side + 1)) < end) {
            passed += distance(corner(side), corner(side + 1));
            piece.push_back(corner(++side));
        }
        const double share = (end - passed) / distance(corner(side), corner(side + 1));
        piece.push_back(corner(side) + (corner(side + 1) - corner(side)) * share);
        if (number % 2 == 1) {
            dashes.add(piece, colour);
        }
        piece.erase(piece.begin(), piece.end() - 1);
    }
}

Drawing withFragments(Paths paths, Paths dashes, Legend legend, const Theme& theme) {
    Drawing drawing{.legends = {std::move(legend)}};
    if (!dashes.colours.empty()) {
        drawing.legends.push_back({LegendRow::entry(QObject::tr("Fragment: no nucleus"),
                                                    Symbol::DashedRing, theme.text)});
    }
    drawing.shapes.emplace_back(std::move(paths));
    drawing.shapes.emplace_back(std::move(dashes));
    return drawing;
}

} // namespace

Drawing drawCellBodies(const LayerContext& context) {
    const bool overImage = infoOf(Layer::Image).shown(context.state);
    Paths bodies{.style = Paths::Style::Filled};
    Paths dashes;
    Legend legend = visitOutlines(
        context, [&](std::span<const Point> ring, const QColor& colour, bool fragment) {
            bodies.add(ring, withAlpha(colour, overImage ? 0.4 : 1).rgba());
            if (fragment) {
                addDashes(dashes, ring, context.theme.text.rgb());
            }
        });
    return withFragments(std::move(bodies), std::move(dashes), std::move(legend), context.theme);
}

Drawing drawCellOutlines(const LayerContext& context) {
    const TissueState& state = context.state;
    const Theme& theme = context.theme;
    // Where the transcripts' colours mean something else, the outlines have none.
    const bool plain = state.showing == Showing::Moved ||
                       (state.showing == Showing::Ours && state.colourBy == ColourBy::Confidence);
    const QColor quiet = mix(theme.muted, theme.background, 0.3);
    Paths lines{.style = Paths::Style::Closed};
    Paths dashes{.widthPixels = 1.6};
    const Legend legend = visitOutlines(
        context, [&](std::span<const Point> ring, const QColor& colour, bool fragment) {
            if (fragment) {
                addDashes(dashes, ring, (plain ? theme.muted : mix(colour, theme.text, 0.6)).rgb());
            } else {
                lines.add(ring, (plain ? quiet : mix(colour, theme.text, 0.25)).rgb());
            }
        });
    return withFragments(std::move(lines), std::move(dashes), plain ? Legend() : legend, theme);
}

Drawing drawNuclei(const LayerContext& context) {
    const TissueState& state = context.state;
    // Around a trial, they keep the user's bearings.
    const Outlines& nuclei = (state.trial ? state.trial->whole : state.dataset)->nuclei;
    const QColor colour = withAlpha(context.theme.text, 0.55);
    return {.shapes = {Paths{.style = Paths::Style::Closed,
                             .points = nuclei.rings,
                             .colours = std::vector(nuclei.size(), colour.rgba())}},
            .legends = {{LegendRow::entry(QObject::tr("Nucleus"), Symbol::Ring, colour)}}};
}

Drawing drawCellCentres(const LayerContext& context) {
    const CellColouring colouring = colourCells(context.state, context.theme);
    Markers markers{
        .diameter = context.state.cellDiameter, .smallestPixels = 2, .largestPixels = 14};
    for (std::size_t cell = 0; cell < colouring.colours.size(); ++cell) {
        if (colouring.colours[cell] != hiddenColour) {
            markers.add(context.state.dataset->cells.positions[cell], colouring.colours[cell]);
        }
    }
    Drawing drawing{.legends = {colouring.legend}};
    drawing.shapes.emplace_back(std::move(markers));
    return drawing;
}

} // namespace juxta::ui
