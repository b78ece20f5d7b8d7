#pragma once

#include "ui/state/workspace.h"

#include <QMenu>

namespace juxta::ui {

/// What was opened before, kept between launches.
class RecentMenu : public QMenu {
    Q_OBJECT

public:
    RecentMenu(Workspace& workspace, QWidget* parent);

private:
    void rebuild(Workspace& workspace);
};

/// Shown until something is open: the ways to open data, and the recent files.
QWidget* welcomePage(const QList<QAction*>& openActions, const QList<QAction*>& recent);

} // namespace juxta::ui
