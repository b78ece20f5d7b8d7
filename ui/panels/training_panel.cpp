#include "ui/panels/training_panel.h"

#include "ui/panels/widgets.h"

#include <QBoxLayout>
#include <QListWidget>

namespace juxta::ui {

TrainingPanel::TrainingPanel(Workspace& workspace)
    : plot_(new TrainingPlot), applied_(mutedLabel()), list_(new QListWidget) {
    applied_->setObjectName("model-applied");
    applied_->setAlignment(Qt::AlignCenter);
    list_->setObjectName("runs");
    list_->setFrameShape(QFrame::NoFrame);
    list_->setFixedWidth(fontMetrics().horizontalAdvance('n') * 18);
    list_->setStyleSheet("QListWidget { padding-top: 12px; background: palette(base); }");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setSelectionMode(QAbstractItemView::NoSelection);
    list_->setToolTip(tr("Tick runs to overlay them"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(plot_, 1);
    layout->addWidget(applied_, 1);
    layout->addWidget(list_);
    showTicked();

    connect(list_, &QListWidget::itemChanged, this, &TrainingPanel::showTicked);
    connect(&workspace, &Workspace::trainingStarted, this,
            [this, &workspace](const QString& model) {
                begin(model, workspace.state().dataset->simulated);
            });
    const auto record = [this](const TrainingHistory& history) {
        runs_.back().history = history;
        unfinished_ = history.chosenEpoch == 0;
        showTicked();
    };
    connect(&workspace.jobs(), &JobRunner::epochFinished, this, record);
    connect(&workspace, &Workspace::trainingFinished, this, record);
    connect(&workspace.jobs(), &JobRunner::busyChanged, this, [this](bool busy) {
        if (!busy && std::exchange(unfinished_, false)) {
            abandon();
        }
    });
    connect(&workspace, &Workspace::modelApplied, this, [this](const QString& file) {
        applied_->setText(tr("Nothing was trained: the saved model %1 was applied.").arg(file));
        untickAll();
        showTicked();
    });
    connect(&workspace, &Workspace::opened, this, [this] {
        applied_->clear();
        list_->clear();
        runs_.clear();
        unfinished_ = false;
        showTicked();
    });
}

void TrainingPanel::untickAll() {
    for (int row = 0; row < list_->count(); ++row) {
        list_->item(row)->setCheckState(Qt::Unchecked);
    }
}

void TrainingPanel::begin(const QString& model, bool simulated) {
    applied_->clear();
    untickAll();
    runs_.push_back(
        {.name = QStringLiteral("%1 %2").arg(model).arg(
             1 + std::ranges::count_if(
                     runs_, [&](const TrainingRun& run) { return run.name.startsWith(model); })),
         .simulated = simulated});
    unfinished_ = true;
    (new QListWidgetItem(runs_.back().name, list_))->setCheckState(Qt::Checked);
}

void TrainingPanel::abandon() {
    if (!runs_.back().history.loss.empty()) {
        runs_.back().name += tr(", stopped");
        list_->item(list_->count() - 1)->setText(runs_.back().name);
        return;
    }
    runs_.pop_back();
    delete list_->takeItem(list_->count() - 1);
    if (!runs_.empty()) {
        list_->item(list_->count() - 1)->setCheckState(Qt::Checked);
    }
    showTicked();
}

void TrainingPanel::showTicked() {
    std::vector<TrainingRun> shown;
    for (int row = 0; row < list_->count(); ++row) {
        if (list_->item(row)->checkState() == Qt::Checked) {
            shown.push_back(runs_[row]);
        }
    }
    const bool applied = !applied_->text().isEmpty();
    applied_->setVisible(applied && shown.empty());
    plot_->setHidden(applied && shown.empty());
    list_->setVisible(runs_.size() > (applied ? 0 : 1));
    plot_->setRuns(std::move(shown));
}

} // namespace juxta::ui
