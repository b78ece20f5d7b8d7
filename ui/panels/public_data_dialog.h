#pragma once

#include "ui/downloads/public_catalogue.h"

class QWidget;

namespace juxta::ui {

class Workspace;

/// Lists the catalogue without blocking. A chosen tissue is fetched and opened, and a chosen table
/// of pairs becomes that of the Interactions and Signalling steps.
void offerPublicData(QWidget* parent, Workspace& workspace, const PublicCatalogue& catalogue);

} // namespace juxta::ui
