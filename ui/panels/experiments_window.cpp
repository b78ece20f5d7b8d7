#include "ui/panels/experiments_window.h"

#include "core/base/text.h"
#include "core/experiments/figures.h"
#include "core/experiments/folder.h"
#include "core/experiments/published.h"
#include "core/experiments/tables.h"
#include "core/io/output_file.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/figure_dialog.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_view.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QScreen>
#include <QScrollArea>
#include <QSpinBox>
#include <QTabBar>

namespace juxta::ui {
namespace {

using Path = const std::filesystem::path&;

QPushButton* plainButton(const QString& name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAutoDefault(false); // Return in a field must not start hours of work
    return button;
}

/// Returns the label.
QLabel* addLabelled(QBoxLayout& row, const Setting& setting, QWidget* editor) {
    auto* label = new QLabel(qs(setting.label));
    editor->setObjectName(qs(setting.key));
    editor->setAccessibleName(label->text());
    editor->setToolTip(plainToolTip(qs(setting.help)));
    label->setIndent(row.isEmpty() ? 0 : 14);
    row.addWidget(label);
    row.addWidget(editor);
    return label;
}

} // namespace

ExperimentsWindow::ExperimentsWindow(Workspace& workspace, QWidget* parent)
    : QDialog(parent), workspace_(&workspace), experiments_(workspace), tabs_(new QTabBar),
      chart_(new ChartView), status_(plainLabel()) {
    setWindowTitle(tr("Experiments"));
    setWindowFlag(Qt::WindowMaximizeButtonHint);
    tabs_->setExpanding(false);
    tabs_->setDocumentMode(true);
    const Setting choice = settingsOf(experiments_.options).front();
    for (const Choice::Option& option : std::get<Choice>(choice.target).options) {
        tabs_->addTab(qs(option.label));
    }
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(chart_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 8);
    layout->addWidget(tabs_);
    layout->addLayout(settingsRow());
    layout->addWidget(scroller, 1);
    layout->addLayout(actionRow());
    resize(QSize(1040, 680).boundedTo(screen()->availableSize() - QSize(20, 50)));

    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        experiments_.options.experiment = static_cast<Experiment>(index);
        experiments_.follow();
    });
    keepUp([this] {
        tabs_->setEnabled(!experiments_.running());
        status_->setText(describeState());
        redraw();
    });
    connect(&workspace.jobs(), &JobRunner::progressed, this, [this](const QString& stage) {
        if (experiments_.running()) {
            status_->setText(stage);
        }
    });
    const auto follow = [this] {
        if (isVisible()) {
            experiments_.follow();
        }
    };
    keepFresh(workspace, this, follow);
    connect(&experiments_, &Experiments::changed, this, follow, Qt::QueuedConnection);
}

void ExperimentsWindow::showExperiment(Experiment experiment) {
    if (!experiments_.running()) {
        tabs_->setCurrentIndex(static_cast<int>(experiment));
    }
    experiments_.follow();
    show();
    raise();
    activateWindow();
}

void ExperimentsWindow::keepUp(const std::function<void()>& refresh) {
    connect(&experiments_, &Experiments::changed, this, refresh);
    refresh();
}

