#pragma once

#include "ui/state/workspace.h"

#include <QMenu>
#include <QThreadPool>

namespace juxta::ui {

/// What was opened before, kept between launches.
class RecentMenu : public QMenu {
    Q_OBJECT

public:
    RecentMenu(Workspace& workspace, QWidget* parent);

    void remember(const QString& path);

private:
    void rebuild();

    Workspace* workspace_;
    QStringList paths_;
    QThreadPool writer_; ///< Settings wait for the disk, which a large project may be keeping busy
};

/// Shown until something is open: the ways to open data, and the recent files.
QWidget* welcomePage(const QList<QAction*>& openActions, QAction* tutorial,
                     const QList<QAction*>& recent);

} // namespace juxta::ui
