#pragma once

#include "ui/state/workspace.h"

#include <QMainWindow>

namespace juxta::ui {

class ProjectKeeper;
class ResultsTabs;
class TissueView;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    ProjectKeeper& keeper() { return *keeper_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QList<QAction*> addOpenActions(QMenu& menu);
    QList<QAction*> addZoomActions(QMenu& menu);
    void addThemeMenu(QMenu& menu);
    void addAnalysisMenu();
    void addHelpMenu();
    QDockWidget* addDock(const QString& title, QWidget* content, Qt::DockWidgetArea area,
                         QMenu& menu);
    void addDocks(const QList<QAction*>& openActions, const QList<QAction*>& geneExports,
                  QMenu& menu);
    void addStatusBar();
    void askToSave(const std::function<void()>& proceed);

    Workspace workspace_;
    TissueView* view_;
    ResultsTabs* results_;
    ProjectKeeper* keeper_;
    QAction* tryRegion_ = nullptr;
    bool discarding_ = false;
};

} // namespace juxta::ui
