// The views of a comparison of regions.
#include "core/regions/share_chart.h"
#include "core/results/region_tables.h"
#include "core/results/signalling_charts.h"
#include "ui/panels/regions_page.h"
#include "ui/panels/result_table.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_view.h"
#include "ui/state/qt_text.h"

namespace juxta::ui {
namespace {

using Result = std::shared_ptr<const RegionComparison>;

QString tr(const char* text) {
    return RegionsPage::tr(text);
}

/// Above a second line that says what the column holds.
QString headingFor(const RegionSide& side, const QString& what, const QWidget& table) {
    return table.fontMetrics().elidedText(qs(side.name), Qt::ElideMiddle, 70) + '\n' + what;
}

void explain(QLabel* label, const QString& text) {
    label->setText(text + ' ' + cellsAreNoReplicates);
}

void addComposition(ResultPane& pane, const ComparedCells& cells, const Result& result) {
    auto* chart = new ChartView;
    chart->setChart([cells, result](const ChartTheme& theme) {
        return shareChart(*result, cells.dataset->cells.types.names, cells.typeColours, theme);
    });
    explain(
        pane.addView(
            {.name = "region-composition",
             .title = tr("Composition"),
             .content = chart,
             .table = [cells, result] { return regionCompositionTable(*result, *cells.dataset); }}),
        tr("Hover for the counts and the FDR."));
}

void addGenes(ResultPane& pane, Workspace& workspace, const ComparedCells& cells,
              const Result& result) {
    auto* table = new ResultTable("region-genes");
    const auto show = [table, cells, result](std::int32_t type) {
        const QString share = tr("The share of its cells that express the gene");
        table->setColumns(
            regionGeneTable(*result, *cells.dataset, std::array{type}),
            {{"gene", tr("Gene"), {}},
             {"log2_fold", tr("log2\nfold"), tr("Above zero where the first region has more")},
             {"fdr", tr("FDR"), tr("Of Wilcoxon's rank-sum test, over the genes of this table")},
             {"first_share", headingFor(result->sides[0], tr("share"), *table), share},
             {"second_share", headingFor(result->sides[1], tr("share"), *table), share},
             {"auroc", tr("AUROC"),
              tr("The chance that a cell of the first has more than one of the second. 0.5 is no "
                 "difference.")}});
    };
    QObject::connect(
        table, &ResultTable::rowChosen, &workspace, [table, &workspace](std::size_t row) {
            workspace.select({}); // A selected region would dim the other side
            workspace.setColours(ColourBy::Gene,
                                 std::get<Labels>(table->columns()[0].values).codes[row]);
        });
    const auto offered = [result](std::int32_t type) {
        return !genesWithin(*result, type).empty();
    };
    explain(pane.addView({.name = "region-genes",
                          .title = tr("Genes"),
                          .content = table,
                          .controls = typeChooser("region-genes-type",
                                                  cells.dataset->cells.types.names, offered, show),
                          .table = [table] { return table->columns(); }}),
            tr("Click a gene to colour the tissue by it."));
}

/// On both sides, and numbered as in the whole.
LitContacts contactsBehind(const RegionComparison& result, const SignalDifference& difference) {
    const Signal either = difference.either();
    LitContacts lit{.name = pairName(result.sides[0].signalling->levels->panel, either.pair)};
    for (const RegionSide& side : result.sides) {
        for (Evidence evidence : contactsOf(*side.signalling, either)) {
            evidence.contact = {.sender = side.cells[evidence.contact.sender],
                                .receiver = side.cells[evidence.contact.receiver]};
            lit.contacts.push_back(evidence);
        }
    }
    return lit;
}

void addSignals(ResultPane& pane, Workspace& workspace, const ComparedCells& cells,
                const Result& result) {
    auto* table = new ResultTable("region-signals");
    const auto of = [&](std::size_t side, const std::string& column, const QString& what,
                        const QString& tip) {
        return ResultTable::Heading{(side == 0 ? "first_" : "second_") + column,
                                    headingFor(result->sides[side], what, *table), tip};
    };
    const QString fold = tr("Ligand × receptor over the contacts there, against shuffled cells. A "
                            "dash where it could not be tested.");
    const QString fdr = tr("Of the signal there alone");
    const QString spill = tr("The share of the excess that misassigned transcripts could explain");
    table->setColumns(
        regionSignalTable(*result, *cells.dataset),
        {{"sender_type", tr("Sender"), {}},
         {"receiver_type", tr("Receiver"), {}},
         {"ligand", tr("Ligand"), {}},
         {"receptor", tr("Receptor"), {}},
         {"fdr", tr("Difference\nFDR"), tr("Whether the fold differs between the two")},
         of(0, "log2_fold", tr("log2 fold"), fold),
         of(1, "log2_fold", tr("log2 fold"), fold),
         of(0, "fdr", tr("FDR"), fdr),
         of(1, "fdr", tr("FDR"), fdr),
         of(0, "spill_over", tr("spill-over"), spill),
         of(1, "spill_over", tr("spill-over"), spill)});
    QObject::connect(
        table, &ResultTable::rowChosen, &workspace, [cells, result, &workspace](std::size_t row) {
            if (const QString why = cells.whyOutdated(workspace); !why.isEmpty()) {
                Q_EMIT workspace.announced(why);
                return;
            }
            workspace.select({.contacts = std::make_shared<LitContacts>(
                                  contactsBehind(*result, result->signalDifferences[row]))});
        });
    explain(pane.addView({.name = "region-signals",
                          .title = tr("Signals"),
                          .content = table,
                          .table = [table] { return table->columns(); }}),
            result->signalDifferences.empty()
                ? tr("No signal could be tested on either side.")
                : tr("Click a signal to light its contacts. One that is found on one side alone "
                     "need not differ: go by the FDR of the difference."));
}

} // namespace

void addRegionViews(ResultPane& pane, Workspace& workspace, const ComparedCells& cells,
                    const Result& result) {
    if (!result->types.empty()) {
        addComposition(pane, cells, result);
    }
    addGenes(pane, workspace, cells, result);
    if (!result->types.empty()) {
        addSignals(pane, workspace, cells, result);
    }
}

} // namespace juxta::ui
