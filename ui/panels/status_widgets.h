#pragma once

#include "core/learn/device.h"
#include "ui/state/workspace.h"

#include <QWidget>

namespace juxta::ui {

/// The running job's stage and progress, with Pause and Cancel. Hidden between jobs.
QWidget* jobIndicator(JobRunner& jobs);

/// Names where training runs, and of several devices lets the user choose.
QWidget* deviceChooser(RunOptions& run, const std::vector<DeviceChoice>& devices);

/// The last error, until it is dismissed or the next job starts.
QWidget* errorBanner(Workspace& workspace);

/// Shown during a trial, with the way back.
QWidget* trialBanner(Workspace& workspace);

/// The same while the analysis is restricted to a region.
QWidget* restrictionBanner(Workspace& workspace);

} // namespace juxta::ui
