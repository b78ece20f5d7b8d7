#include "core/base/text.h"
#include "ui/figures/colouring.h"
#include "ui/figures/density_raster.h"
#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {
namespace {

/// How the transcripts are coloured.
struct Style {
    Markers markers;
    /// Appends the markers of these rows. Those in `highlights` are drawn over all others.
    std::function<void(std::span<const std::uint32_t> rows, Markers& markers, Markers& highlights)>
        add;
    Legend legend;
    Legend ofCells;
};

/// From the colour of a row, which may be hiddenColour.
template <typename ColourOf>
auto adding(const LayerContext& context, ColourOf colourOf) {
    return [&transcripts = *context.state.dataset->transcripts, colourOf = std::move(colourOf)](
               std::span<const std::uint32_t> rows, Markers& markers, Markers& /*highlights*/) {
        for (const std::uint32_t row : rows) {
            if (const QRgb colour = colourOf(row); colour != hiddenColour) {
                markers.add(transcripts.position(row), colour);
            }
        }
    };
}

Markers dots() {
    return {.diameter = 0.55, .smallestPixels = 1.6, .largestPixels = 7};
}

QColor plainColour(const Theme& theme) {
    return mix(theme.muted, theme.background, 0.55);
}

Style byGene(const LayerContext& context, const std::vector<std::uint32_t>& genes) {
    const Dataset& dataset = *context.state.dataset;
    const Transcripts& transcripts = *dataset.transcripts;
    const QRgb plain = plainColour(context.theme).rgb();
    const std::vector<std::string> names = take(dataset.expression.genes, genes);
    std::vector<QRgb> colours(transcripts.genes.names.size(), plain);
    Legend legend = {LegendRow::title(QObject::tr("Transcripts"))};
    const std::vector<std::int32_t> codes = matchNames(names, transcripts.genes.names);
    for (std::size_t place = 0; place < names.size(); ++place) {
        legend.push_back(LegendRow::entry(qs(names[place]), Symbol::Disc, geneColour(place)));
        if (codes[place] != noLabel) {
            colours[codes[place]] = geneColour(place).rgb();
        }
    }
    legend.push_back(LegendRow::entry(QObject::tr("Other genes"), Symbol::Disc, plain));
    const auto add = [&transcripts, colours, plain](std::span<const std::uint32_t> rows,
                                                    Markers& markers, Markers& highlights) {
        for (const std::uint32_t row : rows) {
            const QRgb colour = colours[transcripts.genes.codes[row]];
            (colour == plain ? markers : highlights).add(transcripts.position(row), colour);
        }
    };
    return {.markers = dots(), .add = add, .legend = legend};
}

LegendRow unassignedEntry(const LayerContext& context) {
    const TissueState& state = context.state;
    const bool isCut = state.hasScores() && state.showing == Showing::Ours && state.scoreCut > 0;
    return LegendRow::entry(isCut ? QObject::tr("Unassigned (< %1)").arg(fixed(state.scoreCut, 2))
                                  : QObject::tr("Unassigned"),
                            Symbol::Disc, plainColour(context.theme));
}

Style byConfidence(const LayerContext& context) {
    const TissueState& state = context.state;
    constexpr int brightest = 255;
    std::array<QRgb, brightest + 1> shades{};
    for (int shade = 0; shade <= brightest; ++shade) {
        shades[shade] = context.theme.ramp(static_cast<double>(shade) / brightest).rgb();
    }
    const QRgb plain = plainColour(context.theme).rgb();
    const auto colourOf = [&state, shades, plain](std::uint32_t row) {
        const float score = state.segmentation->scoring->candidates[row].score();
        return state.keptCell(row) == noLabel ? plain : shades[qRound(score * brightest)];
    };
    return {.markers = dots(),
            .add = adding(context, colourOf),
            .legend = {LegendRow::title(QObject::tr("Transcripts")),
                       LegendRow::note(QObject::tr("Score of the assigned cell")),
                       LegendRow::ramp("0", "1", std::bind_front(&Theme::ramp, context.theme)),
                       unassignedEntry(context)}};
}

Style byCell(const LayerContext& context) {
    const TissueState& state = context.state;
    const Dataset& dataset = *state.dataset;
    const CellColouring cells = state.segmentation ? colourCandidates(state, context.theme)
                                                   : colourCells(state, context.theme);
    const auto cellOf = [&state, &dataset](std::uint32_t row) {
        if (state.showing == Showing::Other) {
            return state.comparison->other->cells[row];
        }
        if (state.segmentation) {
            return state.keptCell(row);
        }
        return dataset.cellOfTranscript.empty() ? noLabel : dataset.cellOfTranscript[row];
    };
    const QRgb plain = plainColour(context.theme).rgb();
    const auto colourOf = [cellOf, plain, colours = cells.colours](std::uint32_t row) {
        const std::int32_t cell = cellOf(row);
        return cell == noLabel ? plain : colours[cell];
    };
    return {.markers = dots(),
            .add = adding(context, colourOf),
            .legend = {LegendRow::title(QObject::tr("Transcripts")),
                       LegendRow::note(QObject::tr("In the colour of their cell")),
                       unassignedEntry(context)},
            .ofCells = cells.legend};
}

Style byMove(const LayerContext& context) {
    const TissueState& state = context.state;
    // In the order of Move.
    const std::array<QColor, 3> colours = {context.theme.accent, QColor(0xe69f00),
                                           QColor(0xcc3377)};
    const std::array names = {QObject::tr("Gained"), QObject::tr("Lost"),
                              QObject::tr("Changed cell")};
    const auto colourOf = [&state, colours](std::uint32_t row) {
        const Move move = state.moveOf(row);
        return move == Move::Stayed ? hiddenColour : colours[static_cast<int>(move)].rgb();
    };
    Legend legend = {LegendRow::title(QObject::tr("Moved transcripts"))};
    for (std::size_t move = 0; move < names.size(); ++move) {
        const QString count = state.previewing() ? QStringLiteral("…")
                                                 : qs(withCommas(state.comparison->moves[move]));
        legend.push_back(LegendRow::entry(names[move], Symbol::Disc, colours[move]));
        legend.back().upperText = count;
    }
    legend.push_back(LegendRow::note(state.trial ? QObject::tr("Counts for the whole trial")
                                                 : QObject::tr("Counts for the whole slide")));
    return {.markers = {.diameter = 0.75, .smallestPixels = 2, .largestPixels = 8},
            .add = adding(context, colourOf),
            .legend = legend};
}

Style styleFor(const LayerContext& context) {
    const TissueState& state = context.state;
    if (state.showing == Showing::Moved) {
        return byMove(context);
    }
    if (const auto genes = shownGenes(state); !genes.empty()) {
        return byGene(context, genes);
    }
    // Only our own segmentation has scores.
    return state.colourBy == ColourBy::Confidence && state.segmentation &&
                   state.showing == Showing::Ours
               ? byConfidence(context)
               : byCell(context);
}

} // namespace

