#pragma once

#include "ui/tissue/tissue_view.h"

#include <QStringListModel>
#include <QToolBar>

class QComboBox;
class QLineEdit;

namespace juxta::ui {

/// Above the tissue: what to colour by, and a search for a gene or a cell.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    ViewBar(Workspace& workspace, TissueView& view, const QList<QAction*>& actions);
    void focusSearch();

private:
    void refresh(Changes changes);
    void findByName(const QString& name);

    Workspace* workspace_;
    TissueView* view_;
    QComboBox* colourBy_;
    QLineEdit* search_;
    QStringListModel genes_;
};

} // namespace juxta::ui