QBoxLayout* ExperimentsWindow::settingsRow() {
    SweepOptions& options = experiments_.options;
    const auto setting = [all = settingsOf(options)](const std::string& key) {
        return *std::ranges::find(all, key, &Setting::key);
    };
    const auto listField = [this](std::string* list) {
        auto* field = new QLineEdit(qs(*list));
        field->setFixedWidth(field->fontMetrics().horizontalAdvance(field->text()) + 24);
        connect(field, &QLineEdit::textChanged, this, [this, list](const QString& text) {
            *list = text.toStdString();
            experiments_.follow();
        });
        return field;
    };
    auto* graph = new QComboBox;
    graph->addItems({tr("The paper's"), tr("My settings")});
    connect(graph, &QComboBox::currentIndexChanged, this, [this](int index) {
        experiments_.paperGraph = index == 0;
        experiments_.follow();
    });
    auto* repeats = new QSpinBox;
    repeats->setRange(static_cast<int>(setting("repeats").minimum),
                      static_cast<int>(setting("repeats").maximum));
    repeats->setValue(options.repeats);
    connect(repeats, &QSpinBox::valueChanged, this, [this](int value) {
        experiments_.options.repeats = value;
        experiments_.follow();
    });
    QLineEdit* shares = listField(&options.shares);
    QLineEdit* levels = listField(&options.noiseLevels);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 2, 12, 2);
    addLabelled(*row,
                {.key = "sweep-graph",
                 .label = "Graph",
                 .help = "The TENET paper joins each cell to its 5 nearest. Your settings are "
                         "those of the Neighbours step. The model is always set in the "
                         "Interactions step."},
                graph);
    addLabelled(*row, setting("repeats"), repeats);
    addLabelled(*row, setting("shares"), shares);
    QLabel* levelsLabel = addLabelled(*row, setting("noise-levels"), levels);
    row->addStretch();
    keepUp([=, this] {
        for (QWidget* editor : std::array<QWidget*, 4>{graph, repeats, shares, levels}) {
            editor->setEnabled(!experiments_.running());
        }
        levels->setVisible(experiments_.options.experiment == Experiment::Noise);
        levelsLabel->setVisible(experiments_.options.experiment == Experiment::Noise);
    });
    return row;
}

QBoxLayout* ExperimentsWindow::actionRow() {
    QPushButton* run = plainButton("run-experiment", {});
    run->setProperty("role", "primary");
    run->setMinimumWidth(110);
    QPushButton* cancel = plainButton("cancel-experiment", tr("Cancel"));
    cancel->setToolTip(tr("Finished fits are kept"));
    QPushButton* exports = plainButton("export-experiment", tr("Export"));
    exports->setMenu(exportMenu());
    const Setting about = settingsOf(experiments_.options).back();
    auto* published = new QCheckBox(qs(about.label));
    published->setObjectName(qs(about.key));
    published->setToolTip(plainToolTip(qs(about.help)));
    published->setChecked(experiments_.options.published);
    status_->setObjectName("experiment-status");
    connect(run, &QPushButton::clicked, &experiments_, &Experiments::run);
    connect(cancel, &QPushButton::clicked, &workspace_->jobs(), &JobRunner::cancel);
    connect(published, &QCheckBox::toggled, this, [this](bool on) {
        experiments_.options.published = on;
        redraw();
    });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(12, 2, 12, 0);
    row->setSpacing(12);
    row->addWidget(run);
    row->addWidget(status_, 1);
    row->addWidget(cancel);
    row->addWidget(published);
    row->addWidget(exports);
    keepUp([=, this] {
        const auto& sweep = experiments_.sweep();
        const bool begun = sweep && sweep->finished() > 0;
        run->setText(begun && !sweep->complete() && !experiments_.running() ? tr("Resume")
                                                                            : tr("Run"));
        run->setEnabled(experiments_.canRun());
        cancel->setVisible(experiments_.running());
        exports->setEnabled(begun && !experiments_.loading());
        published->setVisible(sweep && !publishedFor(*sweep).empty());
    });
    return row;
}

