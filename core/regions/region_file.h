#pragma once

#include "core/base/job.h"
#include "core/base/setting.h"
#include "core/data/dataset.h"
#include "core/regions/region.h"

/// Regions as GeoJSON annotations, which QuPath reads and writes too. The units of a file are
/// `tissueUnits`, the name of one of the data's images for its pixels, or a number for the length
/// of one unit.
namespace juxta {

inline constexpr const char* tissueUnits = "tissue";

struct RegionFile {
    std::filesystem::path path;
    Regions regions;   ///< At least one, in the file's own coordinates
    std::string units; ///< Empty unless Juxta wrote it
    bool fromQuPath = false;
    std::vector<std::string> notices;

    /// QuPath counts in pixels, and does not say of which image.
    [[nodiscard]] bool needsUnits(const Dataset& dataset) const {
        return units.empty() && fromQuPath && !dataset.images.empty();
    }
};

/// Throws InputError about `file`, which names the `flag` that gives other units.
Affine unitsToTissue(const Dataset& dataset, const std::string& units,
                     const std::filesystem::path& file, std::string_view flag = "--region-units");

RegionFile readRegions(const std::filesystem::path& file, const Job& job);

/// The same in the tissue's coordinates. `units`, unless empty, overrules the file's.
RegionFile placedOn(const Dataset& dataset, RegionFile file, const std::string& units);

void writeRegions(const std::filesystem::path& file, const Regions& regions, const Dataset& dataset,
                  const std::string& units = tissueUnits);

/// The name may be empty if there is only one. Throws InputError with the names that there are.
const Region& requireRegion(const RegionFile& file, const std::string& name, std::string_view flag);

/// The one region that a command works on.
struct RegionChoice {
    std::filesystem::path file;
    std::string name;
    std::string units;
};

Settings settingsOf(RegionChoice& choice);

/// The data set itself where no file is chosen.
Dataset restrictedAsChosen(Dataset dataset, const RegionChoice& choice, const Job& job);

} // namespace juxta
