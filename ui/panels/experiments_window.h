#pragma once

#include "ui/state/experiments.h"

#include <QDialog>

class QBoxLayout;
class QLabel;
class QMenu;
class QTabBar;

namespace juxta::ui {

class ChartView;

/// The TENET paper's experiments and the ablation. It is a window of its own, since the figures
/// need more room than a dock has, and closing it does not stop a sweep.
class ExperimentsWindow : public QDialog {
    Q_OBJECT

public:
    ExperimentsWindow(Workspace& workspace, QWidget* parent);

    void showExperiment(Experiment experiment);
    [[nodiscard]] const Experiments& experiments() const { return experiments_; }

private:
    QBoxLayout* settingsRow();
    QBoxLayout* actionRow();
    QMenu* exportMenu();
    void save(const QString& path, const std::function<void(const std::filesystem::path&)>& write);
    void keepUp(const std::function<void()>& refresh);
    void redraw();
    [[nodiscard]] QString describeState() const;

    Workspace* workspace_;
    Experiments experiments_;
    QTabBar* tabs_;
    ChartView* chart_;
    QLabel* status_;
};

/// Adds an entry for each experiment. They open the window, which is made when first asked for.
void addExperimentEntries(QMenu& menu, Workspace& workspace, QWidget* window);

} // namespace juxta::ui
