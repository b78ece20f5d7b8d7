#pragma once

#include "ui/panels/gene_view.h"
#include "ui/state/workspace.h"

#include <QPointer>

class QLabel;

namespace juxta::ui {

/// A gene figure above its words. The inspector's panel is compact, and opens a large one in a
/// window of its own, which follows it.
class GenePanel : public QWidget {
    Q_OBJECT

public:
    GenePanel(Workspace& workspace, const QList<QAction*>& exports, bool large = false);

    /// For what is selected now.
    void showPage(GenePage page);

private:
    void enlarge();
    void colourTissueBy(const QString& name);

    Workspace* workspace_;
    bool large_;
    GenePage page_ = GenePage::Initial;
    GeneView* view_;
    QLabel* words_;
    QPointer<GenePanel> enlarged_;
};

} // namespace juxta::ui