QMenu* ExperimentsWindow::exportMenu() {
    using Write = std::function<void(Path, const Sweep&, bool published)>;
    auto* menu = new QMenu(this);
    // What is written is what was on view when the entry was chosen.
    const auto handler = [this](const Write& write) -> PathHandler {
        return [this, write, sweep = experiments_.sweep(),
                published = experiments_.options.published](const QString& path) {
            save(path, [&](Path file) {
                refuseToOverwrite(file, sweep->dataset->sources);
                write(file, *sweep, published);
            });
        };
    };
    const auto ask = [=, this](const QString& name, const QStringList& filters,
                               const Write& write) {
        if (experiments_.sweep()) { // Other data may have arrived behind the figure's dialog
            askWhereToSave(this, tr("Export"),
                           qs(nameOf(experiments_.options.experiment)) + "_" + name, filters,
                           handler(write));
        }
    };
    const auto add = [=, this](const QString& name, const QString& text, const QStringList& filters,
                               const Write& write) {
        QAction* action = menu->addAction(text, this, [=] { ask(name, filters, write); });
        action->setObjectName("export-experiment-" + name);
        return action;
    };
    menu->addAction(tr("&Figure…"), this,
                    [=, this] {
                        openChartDialog(this, chart_->maker(), [=](const ChartFigure& figure) {
                            ask("figure", figureFormats(),
                                [figure](Path file, const Sweep&, bool) { figure.write(file); });
                        });
                    })
        ->setObjectName("export-experiment-figure");
    add("summary", tr("&Summary table…"), tableFormats(),
        [](Path file, const Sweep& sweep, bool theirs) {
            writeTable(file, summaryTable(sweep, theirs), {});
        });
    QAction* tolerance = add("tolerance", tr("Table of &drops and means…"), tableFormats(),
                             [](Path file, const Sweep& sweep, bool theirs) {
                                 writeTable(file, toleranceTable(sweep, theirs), {});
                             });
    add("runs", tr("Table of &every fit…"), tableFormats(),
        [](Path file, const Sweep& sweep, bool) { writeTable(file, runTable(sweep), {}); });
    menu->addSeparator();
    QAction* all = menu->addAction(tr("&All results…"), this, [=, this] {
        askForFolder(this, tr("Choose a folder for the results"),
                     handler([this](Path folder, const Sweep& sweep, bool theirs) {
                         const std::string notice = exportSweep(folder, sweep, theirs);
                         status_->setText(status_->text() + ". " + qs(notice));
                     }));
    });
    all->setObjectName("export-experiment-all");
    keepUp(
        [=, this] { tolerance->setVisible(experiments_.options.experiment == Experiment::Noise); });
    return menu;
}

void ExperimentsWindow::save(const QString& path, const std::function<void(Path)>& write) {
    // These are small, so they need not wait for a sweep that is running.
    try {
        status_->setText(tr("Saved %1").arg(path)); // First, so that `write` can add to it
        write(toPath(path));
    } catch (const std::exception& problem) {
        status_->setText(qs(problem.what()));
        if (experiments_.running()) {
            Q_EMIT workspace_->failed(status_->text()); // Progress is about to take its place
        }
    }
}

void ExperimentsWindow::redraw() {
    if (!experiments_.sweep()) {
        chart_->setChart(nullptr);
        return;
    }
    chart_->setChart([sweep = experiments_.sweep(),
                      published = experiments_.options.published](const ChartTheme& theme) {
        return sweepFigure(*sweep, published, theme);
    });
}

QString ExperimentsWindow::describeState() const {
    const auto& sweep = experiments_.sweep();
    if (experiments_.running()) {
        return status_->text();
    }
    if (!sweep || !experiments_.problem().isEmpty()) {
        return experiments_.problem();
    }
    const QString fits = qs(counted(sweep->fits.size(), "fit"));
    if (sweep->complete()) {
        return tr("Finished: %1.").arg(fits);
    }
    const QString time = qs(roughDuration(estimateSeconds(*sweep)));
    const QString state =
        sweep->finished() == 0
            ? tr("%1, about %2.").arg(fits, time)
            : tr("%1 of %2 done, about %3 left.").arg(sweep->finished()).arg(fits, time);
    return state + (workspace_->jobs().busy() ? tr(" Another job has to end first.") : "");
}

void addExperimentEntries(QMenu& menu, Workspace& workspace, QWidget* window) {
    const QStringList texts = {QMenu::tr("Experiment on the share &held out…"),
                               QMenu::tr("Experiment on &noise…"), QMenu::tr("A&blation…")};
    menu.addSeparator();
    for (int index = 0; index < texts.size(); ++index) {
        const auto experiment = static_cast<Experiment>(index);
        QAction* action = menu.addAction(texts[index], window, [=, &workspace] {
            auto* found = window->findChild<ExperimentsWindow*>();
            (found != nullptr ? found : new ExperimentsWindow(workspace, window))
                ->showExperiment(experiment);
        });
        action->setObjectName("experiment-" + qs(nameOf(experiment)));
        keepFresh(workspace, &menu, [action, &workspace] {
            action->setEnabled(workspace.state().dataset->cells.size() > 0);
        });
    }
}

} // namespace juxta::ui
