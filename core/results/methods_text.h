#pragma once

#include "core/project/project.h"

namespace juxta {

/// What was done to the cells in use, as sentences to adapt for a paper. Empty if nothing was.
std::string methodsText(const Project& project);

} // namespace juxta
