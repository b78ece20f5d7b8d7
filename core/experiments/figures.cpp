#include "core/experiments/figures.h"

#include "core/base/text.h"
#include "core/experiments/figure_parts.h"

#include <format>

namespace juxta {
namespace {

constexpr double figureWidth = 1000;

std::string describeGraph(const Sweep& sweep) {
    GraphOptions options = sweep.graph->options;
    options.index = benchmarkGraph().index;
    if (sweep.ownGraph) {
        return "a graph that was given";
    }
    if (options == benchmarkGraph()) {
        return "the TENET paper's graph of 5 nearest neighbours";
    }
    return std::format("a graph of {} and {}",
                       counted(sweep.graph->proximal.size(), "proximal edge"),
                       counted(sweep.graph->intermediate.size(), "intermediate edge")) +
           std::format(" (Kp = {})", options.kp);
}

std::string describeChanges(const Sweep& sweep) {
    InteractionOptions model = sweep.plan.model;
    model.pairsFile = model.pairsFile.filename();
    InteractionOptions usual;
    const Settings given = sweptSettingsOf(model);
    const Settings defaults = sweptSettingsOf(usual);
    std::string changes;
    for (std::size_t index = 0; index < given.size(); ++index) {
        if (given[index].text() != defaults[index].text()) {
            changes += std::format(" {}: {}.", given[index].label, given[index].text());
        }
    }
    return changes;
}

std::string describeRun(const Sweep& sweep) {
    const Dataset& dataset = *sweep.dataset;
    return std::format(
        "{}{}: {}, {}. {} from seed {}.{}", dataset.name, dataset.simulated ? " (simulated)" : "",
        counted(dataset.cells.size(), "cell"), describeGraph(sweep),
        counted(sweep.plan.repeats, "repeat"), sweep.run.seed, describeChanges(sweep));
}

std::string explanationOf(const Sweep& sweep) {
    const std::string ap =
        " AP is average precision on held-out edges against as many random pairs; 0.5 is chance.";
    const std::string near = " Near AP sets them against pairs that just missed being an edge.";
    switch (sweep.plan.experiment) {
    case Experiment::Shares:
        return "Lines are means, and bands span the repeats." + ap + near +
               (sweep.ownGraph ? "" : " Distance wins because the edges are made from it.");
    case Experiment::Noise:
        return "Squares are means of the repeats. Noise changes the training edges only." + ap +
               near;
    case Experiment::Ablation:
        break;
    }
    return "Dots are means, and bars span the repeats. Each panel has its own scale, and the "
           "dashed line is the first row." +
           ap + near;
}

} // namespace

void drawPanelTitle(Chart& chart, Point at, char letter, const std::string& title) {
    const Colour colour = chart.theme.text;
    chart.add(Chart::Text{.at = at, .text = {letter}, .colour = colour, .size = 15, .bold = true});
    chart.add(Chart::Text{.at = {at.x + 20, at.y}, .text = title, .colour = colour, .size = 13});
}

Style styleOf(const Variant& variant, const ChartTheme& theme) {
    if (variant.key == "plain_gcn") {
        return {.colour = 0xe69f00, .width = 2, .marker = Marker::Square};
    }
    // Okabe and Ito's blue, and their sky blue on a dark ground.
    const Colour blue = theme.background < theme.text ? 0x56b4e9 : 0x0072b2;
    return {.colour = variant.key == "tenet" ? blue : theme.muted,
            .width = 2.2,
            .marker = Marker::Circle};
}

std::string scoreName(const Sweep& sweep, double Assessment::* field) {
    return std::string(field == &Assessment::nearAp ? "Near AP" : "Held-out AP") +
           (sweep.plan.model.usePosition ? " (uses position)" : "");
}

Chart sweepFigure(const Sweep& sweep, bool published, const ChartTheme& theme) {
    const Experiment experiment = sweep.plan.experiment;
    Chart chart{.width = figureWidth, .theme = theme, .title = describeRun(sweep)};
    published = published && !publishedFor(sweep).empty();
    double bottom = figureMargin;
    switch (experiment) {
    case Experiment::Shares:
        bottom = drawShares(chart, bottom, sweep, published);
        break;
    case Experiment::Noise:
        bottom = drawNoise(chart, bottom, sweep, published);
        break;
    case Experiment::Ablation:
        bottom = drawAblation(chart, bottom, sweep);
        break;
    }
    bottom += 18;
    const auto caption = [&](const std::string& text, Colour colour) {
        bottom = chart.addParagraph(
            {.at = {figureMargin, bottom}, .text = text, .colour = colour, .size = 11},
            figureWidth - figureMargin);
    };
    caption(chart.title + " " + explanationOf(sweep) + " " +
                (published ? publishedCredit(experiment) : ""),
            theme.muted);
    caption((sweep.complete() ? ""
                              : std::format("Unfinished: {} of {}. ", sweep.finished(),
                                            counted(sweep.fits.size(), "fit"))) +
                describeFailures(sweep),
            theme.text);
    chart.height = std::ceil(bottom);
    return chart;
}

} // namespace juxta
