#include "ui/panels/types_step.h"

#include "core/base/text.h"
#include "core/cell_types/marker_chart.h"
#include "core/results/type_tables.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/result_pane.h"
#include "ui/panels/side_tabs.h"
#include "ui/panels/type_list.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_view.h"
#include "ui/plots/embedding_view.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>

namespace juxta::ui {
namespace {

using enum StepCard::State;

QString tr(const char* text) {
    return StepCard::tr(text);
}

QString describeTypes(const Labels& types, const std::vector<std::string>& notices) {
    QStringList lines = {qs(counted(types.names.size(), "type"))};
    if (const std::size_t without = std::ranges::count(types.codes, noLabel); without > 0) {
        lines.front() += tr(", and %1 with none").arg(qs(counted(without, "cell")));
    }
    std::ranges::transform(notices, std::back_inserter(lines), qs);
    return lines.join('\n');
}

void addMarkerView(ResultPane& pane, Workspace& workspace, CellTyping& typing) {
    auto* chart = new ChartView;
    pane.addView({.name = "markers",
                  .title = tr("Marker genes"),
                  .content = chart,
                  .table =
                      [&] {
                          const Dataset& dataset = *workspace.state().dataset;
                          return markerTable(
                              dataset.expression, dataset.cells.types,
                              typing.markers()
                                  ? *typing.markers()
                                  : contrastGroups(dataset.expression, dataset.cells.types, {}));
                      }})
        ->setText(tr("Click a dot to see that gene on the tissue. Clusters were chosen to differ, "
                     "so their markers' p-values only rank them."));
    QObject::connect(&typing, &CellTyping::changed, chart, [chart, &workspace, &typing] {
        chart->setChart([dataset = workspace.state().dataset,
                         colours = workspace.state().typeColours,
                         markers = typing.markers()](const ChartTheme& theme) {
            return markers ? markerChart(dataset->expression, dataset->cells.types, colours,
                                         *markers, theme)
                           : Chart{.theme = theme};
        });
    });
    QObject::connect(chart, &ChartView::spotClicked, &workspace, [&workspace](std::size_t gene) {
        workspace.setColours(ColourBy::Gene, gene);
    });
}

void addEmbeddingView(ResultPane& pane, Workspace& workspace, CellTyping& typing) {
    auto* make = new QPushButton(tr("Lay out the cells by expression"));
    make->setObjectName("embed");
    QObject::connect(make, &QPushButton::clicked, &typing, &CellTyping::embed);
    const auto refresh = [make, &typing] {
        make->setHidden(typing.embedding() != nullptr);
        make->setEnabled(typing.canEdit());
    };
    keepFresh(workspace, make, refresh);
    QObject::connect(&typing, &CellTyping::changed, make, refresh);
    const auto embedding = [&typing] {
        if (!typing.embedding()) {
            throw InputError("There is no embedding to export yet. Lay out the cells first.");
        }
        return typing.embedding();
    };
    pane.addView({.name = "embedding",
                  .title = tr("Embedding"),
                  .content = new EmbeddingView(workspace),
                  .controls = make,
                  .table =
                      [embedding, &workspace] {
                          const Cells& cells = workspace.state().dataset->cells;
                          Columns columns = cellTypeTable(cells);
                          std::ranges::move(embeddingColumns(cells.size(),
                                                             {.cells = embedding()->cells},
                                                             embedding()->places),
                                            std::back_inserter(columns));
                          return columns;
                      },
                  .figure =
                      [embedding, &workspace](const std::filesystem::path& file) {
                          writeEmbeddingFigure(file, *embedding(), workspace.state());
                      }})
        ->setText(tr("Cells of like expression lie together; the gaps between groups mean little. "
                     "Click a cell or drag around some to find them on the tissue."));
}

} // namespace

StepCard* typesStep(Workspace& workspace) {
    CellTyping& typing = CellTyping::of(workspace);
    auto* card = new StepCard("types", tr("Cell types"));
    QPushButton* run = card->addPrimaryButton("cluster", {});
    QPushButton* transfer = linkButton("transfer-types", tr("Take types from a reference…"));
    transfer->setToolTip(plainToolTip(tr("Single cells with their types, in an .h5ad file or a "
                                         "table, that share genes with these.")));
    card->controls().addWidget(transfer);
    addForm(workspace, *card, settingsOf(workspace.clusterOptions));
    QObject::connect(run, &QPushButton::clicked, &typing, &CellTyping::cluster);
    QObject::connect(transfer, &QPushButton::clicked, card, [card, &typing] {
        askForFile(
            card->window(), tr("Choose a single-cell reference"),
            tr("AnnData and tables (*.h5ad *.csv *.tsv *.txt *.gz *.parquet);;All files (*)"),
            [&typing](const QString& path) { typing.transferFrom(toPath(path)); });
    });

    const auto refresh = [=, &workspace, &typing] {
        const Dataset& dataset = *workspace.state().dataset;
        const Labels& types = dataset.cells.types;
        run->setEnabled(typing.canEdit());
        transfer->setEnabled(typing.canEdit());
        run->setText(types.empty() ? tr("Find cell types") : tr("Cluster afresh"));
        run->setToolTip(
            types.empty() ? QString()
                          : plainToolTip(tr("Replaces the present types. Undo brings them back.")));
        const QString purpose = tr(
            "Groups the cells by their expression. You then name each group by its marker genes.");
        if (dataset.cells.size() == 0 || dataset.expression.genes.empty()) {
            card->setState(Unavailable, tr("Needs cells. Open some, or segment transcripts."));
        } else if (workspace.isRunning(Step::Types)) {
            card->setState(runningOrPaused(workspace), purpose);
        } else if (types.empty()) {
            card->setState(Ready, purpose);
        } else {
            card->setState(Done, describeTypes(types, typing.notices()));
        }
    };
    keepFresh(workspace, card, refresh);
    QObject::connect(&typing, &CellTyping::changed, card, refresh);
    return card;
}

void addTypesPage(SideTabs& tabs, Workspace& workspace) {
    CellTyping& typing = CellTyping::of(workspace);
    auto* pane = new ResultPane(workspace, "types-pane");
    pane->addView(
            {.name = "cell_types",
             .title = tr("Types"),
             .content = new TypeList(workspace),
             .table = [&workspace] { return cellTypeTable(workspace.state().dataset->cells); }})
        ->setText(tr("Click a type to see its cells, and double-click to name it."));
    addMarkerView(*pane, workspace, typing);
    addEmbeddingView(*pane, workspace, typing);
    const auto* chooser = pane->findChild<QComboBox*>("types-pane-view");
    QObject::connect(chooser, &QComboBox::currentIndexChanged, pane, [pane, chooser] {
        pane->setProperty(showsSelectedCell, chooser->currentData() == "embedding");
    });
    tabs.addPage(
        pane, tr("Cell types"), [&typing](const TissueState&) { return typing.inUse(); },
        Step::Types);
}

} // namespace juxta::ui
