#pragma once

#include "ui/figures/drawing.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QTabBar;
class QTreeWidget;
class QTreeWidgetItem;

namespace juxta::ui {

class EvidenceList;
class GenePanel;

/// The selected cell with its genes and neighbours, the selected transcript with its candidate
/// cells, or else a summary of the data set.
class Inspector : public QWidget {
    Q_OBJECT

public:
    Inspector(Workspace& workspace, const QList<QAction*>& geneExports);

private:
    static constexpr int geneRole = Qt::UserRole + 1;
    static constexpr int cellRole = Qt::UserRole;
    static QIcon symbolIcon(Symbol symbol, const QColor& colour);

    void follow(const QTreeWidgetItem* item);
    void selectLater(const Selection& selection);
    void refresh();
    /// Keeps the lists, so that a click on a neighbour can become a double click.
    void showPartner();
    void showPage();
    void showDataset();
    void showCell(std::uint32_t cell);
    void showNeighbours(std::uint32_t cell);
    void showTranscript(std::uint32_t row);
    void listCandidates(const Candidates& candidates);

    Workspace* workspace_;
    QLabel* title_;
    QLabel* subtitle_;
    QTabBar* pages_;
    GenePanel* genes_;
    QTreeWidget* facts_;
    QLabel* note_;
    QTreeWidget* neighbours_;
    EvidenceList* evidence_;
    Selection shown_;
    int pageBeforePair_ = 1;
};

} // namespace juxta::ui
