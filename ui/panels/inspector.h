#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace juxta::ui {

/// The selected cell with its genes and neighbours, or else a summary of the data set.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

private:
    void refresh();
    void showDataset();
    void showCell(std::uint32_t cell);
    void showNeighbours(std::uint32_t cell);

    Workspace* workspace_;
    QLabel* title_;
    QLabel* subtitle_;
    QTreeWidget* facts_;
    QLabel* note_;
    QTreeWidget* neighbours_;
};

} // namespace juxta::ui
