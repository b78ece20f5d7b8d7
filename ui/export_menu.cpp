#include "ui/export_menu.h"

#include "core/exchange/exchange.h"
#include "core/io/output_file.h"
#include "core/results/domain_table.h"
#include "core/results/folders.h"
#include "core/results/gene_tables.h"
#include "core/results/refined_links.h"
#include "core/results/sample_table.h"
#include "core/results/signalling_folder.h"
#include "core/results/type_tables.h"
#include "ui/figures/gene_figure.h"
#include "ui/figures/lit_contacts.h"
#include "ui/figures/report.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/figure_dialog.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

namespace juxta::ui {
namespace {

using Path = const std::filesystem::path&;
using State = const TissueState&;

/// The workspace has none yet for a moment, and for as long as its file of pairs cannot be read.
std::shared_ptr<const PairLevels> levelsOf(State state, const Job& job) {
    return state.pairLevels
               ? state.pairLevels
               : std::make_shared<PairLevels>(measurePairs(state.dataset->expression, {}, job));
}

Findings findingsOf(State state, ExchangeFormat format, const Job& job) {
    return {.dataset = state.dataset.get(),
            .graph = state.graph.get(),
            .reconstruction = state.interactions && holdsEdges(format)
                                  ? edgeTable(state.dataset->cells, state.interactions->pairs,
                                              state.threshold, *levelsOf(state, job), job)
                                  : Columns(),
            .domains = state.domains.get(),
            .typeColours = state.typeColours};
}

} // namespace

ExportMenu::ExportMenu(Workspace& workspace, const TissueView& view, const ResultsTabs& results,
                       QWidget* window)
    : QMenu(tr("&Export"), window), workspace_(&workspace),
      genes_(new QMenu(tr("&Gene networks"), this)) {
    const auto hasEdges = [](State state) { return state.interactions != nullptr; };
    const auto hasSegmentation = [](State state) { return state.segmentation != nullptr; };

    QAction* figure = addEntry(
        "export-view", tr("&View as a figure…"),
        [&workspace](State) { return workspace.hasData(); },
        [this, &view] {
            saveFigure("tissue",
                       FigureSubject::ofView(workspace_->state(), view.viewport().visible()));
        });
    figure->setShortcut(Qt::CTRL | Qt::Key_E);
    figure->setIcon(ui::icon("export"));
    addEntry(
        "export-neighbourhood", tr("The selected cell's nei&ghbourhood…"),
        [](State state) { return state.graph && state.selection.cell; },
        [this] {
            State state = workspace_->state();
            saveFigure("neighbourhood",
                       FigureSubject::ofNeighbourhood(state, state.selection.cell.value_or(0)));
        });
    addEntry(
        "export-plot", tr("Training &plots…"),
        [&results](State) { return !results.plot().isEmpty(); },
        [this, &results] { savePlot(results.plot()); });
    addEntry(
        "export-history", tr("T&heir numbers…"),
        [&results](State) { return !results.plot().isEmpty(); },
        [this, &results] {
            saveFile("history", tableFormats(),
                     [history = results.plot().lastHistory()](Path file, State, const Job& job) {
                         writeTable(file, historyTable(history), job);
                     });
        });
    addEntry(
        "export-report", tr("&Report…"), [&workspace](State) { return workspace.hasData(); },
        [this, &view] {
            Project project = workspace_->project();
            project.view.box = view.viewport().visible();
            saveFile(
                "report", {tr("Web page (*.html)")},
                [project](Path file, State, const Job& job) { writeReport(file, project, job); });
        });
    addSeparator();
    addEntry(
        "export-types", tr("&Cell types…"),
        [](State state) { return !state.dataset->cells.types.empty(); },
        [this] {
            saveFile(
                "cell_types", tableFormats(),
                [](Path file, State state, const Job& job) {
                    writeTable(file, cellTypeTable(state.dataset->cells), job);
                },
                Saves::Types);
        });
    addEntry(
        "export-neighbours", tr("&Neighbour table…"),
        [](State state) { return state.graph != nullptr; },
        [this] {
            saveFile("neighbours", tableFormats(), [](Path file, State state, const Job& job) {
                writeTable(file, neighbourTable(state.dataset->cells, *state.graph), job);
            });
        });
    addEntry(
        "export-samples", tr("Statistics by sample and &type…"),
        [](State state) { return state.graph != nullptr; },
        [this] {
            saveFile("samples", tableFormats(), [](Path file, State state, const Job& job) {
                writeTable(file, sampleTable(*state.dataset, *state.graph), job);
            });
        });
    addEntry("export-edges", tr("&Edge table…"), hasEdges, [this] {
        saveFile(
            "edges", tableFormats(),
            [](Path file, State state, const Job& job) {
                exportEdges(file, state.interactions->pairs, *state.dataset, *state.interactions,
                            state.threshold, *levelsOf(state, job), job);
            },
            Saves::Interactions);
    });
    connect(&results.edges(), &EdgePanel::exportRequested, this, [this, &results] {
        saveFile("edges", tableFormats(),
                 [pairs = results.edges().shownPairs()](Path file, State state, const Job& job) {
                     exportEdges(file, pairs, *state.dataset, *state.interactions, state.threshold,
                                 *levelsOf(state, job), job);
                 });
    });
    addEntry(
        "export-domains", tr("&Domain table…"),
        [&workspace](State state) { return state.domains && !workspace.findingDomains(); },
        [this] {
            saveFile("domains", tableFormats(), [](Path file, State state, const Job& job) {
                writeTable(file, domainTable(state.dataset->cells, *state.domains), job);
            });
        });
    addGeneEntries();
    addEntry("export-assignment", tr("&Assignment table…"), hasSegmentation, [this] {
        saveFile(
            "assignment", tableFormats(),
            [](Path file, State state, const Job& job) {
                writeTable(file, assignmentTable(*state.segmentation), job);
            },
            Saves::Segmentation);
    });
    addToolEntries();
    addSeparator();
    addEntry("export-interactions", tr("All &interaction results…"), hasEdges, [this] {
        saveFolder(
            [](Path folder, State state, const Job& job) {
                writeInteractions(folder, *state.dataset, *state.interactions, state.threshold,
                                  *levelsOf(state, job), job);
            },
            Saves::Interactions);
    });
    addEntry(
        "export-signalling", tr("All signa&lling results…"),
        [](State state) { return state.signalling != nullptr; },
        [this] {
            saveFolder(
                [](Path folder, State state, const Job& job) {
                    writeSignalling(folder, *state.dataset, *state.signalling, job);
                    writeSignallingCharts(folder, *state.dataset, *state.signalling,
                                          signallingColours(state), job);
                },
                Saves::Nothing);
        });
    addEntry("export-segmentation", tr("All &segmentation results…"), hasSegmentation, [this] {
        saveFolder(
            [](Path folder, State state, const Job& job) {
                SegmentationResult typed = *state.segmentation;
                typed.dataset = state.dataset;
                writeSegmentation(folder, typed, job);
            },
            Saves::Segmentation);
    });
}

void ExportMenu::addToolEntries() {
    using enum ExchangeFormat;
    QMenu* tools = addMenu(tr("For &other tools"));
    // Without filters it is a folder.
    const auto add = [&](const QString& name, const QString& text, ExchangeFormat format,
                         const QStringList& filters, bool (*available)(State)) {
        const auto start = [this, format](const QString& path) {
            workspace_->startWork([workspace = workspace_, format, path,
                                   state = workspace_->state()](const Job& job) {
                job.report("Exporting");
                QString message = tr("Saved %1.").arg(path);
                for (const std::string& notice : exportFindings(
                         toPath(path), findingsOf(state, format, job), {.format = format}, job)) {
                    message += " " + qs(notice);
                }
                return [workspace, message] { Q_EMIT workspace->announced(message); };
            });
        };
        addEntry(
            "export-" + name, text, available,
            [=, this] {
                filters.isEmpty()
                    ? askForFolder(parentWidget(), tr("Choose a new or empty folder"), start)
                    : askWhereToSave(parentWidget(), tr("Export"), "cells", filters, start);
            },
            tools);
    };
    const auto hasCells = [](State state) { return state.dataset->cells.size() > 0; };
    const auto hasGraph = [](State state) { return state.graph != nullptr; };
    const auto hasOutlines = [](State state) { return state.dataset->cellOutlines.size() > 0; };
    add("cells", tr("&Cell table…"), CellTable, tableFormats(), hasCells);
    add("h5ad", tr("&Scanpy and Squidpy (AnnData)…"), AnnData, {"AnnData (*.h5ad)"}, hasGraph);
    add("mtx", tr("Se&urat (10x MTX)…"), Mtx, {}, hasCells);
    add("graphml", tr("C&ytoscape (GraphML)…"), GraphMl, {"GraphML (*.graphml)"}, hasGraph);
    add("geojson", tr("&QuPath (GeoJSON)…"), GeoJson, {"GeoJSON (*.geojson)"}, hasOutlines);
    add("geoparquet", tr("&Outlines (GeoParquet)…"), GeoParquet, {"GeoParquet (*.parquet)"},
        hasOutlines);
    add("explorer", tr("Xenium &Explorer (cell groups)…"), Explorer, {"CSV table (*.csv)"},
        [](State state) { return !state.dataset->cells.types.empty(); });
    add("ranger", tr("Xenium &Ranger (segmentation)…"), Ranger, {}, [](State state) {
        return state.dataset->cellOutlines.size() > 0 && !state.dataset->cellOfTranscript.empty();
    });
}

void ExportMenu::saveFigure(const QString& name, const FigureSubject& subject) {
    openFigureDialog(parentWidget(), subject, figureOptions_, [this, name, subject] {
        saveFile(name, figureFormats(),
                 [subject, options = figureOptions_](Path file, State, const Job& job) {
                     TissueFigure(subject, options, job).write(file);
                 });
    });
}

void ExportMenu::addGeneEntries() {
    const auto add = [this](const QString& name, const QString& text,
                            const std::function<bool(State)>& available, const QStringList& filters,
                            const Write& write) {
        addEntry(
            "export-" + name, text, available, [=, this] { saveFile(name, filters, write); },
            genes_);
    };
    const auto addFigure = [&](const QString& name, const QString& text, GenePage page) {
        add(
            name, text, [page](State state) { return whyNoFigure(state, page).isEmpty(); },
            figureFormats(),
            [page](Path file, State state, const Job&) { writeGeneFigure(file, state, page); });
    };
    addFigure("gene-figure", tr("The selected cell's as a &figure…"), GenePage::Initial);
    addFigure("pair-figure", tr("The selected &pair's as a figure…"), GenePage::Pair);
    add(
        "cell-genes", tr("The selected cell's as a &table…"),
        [](State state) { return whyNoFigure(state, GenePage::Refined).isEmpty(); }, tableFormats(),
        [](Path file, State state, const Job& job) {
            writeTable(file,
                       refinedLinkTable(state.dataset->cells, *state.interactions,
                                        state.selection.inspected().value_or(0)),
                       job);
        });
    add(
        "gene-networks", tr("&All cells' as a table…"),
        [](State state) { return state.interactions && state.interactions->genes; }, tableFormats(),
        [](Path file, State state, const Job& job) {
            writeTable(file, geneNetworkTable(state.dataset->cells, *state.interactions->genes),
                       job);
        });
    addMenu(genes_);
}

QAction* ExportMenu::addEntry(const QString& name, const QString& text,
                              const std::function<bool(State)>& available,
                              const std::function<void()>& trigger, QMenu* submenu) {
    QAction* action = (submenu != nullptr ? submenu : this)->addAction(text);
    action->setObjectName(name);
    action->setEnabled(false);
    const bool isFigure = name == "export-view" || name == "export-plot";
    connect(action, &QAction::triggered, this, [this, isFigure, trigger] {
        // Tables hold our cells, and what is exported is to be what is shown.
        if (!isFigure && workspace_->state().showing == Showing::Other) {
            workspace_->show(Showing::Ours);
        }
        trigger();
    });
    const auto refresh = [this, action, available, isFigure] {
        State state = workspace_->state();
        action->setEnabled(!workspace_->jobs().busy() && available(state) &&
                           (isFigure || !state.trial));
    };
    connect(workspace_, &Workspace::changed, action, refresh);
    connect(workspace_, &Workspace::statusChanged, action, refresh);
    return action;
}

void ExportMenu::start(const QString& path, const Write& write, Saves saves) {
    workspace_->startExport(
        path,
        [write, file = toPath(path), state = workspace_->state()](const Job& job) {
            refuseToOverwrite(file, state.dataset->sources);
            write(file, state, job);
        },
        saves);
}

void ExportMenu::saveFile(const QString& name, const QStringList& filters, const Write& write,
                          Saves saves) {
    askWhereToSave(parentWidget(), tr("Export"), name, filters,
                   [this, write, saves](const QString& path) { start(path, write, saves); });
}

void ExportMenu::saveFolder(const Write& write, Saves saves) {
    askForFolder(parentWidget(), tr("Choose a new or empty folder for the results"),
                 [this, write, saves](const QString& path) {
                     // No dialog has asked before replacing the files in it.
                     start(
                         path,
                         [write](Path folder, State state, const Job& job) {
                             if (std::filesystem::exists(folder / "metrics.json") ||
                                 std::filesystem::exists(folder / "signalling.csv") ||
                                 std::filesystem::exists(folder / "edges.csv")) {
                                 throw InputError(
                                     folder, "",
                                     "already holds results. Choose a new or empty folder.");
                             }
                             write(folder, state, job);
                         },
                         saves);
                 });
}

void ExportMenu::savePlot(const TrainingPlot& plot) {
    // A widget paints the plots, so this cannot go to the worker.
    askWhereToSave(parentWidget(), tr("Export"), "training", figureFormats(),
                   [this, &plot](const QString& path) {
                       try {
                           plot.writeTo(toPath(path));
                           Q_EMIT workspace_->announced(tr("Saved %1").arg(path));
                       } catch (const InputError& problem) {
                           Q_EMIT workspace_->failed(qs(problem.what()));
                       }
                   });
}

} // namespace juxta::ui
