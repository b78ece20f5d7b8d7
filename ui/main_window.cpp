#include "ui/main_window.h"

#include "core/learn/device.h"
#include "ui/appearance.h"
#include "ui/export_menu.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/experiments_window.h"
#include "ui/panels/import_dialog.h"
#include "ui/panels/inspector.h"
#include "ui/panels/manual_window.h"
#include "ui/panels/public_data_dialog.h"
#include "ui/panels/regions_page.h"
#include "ui/panels/samples_page.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/side_tabs.h"
#include "ui/panels/signalling_pane.h"
#include "ui/panels/status_widgets.h"
#include "ui/panels/steps.h"
#include "ui/panels/types_step.h"
#include "ui/panels/view_bar.h"
#include "ui/panels/welcome_page.h"
#include "ui/panels/widgets.h"
#include "ui/project_keeper.h"
#include "ui/state/qt_text.h"
#include "ui/tissue/opengl.h"
#include "ui/tissue/region_tools.h"
#include "ui/view_menu.h"

#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDockWidget>
#include <QDropEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QStyleHints>
#include <QUndoStack>

namespace juxta::ui {
namespace {

QWidget* stacked(QWidget* top, QWidget* rest) {
    auto* both = new QWidget;
    auto* layout = new QVBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(top);
    layout->addWidget(rest, 1);
    return both;
}

Qt::ColorScheme chosenScheme() {
    return static_cast<Qt::ColorScheme>(QSettings().value("theme").toInt());
}

} // namespace

MainWindow::MainWindow()
    : view_(new TissueView(workspace_)), results_(new ResultsTabs(workspace_)),
      keeper_(new ProjectKeeper(workspace_, *view_, *this)) {
    applyAppearance(chosenScheme());
    setWindowTitle("Juxta");
    setWindowIcon(icon("juxta"));
    setAcceptDrops(true);

    QMenu& file = *menuBar()->addMenu(tr("&File"));
    const QList<QAction*> openActions = addOpenActions(file);
    auto* recent = new RecentMenu(workspace_, this);
    auto* exports = new ExportMenu(workspace_, *view_, *results_, this);
    file.addMenu(recent);
    file.addSeparator();
    keeper_->addEntries(file);
    connect(keeper_, &ProjectKeeper::saved, recent, &RecentMenu::remember);
    file.addMenu(exports);
    file.addSeparator();
    file.addActions((new RegionFiles(workspace_, this))->actions());
    file.addSeparator();
    file.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);

    QMenu& edit = *menuBar()->addMenu(tr("&Edit"));
    QAction* undo = workspace_.undoStack().createUndoAction(this, tr("&Undo"));
    QAction* redo = workspace_.undoStack().createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    undo->setShortcut(QKeySequence::Undo);
    redo->setObjectName("redo");
    redo->setShortcuts(QKeySequence::Redo);
    edit.addActions({undo, redo});
    edit.addSeparator();
    QMenu& view = *menuBar()->addMenu(tr("&View"));
    auto* bar = new ViewBar(workspace_, *view_, addZoomActions(view) << exports->viewAction());
    const QList<QAction*> tools = (new RegionTools(workspace_, *view_))->tools();
    bar->insertActions(bar->actions().front(), tools);
    view.addActions(tools);
    view.addSeparator();
    edit.addAction(tr("&Find a gene, cell or type"), QKeySequence::Find, bar,
                   &ViewBar::focusSearch);
    edit.addAction(tr("&Clear the selection"), Qt::Key_Escape, this,
                   [this] { workspace_.select({}); });
    QWidget* views = addViewEntries(view, workspace_, *view_);
    view.addActions(results_->comparisonActions());
    view.addSeparator();
    addThemeMenu(view);
    addAnalysisMenu();
    addHelpMenu();

