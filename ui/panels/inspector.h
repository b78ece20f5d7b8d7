#pragma once

#include "ui/figures/drawing.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace juxta::ui {

/// The selected cell with its genes and neighbours, the selected transcript with its candidate
/// cells, or else a summary of the data set.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

private:
    static constexpr int geneRole = Qt::UserRole + 1;
    static constexpr int cellRole = Qt::UserRole;
    static QIcon symbolIcon(Symbol symbol, const QColor& colour);

    void follow(const QTreeWidgetItem* item);
    void refresh();
    void showDataset();
    void showCell(std::uint32_t cell);
    void showNeighbours(std::uint32_t cell);
    void showTranscript(std::uint32_t row);
    void listCandidates(const Candidates& candidates);

    Workspace* workspace_;
    QLabel* title_;
    QLabel* subtitle_;
    QTreeWidget* facts_;
    QLabel* note_;
    QTreeWidget* neighbours_;
};

} // namespace juxta::ui
