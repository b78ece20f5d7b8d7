#pragma once

#include "ui/panels/step_card.h"
#include "ui/state/workspace.h"

class QAction;

/// The workflow's cards. Each keeps itself up to date with the workspace.
namespace juxta::ui {

class SettingsForm;

/// Calls `refresh` now, and whenever the workspace or its jobs change.
void keepFresh(Workspace& workspace, QWidget* widget, const std::function<void()>& refresh);
SettingsForm* addForm(Workspace& workspace, StepCard& card, const Settings& settings);
/// Of the step whose job is under way.
StepCard::State runningOrPaused(Workspace& workspace);

StepCard* dataStep(Workspace& workspace, const QList<QAction*>& openActions);
StepCard* segmentationStep(Workspace& workspace, QAction* tryRegion);
StepCard* neighboursStep(Workspace& workspace);
StepCard* interactionsStep(Workspace& workspace);

/// "0.948–0.955", or a dash where no fold has the measure.
QString rangeOfFolds(const InteractionResult& result, double Assessment::* measure);

/// The cards, of which the current one is unfolded, above the list of layers.
QWidget* workflowPanel(Workspace& workspace, const QList<QAction*>& openActions,
                       QAction* tryRegion);

} // namespace juxta::ui