    auto* pages = new QStackedWidget;
    pages->addWidget(welcomePage(openActions, findChild<QAction*>("tutorial"), recent->actions()));
    pages->addWidget(stacked(
        bar, stacked(restrictionBanner(workspace_), stacked(trialBanner(workspace_), views))));
    setCentralWidget(stacked(errorBanner(workspace_), pages));
    connect(&workspace_, &Workspace::opened, this, [this, pages] {
        if (pages->count() > 1) {
            delete pages->widget(0); // Its size would otherwise set a minimum for the tissue
        }
    });
    connect(&workspace_, &Workspace::projectOpened, this, [this] {
        for (SettingsForm* form : findChildren<SettingsForm*>()) {
            form->reload();
        }
        Q_EMIT workspace_.statusChanged();
    });
    connect(&workspace_, &Workspace::importAsked, this,
            [this](const ImportRequest& request) { showImportDialog(this, workspace_, request); });
    connect(&workspace_, &Workspace::discardAsked, this, &MainWindow::askToSave);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    addDocks(openActions, exports->geneActions(), view);
    addStatusBar();
}

MainWindow::~MainWindow() {
    // The widgets refer to the workspace, which as a member would go before them.
    workspace_.blockSignals(true);
    delete keeper_;
    delete takeCentralWidget();
    qDeleteAll(findChildren<QDockWidget*>());
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
}

QList<QAction*> MainWindow::addOpenActions(QMenu& menu) {
    const auto open = [this](const QString& path) { workspace_.open(toPath(path)); };
    const QList<QAction*> actions = {
        menu.addAction(
            tr("&Open a file…"), QKeySequence::Open, this,
            [this] {
                askForFiles(this, tr("Open a file, or several as samples"),
                            tr("Projects, tables, AnnData and runs (*.juxta *.csv *.tsv *.txt *.gz "
                               "*.parquet *.h5ad *.h5 *.mtx *.xenium);;All files (*)"),
                            std::bind_front(&Workspace::openSamples, &workspace_));
            }),
        menu.addAction(tr("Open a &folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this,
                       [this, open] {
                           askForFolder(this,
                                        tr("Open a Xenium, MERSCOPE, CosMx, Visium or Zarr folder"),
                                        open);
                       }),
        menu.addAction(tr("Open separate &tables…"), this,
                       [this] {
                           askForSeparateTables(this, [this](const SeparateTables& tables) {
                               workspace_.open(tables);
                           });
                       }),
        menu.addAction(tr("&Public data sets…"), this,
                       [this] { offerPublicData(this, workspace_, builtInCatalogue()); }),
        menu.addAction(tr("Open the &demo tissue"), &workspace_, &Workspace::openDemo)};
    return actions;
}

QList<QAction*> MainWindow::addZoomActions(QMenu& menu) {
    constexpr double zoomStep = 1.5;
    const QList<QAction*> actions = {
        menu.addAction(icon("zoom-out"), tr("Zoom &out"), QKeySequence::ZoomOut, this,
                       [this] { view_->zoomBy(1 / zoomStep); }),
        menu.addAction(icon("zoom-in"), tr("Zoom &in"), QKeySequence::ZoomIn, this,
                       [this] { view_->zoomBy(zoomStep); }),
        menu.addAction(icon("fit"), tr("&Fit the tissue"), Qt::CTRL | Qt::Key_0, view_,
                       &TissueView::fitTissue)};
    menu.addSeparator();
    return actions;
}

void MainWindow::addThemeMenu(QMenu& menu) {
    QMenu* themes = menu.addMenu(tr("&Theme"));
    auto* group = new QActionGroup(this);
    const QStringList names = {tr("Follow the &system"), tr("&Light"),
                               tr("&Dark")}; // In the order of Qt::ColorScheme
    for (int scheme = 0; scheme < names.size(); ++scheme) {
        QAction* action = group->addAction(themes->addAction(names[scheme], this, [scheme] {
            QSettings().setValue("theme", scheme);
            applyAppearance(chosenScheme());
        }));
        action->setCheckable(true);
        action->setChecked(scheme == static_cast<int>(chosenScheme()));
    }
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this,
            [] { applyAppearance(chosenScheme()); });
    menu.addSeparator();
}

