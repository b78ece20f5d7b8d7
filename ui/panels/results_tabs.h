#pragma once

#include "ui/panels/edge_panel.h"
#include "ui/panels/quality_panel.h"
#include "ui/panels/training_panel.h"

#include <QTabWidget>

namespace juxta::ui {

/// Training, and the tables of whichever results exist.
class ResultsTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit ResultsTabs(Workspace& workspace);

    [[nodiscard]] const TrainingPlot& plot() const { return training_->plot(); }
    [[nodiscard]] EdgePanel& edges() const { return *edges_; }
    [[nodiscard]] QList<QAction*> comparisonActions() const { return quality_->actions(); }

private:
    TrainingPanel* training_;
    EdgePanel* edges_;
    QualityPanel* quality_;
};

} // namespace juxta::ui
