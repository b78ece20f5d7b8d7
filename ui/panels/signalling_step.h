#pragma once

#include "ui/panels/steps.h"

class QLineEdit;

namespace juxta::ui {

StepCard* signallingStep(Workspace& workspace);

/// Keeps a form's field on the table of pairs that both steps use, and offers the public ones.
void sharePairsField(Workspace& workspace, QLineEdit& field);

/// Starts the explanation of a result that is out of date; else empty.
QString staleSignalsWarning(const Workspace& workspace);

} // namespace juxta::ui
