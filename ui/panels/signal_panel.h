#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace juxta::ui {

class ResultTable;

/// The table of signals with its filters. A row lights its contacts on the tissue.
class SignalPanel : public QWidget {
    Q_OBJECT

public:
    explicit SignalPanel(Workspace& workspace);

private:
    void fill();
    void explain();
    void markLitRow();
    void exportRows();

    Workspace* workspace_;
    QLineEdit* search_;
    QCheckBox* all_;
    QLabel* count_;
    ResultTable* table_;
    QLabel* explanation_;
    std::shared_ptr<const SignallingResult> result_;
    std::vector<std::uint32_t> rows_; ///< Positions in its `tested`, ascending
    bool choosing_ = false;
};

} // namespace juxta::ui