void MainWindow::addAnalysisMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("&Analysis"));
    QAction* segment = menu.addAction(tr("&Segment transcripts"), &workspace_, &Workspace::segment);
    tryRegion_ = menu.addAction(tr("Try on the &visible region"), this,
                                [this] { workspace_.tryRegion(view_->viewport().visible()); });
    QAction* train = menu.addAction(tr("&Train TENET"), &workspace_, &Workspace::trainInteractions);
    QAction* find = menu.addAction(tr("&Find signals"), &workspace_, &Workspace::findSignals);
    QAction* pause = menu.addAction(tr("&Pause"), &workspace_.jobs(), &JobRunner::setPaused);
    pause->setCheckable(true);
    QAction* cancel = menu.addAction(tr("&Cancel"), Qt::CTRL | Qt::Key_Period, &workspace_.jobs(),
                                     &JobRunner::cancel);
    const auto refresh = [=, this] {
        const Dataset& dataset = *workspace_.state().dataset;
        const bool busy = workspace_.jobs().busy();
        segment->setEnabled(!busy && workspace_.canSegment());
        tryRegion_->setEnabled(segment->isEnabled());
        train->setEnabled(!busy && !workspace_.state().trial && dataset.cells.size() > 0);
        train->setText(!workspace_.interactionOptions.trains() ? tr("&Apply the saved TENET model")
                                                               : tr("&Train TENET"));
        find->setEnabled(train->isEnabled() && !dataset.cells.types.empty());
        pause->setEnabled(busy);
        pause->setChecked(workspace_.jobs().paused());
        cancel->setEnabled(busy);
    };
    keepFresh(workspace_, &menu, refresh);
    addExperimentEntries(menu, workspace_, this);
}

void MainWindow::addHelpMenu() {
    QMenu& menu = *menuBar()->addMenu(tr("&Help"));
    menu.addAction(tr("Ten-minute &tutorial"), this, [this] { showManual(this, "tutorial.md"); })
        ->setObjectName("tutorial");
    menu.addAction(tr("&Manual"), QKeySequence::HelpContents, this,
                   [this] {
                       // In the order of Step.
                       const QStringList headings = {"",           "segmentation", "cell-types",
                                                     "neighbours", "interactions", "signalling"};
                       showManual(this,
                                  "window.md#" + headings[static_cast<int>(workspace_.step())]);
                   })
        ->setObjectName("help");
    menu.addSeparator();
    menu.addAction(tr("&About Juxta"), this, [this] {
        QMessageBox::about(
            this, tr("About Juxta"),
            tr("Juxta %1\n\nDrag to pan, scroll to zoom, click a cell to see its neighbourhood, "
               "and double-click to move closer.\n\n"
               "Free software under the GNU General Public License, version 3 or later.")
                .arg(QApplication::applicationVersion()));
    });
    menu.addAction(tr("About &Qt"), qApp, &QApplication::aboutQt);
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area,
                                 QMenu& menu) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setWidget(content);
    dock->setTitleBarWidget(new QWidget);
    dock->setFeatures(QDockWidget::DockWidgetClosable);
    addDockWidget(area, dock);
    menu.addAction(dock->toggleViewAction());
    return dock;
}

