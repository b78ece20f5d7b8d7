#include "core/base/text.h"
#include "ui/figures/colouring.h"
#include "ui/figures/layers.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {

Drawing drawNetwork(const LayerContext& context) {
    const std::vector<Point>& positions = context.state.dataset->cells.positions;
    const CellGraph& graph = *context.state.graph;
    const QColor colour = mix(context.theme.muted, context.theme.background, 0.25);
    Paths lines;
    const std::vector<bool> hidden = hiddenCells(context.state);
    for (const Edge edge : graph.proximal) {
        if (!hidden[edge.first] && !hidden[edge.second]) {
            lines.add(positions[edge.first], positions[edge.second], colour.rgb());
        }
    }
    Drawing drawing{
        .legends = {{LegendRow::title(QObject::tr("Initial network")),
                     LegendRow::entry(QObject::tr("Proximal edge, Kp = %1").arg(graph.options.kp),
                                      Symbol::Line, colour)}}};
    drawing.shapes.emplace_back(std::move(lines));
    return drawing;
}

Drawing drawReconstruction(const LayerContext& context) {
    const TissueState& state = context.state;
    const Theme& theme = context.theme;
    const std::vector<Point>& positions = state.dataset->cells.positions;
    const float highest = std::ranges::max(state.interactions->pairs, {}, &ScoredPair::score).score;
    // In the order of EdgeStatus. The hue gives the status and its strength the score.
    const std::array<QColor, 3> hues = {theme.accent, QColor(0xe8590c),
                                        mix(theme.muted, theme.background, 0.6)};
    const std::array names = {QObject::tr("Kept"), QObject::tr("New"), QObject::tr("Dropped")};
    const auto shade = [&](const QColor& hue, double strength) {
        return mix(theme.background, hue, 0.35 + 0.65 * strength);
    };

    std::array<Paths, 3> lines = {Paths{.widthPixels = 1.2}, Paths{.widthPixels = 1.2},
                                  Paths{.widthPixels = 1}};
    const std::vector<bool> hidden = hiddenCells(state);
    for (const ScoredPair& pair : state.interactions->pairs) {
        const EdgeStatus status = pair.status(state.threshold);
        if (status != EdgeStatus::Absent && !hidden[pair.cells.first] &&
            !hidden[pair.cells.second]) {
            const QColor& hue = hues[static_cast<int>(status)];
            const double strength =
                (pair.score - state.threshold) / std::max(highest - state.threshold, 1e-6F);
            lines[static_cast<int>(status)].add(
                positions[pair.cells.first], positions[pair.cells.second],
                (status == EdgeStatus::Dropped ? hue : shade(hue, strength)).rgb());
        }
    }
    Legend legend = {LegendRow::title(QObject::tr("Reconstruction"))};
    for (std::size_t status = 0; status < lines.size(); ++status) {
        legend.push_back(
            LegendRow::entry(QStringLiteral("%1 (%2)").arg(
                                 names[status], qs(withCommas(lines[status].colours.size()))),
                             Symbol::Line, hues[status]));
    }
    if (state.threshold < highest) {
        legend.push_back(LegendRow::ramp(
            QObject::tr("Score %1").arg(fixed(state.threshold, 2)), fixed(highest, 2),
            [&](double strength) { return shade(hues[0], strength); }));
    }
    if (!std::ranges::all_of(state.interactions->pairs, &ScoredPair::heldOut)) {
        legend.push_back(LegendRow::note(QObject::tr("Includes training pairs")));
    }
    if (state.interactions->options.usePosition) {
        legend.push_back(LegendRow::note(QObject::tr("The model saw positions")));
    }
    Drawing drawing{.legends = {legend}};
    for (const int status : {2, 0, 1}) {
        drawing.shapes.emplace_back(std::move(lines[status]));
    }
    return drawing;
}

} // namespace juxta::ui