void forTranscriptsIn(const Transcripts& transcripts, const Box& box, const Job& job,
                      const std::function<void(std::span<const std::uint32_t>)>& visit) {
    constexpr std::size_t batch = 1 << 14;
    std::vector<std::uint32_t> rows(batch);
    for (std::size_t begin = 0; begin < transcripts.size(); begin += batch) {
        job.throwIfCancelled();
        std::size_t count = 0;
        for (std::size_t row = begin; row < std::min(begin + batch, transcripts.size()); ++row) {
            rows[count] = row;
            count += box.contains(transcripts.position(row)) ? 1 : 0;
        }
        visit(std::span(rows).first(count));
    }
}

Drawing drawTranscripts(const LayerContext& context) {
    const Transcripts& transcripts = *context.state.dataset->transcripts;
    const Viewport& viewport = context.viewport;
    const Box box = context.density > 0 ? viewport.visible().grown(12 / viewport.scale)
                                        : Box{.low = Box().high, .high = Box().low};
    std::size_t count = 0;
    forTranscriptsIn(transcripts, box, context.job, [&](auto rows) { count += rows.size(); });
    std::optional<DensityRaster> raster;
    // So many markers would take more memory than the slide itself.
    if (context.density > 0 && count > 10 * mostSeparateShapes) {
        raster.emplace(viewport.visible(), viewport.scale, context.density);
    }

    Style style = styleFor(context);
    Markers highlights{.diameter = 0.9, .smallestPixels = 3, .largestPixels = 9};
    forTranscriptsIn(transcripts, box, context.job, [&](auto rows) {
        style.add(rows, style.markers, highlights);
        if (raster) {
            raster->add(style.markers, count);
            style.markers.positions.clear();
            style.markers.colours.clear();
        }
    });
    Drawing drawing{.legends = {std::move(style.ofCells), std::move(style.legend)}};
    if (raster) {
        drawing.shapes.emplace_back(raster->picture(true));
        drawing.legends.back().push_back(LegendRow::note(QObject::tr("Stronger where denser")));
    } else {
        drawing.shapes.emplace_back(std::move(style.markers));
    }
    drawing.shapes.emplace_back(std::move(highlights));
    return drawing;
}

} // namespace juxta::ui
