#pragma once

#include "ui/state/tissue_state.h"

#include <QWidget>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace juxta::ui {

/// Adds a row beneath a neighbour's, and with its Qt::UserRole, for the strongest pair between the
/// two cells if there is one.
void addStrongestPair(QTreeWidgetItem& neighbour, const PairLevels& levels, std::uint32_t cell,
                      std::uint32_t other);

/// The ligand-receptor pairs on the selected edge, or why there are none.
class EvidenceList : public QWidget {
    Q_OBJECT

public:
    EvidenceList();

    void follow(const TissueState& state);

private:
    QLabel* note_;
    QTreeWidget* list_;
};

} // namespace juxta::ui
