// Picks a region of a file by its name, for the command line.
#include "core/base/text.h"
#include "core/regions/region_file.h"
#include "core/regions/subset.h"

#include <format>

namespace juxta {

const Region& requireRegion(const RegionFile& file, const std::string& name,
                            std::string_view flag) {
    if (name.empty() && file.regions.size() == 1) {
        return file.regions.front();
    }
    if (const Region* region = regionNamed(file.regions, name)) {
        return *region;
    }
    std::string names;
    for (const Region& region : file.regions) {
        names += std::format("{}\"{}\"", names.empty() ? "" : ", ", region.name);
    }
    throw InputError(file.path, "",
                     std::format("{}. Give {} as one of {}.",
                                 name.empty() ? "holds " + counted(file.regions.size(), "region")
                                              : std::format("has no region \"{}\"", name),
                                 flag, names));
}

Settings settingsOf(RegionChoice& choice) {
    return {{.key = "region",
             .label = "Region",
             .help = "GeoJSON with a region, to work on that alone.",
             .target = &choice.file},
            {.key = "region-name",
             .label = "Its name",
             .help = "Which region, if the file has several.",
             .target = &choice.name},
            {.key = "region-units",
             .label = "Its units",
             .help = "For regions from other tools: tissue, the name of the image whose pixels "
                     "they count, or the length of one unit.",
             .target = &choice.units}};
}

Dataset restrictedAsChosen(Dataset dataset, const RegionChoice& choice, const Job& job) {
    if (choice.file.empty()) {
        if (!choice.name.empty()) {
            throw InputError("--region-name needs a file of regions. Give it with --region.");
        }
        return dataset;
    }
    const RegionFile file = placedOn(dataset, readRegions(choice.file, job), choice.units);
    Dataset part = restrictedTo(dataset, requireRegion(file, choice.name, "--region-name"));
    part.sources.push_back(choice.file);
    std::ranges::copy(file.notices, std::back_inserter(part.summary.notices));
    return part;
}

} // namespace juxta
