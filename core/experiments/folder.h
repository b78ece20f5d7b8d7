#pragma once

#include "core/experiments/sweep.h"

/// A folder of results holds any of the experiments, on one data set with one set of settings.
namespace juxta {

/// Where the command line stores the fits.
inline std::filesystem::path fitsIn(const std::filesystem::path& folder) {
    return folder / "fits";
}

/// Records in sweep.json what the folder is for. Throws InputError if it holds results of other
/// data or settings. Returns a notice if the tables of another plan will be replaced.
std::string claimFolder(const std::filesystem::path& folder, const Sweep& sweep);

/// The tables and the figure, as far as the sweep has come, in a folder that it has claimed.
void writeSweep(const std::filesystem::path& folder, const Sweep& sweep, bool published);

/// Claims the folder and writes it with the fits, so that the command line can carry on in it.
/// Returns the notice of claimFolder().
std::string exportSweep(const std::filesystem::path& folder, const Sweep& sweep, bool published);

} // namespace juxta
