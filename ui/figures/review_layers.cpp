#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {
namespace {

std::array<Point, 4> cornersOf(Point low, Point high) {
    return {low, Point{high.x, low.y}, high, Point{low.x, high.y}};
}

/// A cell that the cut has emptied is left with its nucleus, and such a fragment with nothing.
Ragged<Point> ringsOfCandidate(const TissueState& state, std::int32_t cell) {
    const Outlines& outlines = state.dataset->cellOutlines;
    const std::string& id = state.segmentation->candidateIds[cell];
    Ragged<Point> rings;
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        if (outlines.owners[ring] == id) {
            rings.addRow(outlines.rings[ring]);
        }
    }
    const Nuclei& nuclei = state.segmentation->scoring->nuclei;
    if (rings.empty() && cell < std::ssize(nuclei)) {
        for (const std::uint32_t ring : nuclei.ringsOfCell[cell]) {
            rings.addRow(nuclei.rings[ring]);
        }
    }
    return rings;
}

void markCandidate(Drawing& drawing, const TissueState& state, Point from, std::int32_t cell,
                   const QColor& colour) {
    const Ragged<Point> rings = ringsOfCandidate(state, cell);
    if (rings.empty()) {
        return;
    }
    for (const Paths::Style style : {Paths::Style::Filled, Paths::Style::Closed}) {
        const QColor shade = withAlpha(colour, style == Paths::Style::Filled ? 0.14 : 1);
        drawing.shapes.emplace_back(Paths{.style = style,
                                          .widthPixels = 2.4,
                                          .points = rings,
                                          .colours = std::vector(rings.size(), shade.rgba())});
    }
    Paths spoke{.widthPixels = 1.6};
    spoke.add(from, momentsOf(rings[0]).centre, colour.rgb());
    drawing.shapes.emplace_back(std::move(spoke));
}

} // namespace

QColor candidateColour(std::size_t rank) {
    return std::array{QColor(0x2b7fd4), QColor(0xe8590c), QColor(0x009e73)}[rank];
}

void addSelectedTranscript(Drawing& drawing, const LayerContext& context, std::uint32_t row) {
    const TissueState& state = context.state;
    const Transcripts& transcripts = *state.dataset->transcripts;
    const Point position = transcripts.position(row);
    Legend legend = {
        LegendRow::title(QObject::tr("Selected transcript")),
        LegendRow::entry(qs(transcripts.genes[row]), Symbol::Diamond, context.theme.text)};
    const Candidates candidates =
        state.segmentation ? state.segmentation->scoring->candidates[row] : Candidates();
    for (std::size_t rank = 0; rank < Candidates::most; ++rank) {
        if (const std::int32_t cell = candidates.cell(rank); cell != noLabel) {
            const QColor colour = candidateColour(rank);
            markCandidate(drawing, state, position, cell, colour);
            legend.push_back(LegendRow::entry(
                QObject::tr("Cell %1").arg(qs(state.segmentation->candidateIds[cell])),
                Symbol::Line, colour));
            legend.back().upperText = state.hasScores() ? fixed(candidates.score(rank), 2) : "";
        }
    }
    for (const auto& [pixels, colour] :
         {std::pair(18.0, context.theme.background), std::pair(13.0, context.theme.text)}) {
        drawing.shapes.emplace_back(Markers{.symbol = Symbol::Diamond,
                                            .smallestPixels = pixels,
                                            .largestPixels = pixels,
                                            .positions = {position},
                                            .colours = {colour.rgb()}});
    }
    drawing.legends.push_back(legend);
}

Drawing drawTrialRegion(const LayerContext& context) {
    const TissueState& state = context.state;
    if (!state.trial) {
        return {};
    }
    const auto [low, high] = state.trial->region;
    const auto [farLow, farHigh] =
        state.trial->region.grown(state.bounds.size().x + state.bounds.size().y);
    // Cells in the margin lack some of their neighbours, so they are not to be judged.
    Paths veil{.style = Paths::Style::Filled};
    for (const auto& strip :
         {cornersOf(farLow, {farHigh.x, low.y}), cornersOf({farLow.x, high.y}, farHigh),
          cornersOf({farLow.x, low.y}, {low.x, high.y}),
          cornersOf({high.x, low.y}, {farHigh.x, high.y})}) {
        veil.add(strip, withAlpha(context.theme.background, 0.66).rgba());
    }
    Paths frame{.style = Paths::Style::Closed, .widthPixels = 2.4};
    frame.add(cornersOf(low, high), trialColour.rgb());
    return {.shapes = {veil, frame},
            .legends = {
                {LegendRow::entry(QObject::tr("Edge of the trial"), Symbol::Line, trialColour)}}};
}

} // namespace juxta::ui
