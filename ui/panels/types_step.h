#pragma once

#include "ui/panels/steps.h"

namespace juxta::ui {

class SideTabs;

StepCard* typesStep(Workspace& workspace);

/// The list of types, their markers and the embedding.
void addTypesPage(SideTabs& tabs, Workspace& workspace);

} // namespace juxta::ui
