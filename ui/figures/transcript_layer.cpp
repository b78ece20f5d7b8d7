#include "ui/figures/colouring.h"
#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {

Drawing drawTranscripts(const LayerContext& context) {
    const TissueState& state = context.state;
    const Dataset& dataset = *state.dataset;
    const Transcripts& transcripts = *dataset.transcripts;
    const bool byGene = state.colourBy == ColourBy::Gene && !dataset.expression.genes.empty();
    const bool byConfidence = state.colourBy == ColourBy::Confidence && state.segmentation;
    const std::int32_t gene =
        byGene ? matchNames(std::span(dataset.expression.genes).subspan(state.gene, 1),
                            transcripts.genes.names)
                     .front()
               : noLabel;
    const CellColouring cells = colourCells(state, context.theme);
    const QColor plain = mix(context.theme.muted, context.theme.background, 0.55);
    const QColor marked(0xd55e00);

    const auto inView = [&](std::size_t i) {
        return transcripts.size() <= context.mostTranscripts ||
               context.visible.contains(transcripts.position(i));
    };
    std::size_t count = 0;
    for (std::size_t i = 0; i < transcripts.size(); ++i) {
        count += inView(i) ? 1 : 0;
    }
    const std::size_t stride = count == 0 ? 1 : (count - 1) / context.mostTranscripts + 1;

    Markers dots{.diameter = 0.55, .smallestPixels = 1.6, .largestPixels = 7};
    Markers highlights{.diameter = 0.9, .smallestPixels = 3, .largestPixels = 9};
    std::size_t seen = 0;
    for (std::size_t i = 0; i < transcripts.size(); ++i) {
        if (!inView(i)) {
            continue;
        }
        const std::int32_t cell =
            dataset.cellOfTranscript.empty() ? noLabel : dataset.cellOfTranscript[i];
        if (transcripts.genes.codes[i] == gene) {
            highlights.add(transcripts.position(i), marked.rgb()); // Never thinned
        } else if (seen++ % stride != 0) {
            continue;
        } else if (byGene || cell == noLabel) {
            dots.add(transcripts.position(i), plain.rgb());
        } else {
            dots.add(
                transcripts.position(i),
                byConfidence
                    ? context.theme.ramp(state.segmentation->scoring->candidates[i].score()).rgb()
                    : cells.colours[cell]);
        }
    }

    Legend legend = {LegendRow::title(QObject::tr("Transcripts"))};
    if (byGene) {
        legend.push_back(
            LegendRow::entry(qs(dataset.expression.genes[state.gene]), Symbol::Disc, marked));
    } else if (byConfidence) {
        legend.insert(legend.end(),
                      {LegendRow::note(QObject::tr("Score of the assigned cell")),
                       LegendRow::ramp("0", "1", std::bind_front(&Theme::ramp, context.theme))});
    } else {
        legend.push_back(LegendRow::note(QObject::tr("In the colour of their cell")));
    }
    legend.push_back(LegendRow::entry(
        byGene ? QObject::tr("Other genes") : QObject::tr("Unassigned"), Symbol::Disc, plain));
    if (stride > 1) {
        legend.push_back(LegendRow::note(QObject::tr("1 in %1 at this zoom").arg(stride)));
    }
    Drawing drawing{.legends = {byGene || byConfidence ? Legend() : cells.legend, legend}};
    drawing.shapes.emplace_back(std::move(dots));
    drawing.shapes.emplace_back(std::move(highlights));
    return drawing;
}

} // namespace juxta::ui
