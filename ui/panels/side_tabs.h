#pragma once

#include "ui/state/workspace.h"

#include <QTabWidget>

namespace juxta::ui {

/// The inspector and, beside the tissue that they are linked to, the charts of whichever results
/// exist.
class SideTabs : public QTabWidget {
    Q_OBJECT

public:
    SideTabs(Workspace& workspace, QWidget* inspector);

    /// The page comes forward when it becomes `available`, and with the step that it belongs to.
    void addPage(QWidget* page, const QString& title,
                 const std::function<bool(const TissueState&)>& available,
                 std::optional<Step> step = {});

private:
    Workspace* workspace_;
};

/// A page with this property set shows the selected cell itself, and so stays in front.
inline constexpr const char* showsSelectedCell = "showsSelectedCell";
/// One with this does not come forward on becoming available.
inline constexpr const char* waitsToBeChosen = "waitsToBeChosen";

} // namespace juxta::ui
