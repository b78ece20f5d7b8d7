#pragma once

#include "core/regions/region_file.h"
#include "ui/state/workspace.h"

#include <QWidget>

namespace juxta::ui {

/// The actions that open and save regions.
class RegionFiles : public QObject {
    Q_OBJECT

public:
    RegionFiles(Workspace& workspace, QWidget* window);

    [[nodiscard]] QList<QAction*> actions() const { return {open_, save_, saveInPixels_}; }
    [[nodiscard]] QAction* openAction() const { return open_; }
    [[nodiscard]] QAction* saveAction() const { return save_; }

Q_SIGNALS:
    /// What was passed over or mended in the file that was just opened.
    void noted(const QString& notices);

private:
    void read(const QString& path);
    void askForUnits(const RegionFile& file);
    /// Beside the regions that there are.
    void add(const RegionFile& file, const std::string& units);
    void save(const std::string& units);

    Workspace* workspace_;
    QWidget* window_;
    QAction* open_;
    QAction* save_;
    QAction* saveInPixels_;
};

} // namespace juxta::ui