void MainWindow::addDocks(const QList<QAction*>& openActions, const QList<QAction*>& geneExports,
                          QMenu& menu) {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    QDockWidget* workflow =
        addDock(tr("Workflow"), workflowPanel(workspace_, openActions, tryRegion_),
                Qt::LeftDockWidgetArea, menu);
    auto* side = new SideTabs(workspace_, new Inspector(workspace_, geneExports));
    side->addPage(
        new SignallingPane(workspace_), tr("Signalling"),
        [](const TissueState& state) { return state.signalling != nullptr; }, Step::Signalling);
    QDockWidget* inspector = addDock(tr("Inspector"), side, Qt::RightDockWidgetArea, menu);
    addTypesPage(*side, workspace_);
    // Charts need more room than the inspector, which gives it back to the tissue.
    connect(side, &QTabWidget::currentChanged, this,
            [this, inspector, before = 0](int tab) mutable {
                if (const int roomy = width() * 3 / 8; tab > 0 && inspector->width() < roomy) {
                    before = inspector->width();
                    resizeDocks({inspector}, {roomy}, Qt::Horizontal);
                } else if (tab == 0 && before > 0) {
                    resizeDocks({inspector}, {std::exchange(before, 0)}, Qt::Horizontal);
                }
            });
    side->addPage(new RegionsPage(workspace_, *findChild<RegionFiles*>()), tr("Regions"),
                  [](const TissueState& state) { return !state.regions.empty(); });
    side->addPage(new SamplesPage(workspace_), tr("Samples"),
                  [](const TissueState& state) { return state.dataset->cells.sampleCount() > 1; });
    QDockWidget* results = addDock(tr("Results"), results_, Qt::BottomDockWidgetArea, menu);
    resizeDocks({workflow, inspector}, {262, 280}, Qt::Horizontal);
    resizeDocks({results}, {225}, Qt::Vertical);
    restoreState(QSettings().value("docks").toByteArray());

    // Each appears once it has something to show.
    for (QDockWidget* dock : {workflow, inspector, results}) {
        dock->hide();
        dock->toggleViewAction()->setEnabled(false);
    }
    connect(&workspace_, &Workspace::opened, this, [=] {
        for (QDockWidget* dock : {workflow, inspector, results}) {
            dock->setVisible(dock != results);
            dock->toggleViewAction()->setEnabled(true);
        }
    });
    connect(&workspace_, &Workspace::projectOpened, results, [this, results] {
        const TissueState& state = workspace_.state();
        results->setVisible(state.segmentation || state.interactions || state.signalling);
    });
    connect(&workspace_, &Workspace::statusChanged, results, [this, results] {
        if (workspace_.isRunning(Step::Segmentation) || workspace_.isRunning(Step::Interactions) ||
            workspace_.isRunning(Step::Signalling)) {
            results->show();
        }
    });
}

void MainWindow::addStatusBar() {
    QLabel* position = mutedLabel();
    position->setObjectName("hover");
    position->setWordWrap(false);
    position->setIndent(8);
    position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(view_, &TissueView::hovered, position, &QLabel::setText);
    connect(&workspace_, &Workspace::announced, statusBar(),
            [this](const QString& message) { statusBar()->showMessage(message, 8000); });
    if (availableOpenGl() == OpenGl::Missing) {
        statusBar()->showMessage(tr("OpenGL is not available. Everything works without it; for "
                                    "smoother zooming, install your graphics card's driver."));
    }
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(position, 1);
    statusBar()->addPermanentWidget(jobIndicator(workspace_.jobs()));
    statusBar()->addPermanentWidget(deviceChooser(workspace_.runOptions, availableDevices()));
}

void MainWindow::askToSave(const std::function<void()>& proceed) {
    askToDiscard(this, workspace_.unsavedResults(), proceed,
                 [this, proceed] { keeper_->save(proceed); });
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!workspace_.unsavedResults().isEmpty() && !discarding_) {
        event->ignore();
        askToSave([this] {
            discarding_ = true;
            close();
        });
        return;
    }
    workspace_.jobs().cancel();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("docks", saveState());
    QMainWindow::closeEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    const QList<QUrl> urls = event->mimeData()->urls();
    event->setAccepted(!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile));
}

void MainWindow::dropEvent(QDropEvent* event) {
    QStringList paths;
    std::ranges::transform(event->mimeData()->urls(), std::back_inserter(paths),
                           &QUrl::toLocalFile);
    workspace_.openSamples(paths);
}

} // namespace juxta::ui
