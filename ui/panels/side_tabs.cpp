#include "ui/panels/side_tabs.h"

#include <QTabBar>

namespace juxta::ui {

SideTabs::SideTabs(Workspace& workspace, QWidget* inspector) : workspace_(&workspace) {
    setObjectName("side-tabs");
    setDocumentMode(true);
    addTab(inspector, tr("Inspector"));
    tabBar()->hide();
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        const Selection& selection = workspace_->state().selection;
        if (changes.testFlag(Change::Selection) &&
            (selection.cell || selection.edge || selection.transcript) &&
            !currentWidget()->property(showsSelectedCell).toBool()) {
            setCurrentIndex(0);
        }
    });
}

void SideTabs::addPage(QWidget* page, const QString& title,
                       const std::function<bool(const TissueState&)>& available,
                       std::optional<Step> step) {
    // Otherwise a page that is not even shown keeps the inspector as wide as itself.
    page->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    const int index = addTab(page, title);
    setTabVisible(index, false);
    connect(workspace_, &Workspace::changed, page,
            [this, index, available, step, before = Step::Data]() mutable {
                const bool shown = available(workspace_->state());
                const bool stepChosen = before != workspace_->step();
                before = workspace_->step();
                const bool arrives =
                    !isTabVisible(index) && !widget(index)->property(waitsToBeChosen).toBool();
                const bool forward = shown && (arrives || (stepChosen && step == before));
                if (!shown && currentIndex() == index) {
                    setCurrentIndex(0);
                }
                setTabVisible(index, shown);
                if (forward) {
                    setCurrentIndex(index);
                }
                bool several = false;
                for (int tab = 1; tab < count(); ++tab) {
                    several = several || isTabVisible(tab);
                }
                tabBar()->setVisible(several);
            });
}

} // namespace juxta::ui
