#include "core/base/text.h"
#include "ui/figures/colouring.h"
#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {
namespace {

using Rows = std::span<const std::uint32_t>;

Markers dots() {
    return {.diameter = 0.55, .smallestPixels = 1.6, .largestPixels = 7};
}

QColor plainColour(const Theme& theme) {
    return mix(theme.muted, theme.background, 0.55);
}

/// The transcripts' own legend comes last.
Drawing drawingOf(Markers markers, Legend legend, Legend ofCells = {}) {
    Drawing drawing{.legends = {std::move(ofCells), std::move(legend)}};
    drawing.shapes.emplace_back(std::move(markers));
    return drawing;
}

Drawing byGene(const LayerContext& context, Rows rows) {
    const Dataset& dataset = *context.state.dataset;
    const std::int32_t gene = markedGene(context.state);
    const QColor plain = plainColour(context.theme);
    const QColor marked(0xd55e00);
    Markers others = dots();
    Markers highlights{.diameter = 0.9, .smallestPixels = 3, .largestPixels = 9};
    for (const std::uint32_t row : rows) {
        const bool chosen = dataset.transcripts->genes.codes[row] == gene;
        (chosen ? highlights : others)
            .add(dataset.transcripts->position(row), (chosen ? marked : plain).rgb());
    }
    Drawing drawing = drawingOf(
        std::move(others),
        {LegendRow::title(QObject::tr("Transcripts")),
         LegendRow::entry(qs(dataset.expression.genes[context.state.gene]), Symbol::Disc, marked),
         LegendRow::entry(QObject::tr("Other genes"), Symbol::Disc, plain)});
    drawing.shapes.emplace_back(std::move(highlights));
    return drawing;
}

LegendRow unassignedEntry(const LayerContext& context) {
    const TissueState& state = context.state;
    const bool isCut = state.hasScores() && state.showing == Showing::Ours && state.scoreCut > 0;
    return LegendRow::entry(isCut ? QObject::tr("Unassigned (< %1)").arg(fixed(state.scoreCut, 2))
                                  : QObject::tr("Unassigned"),
                            Symbol::Disc, plainColour(context.theme));
}

Drawing byConfidence(const LayerContext& context, Rows rows) {
    const TissueState& state = context.state;
    constexpr int brightest = 255;
    std::array<QRgb, brightest + 1> shades{};
    for (int shade = 0; shade <= brightest; ++shade) {
        shades[shade] = context.theme.ramp(static_cast<double>(shade) / brightest).rgb();
    }
    const QRgb plain = plainColour(context.theme).rgb();
    Markers markers = dots();
    for (const std::uint32_t row : rows) {
        const float score = state.segmentation->scoring->candidates[row].score();
        markers.add(state.dataset->transcripts->position(row),
                    state.keptCell(row) == noLabel ? plain : shades[qRound(score * brightest)]);
    }
    return drawingOf(std::move(markers),
                     {LegendRow::title(QObject::tr("Transcripts")),
                      LegendRow::note(QObject::tr("Score of the assigned cell")),
                      LegendRow::ramp("0", "1", std::bind_front(&Theme::ramp, context.theme)),
                      unassignedEntry(context)});
}

Drawing byCell(const LayerContext& context, Rows rows) {
    const TissueState& state = context.state;
    const Dataset& dataset = *state.dataset;
    const CellColouring cells = state.segmentation ? colourCandidates(state, context.theme)
                                                   : colourCells(state, context.theme);
    const auto cellOf = [&](std::uint32_t row) {
        if (state.showing == Showing::Other) {
            return state.comparison->other->cells[row];
        }
        if (state.segmentation) {
            return state.keptCell(row);
        }
        return dataset.cellOfTranscript.empty() ? noLabel : dataset.cellOfTranscript[row];
    };
    const QRgb plain = plainColour(context.theme).rgb();
    Markers markers = dots();
    for (const std::uint32_t row : rows) {
        const std::int32_t cell = cellOf(row);
        markers.add(dataset.transcripts->position(row),
                    cell == noLabel ? plain : cells.colours[cell]);
    }
    return drawingOf(std::move(markers),
                     {LegendRow::title(QObject::tr("Transcripts")),
                      LegendRow::note(QObject::tr("In the colour of their cell")),
                      unassignedEntry(context)},
                     cells.legend);
}

Drawing byMove(const LayerContext& context, Rows rows) {
    const TissueState& state = context.state;
    // In the order of Move.
    const std::array<QColor, 3> colours = {context.theme.accent, QColor(0xe69f00),
                                           QColor(0xcc3377)};
    const std::array names = {QObject::tr("Gained"), QObject::tr("Lost"),
                              QObject::tr("Changed cell")};
    Markers markers{.diameter = 0.75, .smallestPixels = 2, .largestPixels = 8};
    for (const std::uint32_t row : rows) {
        if (const Move move = state.moveOf(row); move != Move::Stayed) {
            markers.add(state.dataset->transcripts->position(row),
                        colours[static_cast<int>(move)].rgb());
        }
    }
    Legend legend = {LegendRow::title(QObject::tr("Moved transcripts"))};
    for (std::size_t move = 0; move < names.size(); ++move) {
        const QString count = state.previewing() ? QStringLiteral("…")
                                                 : qs(withCommas(state.comparison->moves[move]));
        legend.push_back(LegendRow::entry(names[move], Symbol::Disc, colours[move]));
        legend.back().upperText = count;
    }
    legend.push_back(LegendRow::note(state.trial ? QObject::tr("Counts for the whole trial")
                                                 : QObject::tr("Counts for the whole slide")));
    return drawingOf(std::move(markers), std::move(legend));
}

Drawing colouredTranscripts(const LayerContext& context, Rows rows) {
    const TissueState& state = context.state;
    if (state.showing == Showing::Moved) {
        return byMove(context, rows);
    }
    if (state.colourBy == ColourBy::Gene && !state.dataset->expression.genes.empty()) {
        return byGene(context, rows);
    }
    // Only our own segmentation has scores.
    return state.colourBy == ColourBy::Confidence && state.segmentation &&
                   state.showing == Showing::Ours
               ? byConfidence(context, rows)
               : byCell(context, rows);
}

} // namespace

Drawing drawTranscripts(const LayerContext& context) {
    TranscriptSample own;
    if (context.sample == nullptr) {
        own = TranscriptSample::of(*context.state.dataset->transcripts, context.visible,
                                   context.mostTranscripts, markedGene(context.state));
    }
    const TranscriptSample& sample = context.sample != nullptr ? *context.sample : own;
    Drawing drawing = colouredTranscripts(context, sample.rows);
    if (sample.stride > 1) {
        drawing.legends.back().push_back(
            LegendRow::note(QObject::tr("1 in %1 at this zoom").arg(sample.stride)));
    }
    return drawing;
}

} // namespace juxta::ui
