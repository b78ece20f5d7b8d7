#pragma once

#include "ui/panels/edge_model.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace juxta::ui {

/// The sortable table of reconstructed edges. A row lights its pair on the tissue, and a cell
/// selected there narrows the table to its own edges.
class EdgePanel : public QWidget {
    Q_OBJECT

public:
    explicit EdgePanel(Workspace& workspace);

    /// As filtered and sorted.
    [[nodiscard]] std::vector<ScoredPair> shownPairs() const;

Q_SIGNALS:
    void exportRequested();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void markSelectedEdge();

    Workspace* workspace_;
    EdgeModel model_;
    std::optional<std::uint32_t> cell_;
    bool outdated_ = false; ///< Millions of pairs are only sorted once they are looked at
    bool marking_ = false;
    QLineEdit* search_;
    QComboBox* status_;
    QComboBox* range_;
    QCheckBox* heldOut_;
    QLabel* count_;
    QTableView* table_;
};

} // namespace juxta::ui
