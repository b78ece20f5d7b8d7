#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTreeWidget;

namespace juxta::ui {

/// Our segmentation beside the others, in numbers, and the choice of one to see on the tissue.
/// Its actions() carry the keys.
class QualityPanel : public QWidget {
    Q_OBJECT

public:
    explicit QualityPanel(Workspace& workspace);

private:
    QWidget* makeControls();
    void fill(const SegmentationResult& result);
    void choose(const QString& key);
    void refreshControls();

    Workspace* workspace_;
    QTreeWidget* table_;
    QLabel* explanation_;
    QComboBox* others_;
    QAction* flip_;
    QAction* moved_;
    QPushButton* flipButton_;
    QCheckBox* movedBox_;
};

} // namespace juxta::ui
