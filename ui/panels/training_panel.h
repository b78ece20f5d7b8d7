#pragma once

#include "ui/plots/training_plot.h"
#include "ui/state/workspace.h"

class QLabel;
class QListWidget;

namespace juxta::ui {

/// The live plot, beside the list of runs on this data. Ticked runs are overlaid.
class TrainingPanel : public QWidget {
    Q_OBJECT

public:
    explicit TrainingPanel(Workspace& workspace);

    [[nodiscard]] const TrainingPlot& plot() const { return *plot_; }

private:
    void begin(const QString& model, bool simulated);
    /// A run that ended before its first epoch leaves the list.
    void abandon();
    void untickAll();
    void showTicked();

    TrainingPlot* plot_;
    QLabel* applied_; ///< In place of the plot, until a run is ticked
    QListWidget* list_;
    std::vector<TrainingRun> runs_;
    bool unfinished_ = false;
};

} // namespace juxta::ui
