#pragma once

#include <string>

namespace juxta {

/// In bytes.
double installedMemory();

/// Throws InputError if `task` needs more than this computer has. The system would otherwise end
/// the program late in the job, with every result that is not exported yet.
void requireMemory(double bytes, const std::string& task, const std::string& remedy);

} // namespace juxta
