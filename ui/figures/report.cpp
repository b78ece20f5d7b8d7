#include "ui/figures/report.h"

#include "core/base/text.h"
#include "core/cell_types/marker_chart.h"
#include "core/io/output_file.h"
#include "core/io/xml_text.h"
#include "core/results/methods_text.h"
#include "core/results/signalling_charts.h"
#include "core/results/signalling_folder.h"
#include "core/results/summary.h"
#include "ui/figures/lit_contacts.h"
#include "ui/figures/saved_view.h"
#include "ui/figures/tissue_figure.h"

#include <QBuffer>
#include <format>

namespace juxta::ui {
namespace {

constexpr std::size_t mostListedSignals = 50;
constexpr const char* style = R"(
body { font: 15px/1.5 sans-serif; color: #1d2430; background: #fff; max-width: 860px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em; border-bottom: 1px solid #d5dae1 }
table { border-collapse: collapse; margin: 1em 0 }
th, td { text-align: left; padding: 2px 20px 2px 0; border-bottom: 1px solid #eef0f3 }
th, summary { color: #626c7a }
img { max-width: 100%; vertical-align: top; margin: 0.5em 0 }
)";

using Row = std::vector<std::string>;

/// Every text passes through xmlText() here.
class Html {
public:
    void add(std::string_view tag, const std::string& text) {
        body += std::format("<{0}>{1}</{0}>\n", tag, xmlText(text));
    }

    void addTable(const Row& header, const std::vector<Row>& rows) {
        body += "<table>";
        addRow("th", header);
        std::ranges::for_each(rows, [this](const Row& row) { addRow("td", row); });
        body += "</table>\n";
    }

    /// `description` is a constant of ours.
    void addPicture(const char* type, const QByteArray& bytes, const char* description) {
        body += std::format(R"(<img alt="{}" src="data:image/{};base64,{}"/>)", description, type,
                            bytes.toBase64().constData());
    }

    void addChart(const Chart& chart, const char* description) {
        addPicture("svg+xml", QByteArray::fromStdString(toSvg(chart)), description);
    }

    template <typename... Options>
    void addSettings(Options... options) {
        std::vector<Row> rows;
        for (const Settings& settings : {settingsOf(options)...}) {
            for (const Setting& setting : settings) {
                // A file by its name alone, since a report is passed on.
                const auto* file = std::get_if<std::filesystem::path*>(&setting.target);
                rows.push_back({setting.label,
                                file != nullptr ? (*file)->filename().string() : setting.text()});
            }
        }
        body += "<details><summary>Settings</summary>";
        addTable({}, rows);
        body += "</details>\n";
    }

    void addNotices(const std::vector<std::string>& notices) {
        std::ranges::for_each(notices, [this](const std::string& notice) { add("p", notice); });
    }

    std::string body;

private:
    void addRow(std::string_view tag, const Row& row) {
        body += "<tr>";
        std::ranges::for_each(row, [&](const std::string& text) { add(tag, text); });
        body += "</tr>";
    }
};

std::string decimals(double value, int places = 3) {
    return std::isnan(value) ? "–" : std::format("{:.{}f}", value, places);
}

void addTissue(Html& html, const Project& project, const Job& job) {
    const TissueState state = stateOf(project, job);
    const Box box = project.view.box.empty() ? state.bounds : project.view.box;
    QBuffer png;
    TissueFigure(FigureSubject::ofView(state, box), {.textPoints = 8, .dpi = 240}, job)
        .picture()
        .save(&png, "PNG");
    html.addPicture("png", png.data(), "The tissue");
}

void addSegmentation(Html& html, const SegmentationResult& result) {
    html.add("h2", "Segmentation");
    std::vector<Row> rows;
    rows.reserve(result.quality.size());
    for (const SegmentationQuality& row : result.quality) {
        rows.push_back({row.label, withCommas(row.cells),
                        decimals(100 * row.assignedShare, 1) + "%", decimals(row.medianCount, 0),
                        decimals(row.medianAreaUm2, 0), decimals(row.mecr)});
    }
    html.addTable(
        {"Segmentation", "Cells", "Assigned", "Median counts", "Median area (µm²)", "MECR"}, rows);
    html.add("p", "MECR is how often two genes that rarely share a nucleus share a cell. Lower is "
                  "cleaner, but assigning fewer transcripts flatters it.");
    html.addSettings(result.options, result.run);
}

void addTypes(Html& html, const CellResults& cells, const Job& job) {
    const Dataset& dataset = *cells.dataset;
    const Labels& types = dataset.cells.types;
    const Contrasts contrasts = contrastGroups(dataset.expression, types, job);
    const IndexRows members = groupByLabel(types.codes, types.names.size());
    std::vector<Row> rows;
    for (std::size_t type = 0; type < members.size(); ++type) {
        std::string markers;
        for (const std::uint32_t gene : markersOf(contrasts[type], 5)) {
            markers += (markers.empty() ? "" : ", ") + dataset.expression.genes[gene];
        }
        rows.push_back({types.names[type], withCommas(members[type].size()), markers});
    }
    html.add("h2", "Cell types");
    html.addTable({"Type", "Cells", "Best markers"}, rows);
    html.addChart(markerChart(dataset.expression, types, cells.typeColours, contrasts, lightTheme),
                  "Marker genes");
}

void addInteractions(Html& html, const InteractionResult& result, float threshold) {
    html.add("h2", "Interactions");
    html.add("p", scoreMeaning(result.options) + " " + splitMeaning(result.options));
    std::vector<Row> rows;
    const auto addScores = [&](const Assessment& row) {
        rows.push_back(
            {row.label, decimals(row.testAp), decimals(row.testAuroc), decimals(row.nearAp)});
    };
    addScores(result.model);
    std::ranges::for_each(result.baselines, addScores);
    html.addTable({"Method", "Held-out AP", "AUROC", "Near AP"}, rows);
    const auto count = [&](EdgeStatus status) {
        return withCommas(std::ranges::count(
            result.pairs, status, [&](const ScoredPair& pair) { return pair.status(threshold); }));
    };
    html.add("p", std::format(
                      "At a threshold of {:.3f}, {} edges are kept, {} are new and {} are dropped.",
                      threshold, count(EdgeStatus::Kept), count(EdgeStatus::New),
                      count(EdgeStatus::Dropped)));
    html.addNotices(result.notices);
    html.addSettings(result.graphOptions, result.options, result.run);
}

void addSignalling(Html& html, const SignallingResult& result, std::span<const Colour> colours) {
    html.add("h2", "Signalling");
    html.add("p", describeSignals(result) +
                      " A signal is RNA that is higher where two types touch. It "
                      "suggests signalling, and does not prove it.");
    if (result.found > 0) {
        std::vector<Row> rows;
        for (const Signal& signal :
             std::span(result.tested).first(std::min(result.found, mostListedSignals))) {
            rows.push_back(
                {result.types.names[signal.sender], result.types.names[signal.receiver],
                 pairName(result.levels->panel, signal.pair), withCommas(signal.contacts),
                 decimals(signal.observed / signal.expected, 2), std::format("{:.1e}", signal.fdr),
                 signal.maySpillOver() ? "Possible" : "Not seen"});
        }
        if (rows.size() < result.found) {
            html.add("p", std::format("The table has the {} most significant.", rows.size()));
        }
        html.addTable({"Sender", "Receiver", "Pair", "Contacts", "Fold", "FDR", "Spill-over"},
                      rows);
        html.addChart(signalChart(result, colours, lightTheme), "Signals");
    }
    html.addChart(typePairHeatMap(result, result.typePairs, Network::Initial, colours, lightTheme),
                  "Contacts between types");
    html.addNotices(result.notices);
    html.addSettings(result.graphOptions, result.options, result.run);
}

} // namespace

void writeReport(const std::filesystem::path& file, const Project& project, const Job& job) {
    const CellResults& cells = project.inUse();
    const Dataset& dataset = *cells.dataset;
    refuseToOverwrite(file, dataset.sources);
    job.report("Writing the report");
    Html html;
    html.add("h1", dataset.name);
    addTissue(html, project, job);
    html.add("h2", "Data");
    std::vector<Row> facts;
    std::ranges::transform(summarise(dataset), std::back_inserter(facts),
                           [](const Fact& fact) { return Row{fact.label, fact.value}; });
    html.addTable({}, facts);
    html.addNotices(noticesOf(dataset));
    if (project.origin) {
        html.addSettings(project.origin->options);
    }
    if (cells.segmentation) {
        addSegmentation(html, *cells.segmentation);
    }
    if (!dataset.cells.types.empty()) {
        addTypes(html, cells, job);
    }
    if (cells.interactions) {
        addInteractions(html, *cells.interactions, project.view.threshold);
    }
    if (cells.signalling) {
        addSignalling(html, *cells.signalling,
                      signallingColours({.dataset = cells.dataset,
                                         .signalling = cells.signalling,
                                         .typeColours = cells.typeColours}));
    }
    if (const std::string methods = methodsText(project); !methods.empty()) {
        html.add("h2", "Methods, to adapt");
        html.add("p", methods);
        html.add("p", "Also cite Segger and TENET where they were used. Juxta's manual lists where "
                      "it departs from them.");
    }
    writeTextFile(file, std::format("<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
                                    "charset=\"utf-8\"/><title>{}</title><style>{}</style></"
                                    "head>\n<body>\n{}</body></html>\n",
                                    xmlText(dataset.name), style, html.body));
}

} // namespace juxta::ui
