#pragma once

#include "ui/panels/step_card.h"
#include "ui/state/workspace.h"

class QAction;

/// The workflow's cards. Each keeps itself up to date with the workspace.
namespace juxta::ui {

StepCard* dataStep(Workspace& workspace, const QList<QAction*>& openActions);
StepCard* segmentationStep(Workspace& workspace);
StepCard* neighboursStep(Workspace& workspace);
StepCard* interactionsStep(Workspace& workspace);

/// The cards, of which the current one is unfolded, above the list of layers.
QWidget* workflowPanel(Workspace& workspace, const QList<QAction*>& openActions);

} // namespace juxta::ui
