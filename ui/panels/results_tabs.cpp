#include "ui/panels/results_tabs.h"

#include "core/base/text.h"
#include "ui/panels/signal_panel.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>

namespace juxta::ui {
namespace {

/// A table above the words that explain it.
struct ExplainedTable : QWidget {
    ExplainedTable(const QString& name, const QStringList& headers)
        : table(numberTable(headers)), explanation(mutedLabel()) {
        table->setObjectName(name);
        table->setSelectionMode(QAbstractItemView::NoSelection);
        explanation->setMargin(6);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(table, 1);
        layout->addWidget(explanation);
    }

    QTreeWidget* table;
    QLabel* explanation;
};

void fillScores(const ExplainedTable& page, const InteractionResult& result) {
    page.table->clear();
    const auto add = [&](const Assessment& row, bool bold) {
        addRow(*page.table,
               {qs(row.label), fixed(row.testAp), fixed(row.testAuroc), fixed(row.proximalAp),
                fixed(row.intermediateAp), fixed(row.nearAp)},
               bold);
    };
    add(result.model, true);
    if (result.folds.size() > 1) {
        QStringList ranges = {QWidget::tr("    Range of %1 folds").arg(result.folds.size())};
        for (const auto measure :
             {&Assessment::testAp, &Assessment::testAuroc, &Assessment::proximalAp,
              &Assessment::intermediateAp, &Assessment::nearAp}) {
            ranges << rangeOfFolds(result, measure);
        }
        addRow(*page.table, ranges);
    }
    std::ranges::for_each(result.baselines, [&](const Assessment& row) { add(row, false); });
    page.explanation->setText(
        QWidget::tr("AP is average precision on held-out edges against as many random pairs: 0.5 "
                    "is chance and 1 is perfect. Near AP sets "
                    "proximal edges against pairs that just missed being one. Distance wins "
                    "because edges are made from it. %1 %2")
            .arg(qs(scoreMeaning(result.options)),
                 !result.genes ? ""
                               : QWidget::tr("The gene networks had %1 and %2.")
                                     .arg(qs(counted(result.genes->chosen.names.size(), "gene")),
                                          qs(counted(result.genes->chosen.completePairs,
                                                     "ligand-receptor pair")))));
    for (const std::string& notice : result.notices) {
        page.explanation->setText(page.explanation->text() + " " + qs(notice));
    }
}

} // namespace

ResultsTabs::ResultsTabs(Workspace& workspace)
    : training_(new TrainingPanel(workspace)), edges_(new EdgePanel(workspace)),
      quality_(new QualityPanel(workspace)) {
    auto* scores =
        new ExplainedTable("scores", {tr("Method"), tr("Held-out AP"), tr("AUROC"),
                                      tr("Proximal AP"), tr("Intermediate AP"), tr("Near AP")});
    setDocumentMode(true);
    addTab(training_, tr("Training"));
    addTab(edges_, tr("Edges"));
    addTab(scores, tr("Scores"));
    addTab(quality_, tr("Quality"));
    auto* found = new SignalPanel(workspace);
    addTab(found, tr("Signals"));
    keepFresh(workspace, found, [this, found, &workspace, wanted = false]() mutable {
        const bool running = workspace.isRunning(Step::Signalling);
        const bool exists = workspace.state().signalling != nullptr;
        setTabVisible(indexOf(found), running || exists);
        const bool inFront = running || (exists && workspace.step() == Step::Signalling);
        if (!std::exchange(wanted, inFront) && inFront) {
            setCurrentWidget(found);
        }
    });

    connect(&workspace, &Workspace::trainingStarted, this, [this] { setCurrentWidget(training_); });
    connect(&workspace, &Workspace::modelApplied, this,
            [this, scores] { setCurrentWidget(scores); });
    connect(&workspace, &Workspace::segmentationFinished, this,
            [this] { setCurrentWidget(quality_); });
    connect(&workspace, &Workspace::changed, this, [=, this, &workspace](Changes changes) {
        if (!changes.testAnyFlags(Change::Cells | Change::Interactions)) {
            return;
        }
        const auto& interactions = workspace.state().interactions;
        const bool trial = workspace.state().trial.has_value();
        setTabVisible(indexOf(edges_), interactions != nullptr);
        setTabVisible(indexOf(scores), interactions != nullptr);
        setTabVisible(indexOf(quality_), trial || workspace.lastSegmentation() != nullptr);
        setTabText(indexOf(quality_), trial ? tr("Quality of the trial") : tr("Quality"));
        if (interactions) {
            fillScores(*scores, *interactions);
        }
    });
}

} // namespace juxta::ui
