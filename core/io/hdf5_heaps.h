#pragma once

#include "core/base/job.h"

namespace juxta {

/// HDF5 keeps text of variable length in heaps, and version 1.14 loops for ever over one with an
/// entry of no length. Throws InputError for such a heap within the first 256 MiB of the file,
/// which keeps the check short.
void refuseEndlessHeaps(const std::filesystem::path& file, const Job& job);

} // namespace juxta
