#pragma once

#include "core/base/training_history.h"
#include "ui/figures/theme.h"

#include <QTimer>
#include <QWidget>
#include <filesystem>

class QCustomPlot;

namespace juxta::ui {

struct TrainingRun {
    QString name;
    TrainingHistory history;
    bool simulated = false;
};

/// Loss beside scores, by epoch. The last run is drawn in full, with its baselines as dashed
/// lines, and earlier ones by their loss and first score.
class TrainingPlot : public QWidget {
    Q_OBJECT

public:
    TrainingPlot();

    void setRuns(std::vector<TrainingRun> runs);
    [[nodiscard]] bool isEmpty() const {
        return runs_.empty() || runs_.back().history.loss.empty();
    }
    [[nodiscard]] const TrainingHistory& lastHistory() const { return runs_.back().history; }
    /// The points on the last run's loss curve, as drawn.
    [[nodiscard]] int drawnEpochs() const;

    /// On white, in any format of figures.
    void writeTo(const std::filesystem::path& file) const;

protected:
    void changeEvent(QEvent* event) override;

private:
    QCustomPlot* plot_;
    std::vector<TrainingRun> runs_;
    QTimer redrawTimer_;
};

} // namespace juxta::ui
