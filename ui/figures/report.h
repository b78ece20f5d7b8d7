#pragma once

#include "core/project/project.h"

namespace juxta::ui {

/// One HTML file that needs no other, and runs no script.
void writeReport(const std::filesystem::path& file, const Project& project, const Job& job);

} // namespace juxta::ui
