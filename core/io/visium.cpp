#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/images/vendor_images.h"
#include "core/io/conventions.h"
#include "core/io/outline_files.h"
#include "core/io/tenx_matrix.h"
#include "core/io/text_blocks.h"
#include "core/io/vendors.h"

#include <format>
#include <nlohmann/json.hpp>
#include <numbers>
#include <utility>

namespace juxta {

namespace fs = std::filesystem;

namespace {

/// Archives often put the files of "spatial" beside the matrix.
std::optional<fs::path> spatialFile(Dataset& dataset, const VendorFolder& folder,
                                    const VendorFolder::Names& names) {
    const auto beside = vendor::source(dataset, folder, names);
    return beside ? beside : vendor::source(dataset, folder.inside("spatial"), names);
}

/// Zero unless the run states it, as Visium HD does.
double statedUmPerPixel(Dataset& dataset, const VendorFolder& folder) {
    const auto file = spatialFile(dataset, folder, {"scalefactors_json.json"});
    const auto factors = nlohmann::json::parse(file ? startOfText(*file) : "", nullptr, false);
    return factors.contains("microns_per_pixel") && factors["microns_per_pixel"].is_number()
               ? factors["microns_per_pixel"].get<double>()
               : 0;
}

Table readPositionTable(const fs::path& file, const Job& job) {
    if (findName(Table::headerOf(file), {"barcode"})) {
        return {file, job};
    }
    TextLayout layout = withoutHeader(detectLayout(startOfText(file), file));
    layout.columnNames = {"barcode",   "in_tissue",          "array_row",
                          "array_col", "pxl_row_in_fullres", "pxl_col_in_fullres"};
    return {file, layout, job};
}

/// Reads the spots under the tissue, and returns the µm per pixel that puts them 100 µm apart.
double readSpots(const Table& table, Cells& cells) {
    const auto numbers = [&](const std::string& name) {
        const std::string key = nameKey(name);
        return table.numbers(table.require({key}, name));
    };
    const auto ids = table.uniqueIds(table.require({"barcode"}, "barcode"));
    const auto inTissue = numbers("in_tissue");
    const auto x = numbers("pxl_col_in_fullres");
    const auto y = numbers("pxl_row_in_fullres");
    std::vector<Point> all(ids.size());
    for (std::size_t spot = 0; spot < ids.size(); ++spot) {
        all[spot] = {x[spot], y[spot]};
        if (inTissue[spot] != 0) {
            cells.ids.push_back(ids[spot]);
            cells.positions.push_back(all[spot]);
        }
    }
    return visium::scaleOfLattice(all, numbers("array_row"), numbers("array_col"));
}

/// Cell 7 of the outlines has the barcode "cellid_000000007-1".
Outlines readSegmented(const fs::path& file, OutlinesOf what, Dataset& dataset, const Job& job) {
    Outlines outlines = readOutlineFile(file, what, dataset.summary, job);
    for (std::string& id : outlines.owners.names) {
        id = parseNumber(id) ? std::format("cellid_{:0>9}-1", id) : id;
    }
    return outlines;
}

/// The folder of the chosen part of a Visium HD run; for other runs, the folder itself.
VendorFolder choosePart(const VendorFolder& folder, ImportOptions& options, Dataset& dataset) {
    const std::string wanted = std::exchange(options.part, {});
    std::vector<std::string> parts;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(folder.path() / visium::bins, absent)) {
        if (const std::string name = entry.path().filename().string();
            name.starts_with("square_")) {
            parts.push_back(name);
        }
    }
    // Cells first, and then the size of bin that the vendor recommends.
    std::ranges::sort(
        parts, {}, [](const std::string& name) { return std::pair(name != "square_008um", name); });
    if (fs::is_directory(folder.path() / visium::segmented)) {
        parts.insert(parts.begin(), visium::segmented);
    }
    if (parts.empty()) {
        return folder;
    }
    const std::string part = wanted.empty() ? parts.front() : wanted;
    if (std::erase(parts, part) == 0) {
        throw Ambiguity({.file = folder.path(),
                         .problem = std::format("has no part \"{}\".", part),
                         .key = "part",
                         .choices = parts});
    }
    options.guessed("part", part);
    if (!parts.empty()) {
        dataset.summary.notices.push_back(std::format(
            "This is \"{}\". The import setting Part opens {}.", part, listSome(parts, 8)));
    }
    return folder.inside(part.starts_with("square_") ? std::format("{}/{}", visium::bins, part)
                                                     : part);
}

} // namespace

double visium::scaleOfLattice(const std::vector<Point>& pixels, const std::vector<double>& rows,
                              const std::vector<double>& columns, double binUm) {
    // The lattice of spots is hexagonal, and a row uses every other column.
    const Point step = binUm > 0 ? Point{binUm, binUm} : Point{50, 50 * std::numbers::sqrt3};
    std::vector<double> factors;
    for (std::size_t spot = 0; spot < pixels.size(); ++spot) {
        const double factor =
            std::hypot((columns[spot] - columns[0]) * step.x, (rows[spot] - rows[0]) * step.y) /
            distance(pixels[spot], pixels[0]);
        if (std::isfinite(factor)) {
            factors.push_back(factor);
        }
    }
    return median(factors);
}

Dataset readVisium(const VendorFolder& folder, ImportOptions& options, const Job& job) {
    Dataset dataset{.name = folder.name()};
    const VendorFolder part = choosePart(folder, options, dataset);
    double umPerPixel = statedUmPerPixel(dataset, part);
    if (const auto outlines = vendor::source(dataset, part, {"cell_segmentations.geojson"})) {
        dataset.cellOutlines = readSegmented(*outlines, OutlinesOf::Cells, dataset, job);
        dataset.cells = cellsOfOutlines(dataset.cellOutlines);
        if (const auto nuclei = vendor::source(dataset, part, {"nucleus_segmentations.geojson"})) {
            dataset.nuclei = readSegmented(*nuclei, OutlinesOf::Nuclei, dataset, job);
        }
    } else if (const auto file =
                   spatialFile(dataset, part, {visium::positions, visium::oldPositions})) {
        const double fromLattice = readSpots(readPositionTable(*file, job), dataset.cells);
        const bool areBins =
            dataset.cells.size() > 0 && dataset.cells.ids.front().starts_with("s_");
        umPerPixel = umPerPixel > 0 || areBins ? umPerPixel : fromLattice;
        dataset.summary.notices.push_back(std::format(
            "Each \"cell\" here is a {}, which may cover several cells or a part of one.",
            areBins ? "bin" : "spot"));
    } else {
        throw InputError(part.path(), "",
                         "has no spatial/tissue_positions.csv, so the counts have no positions. "
                         "Add that folder, or open the matrix and coordinates as separate tables.");
    }
    options.umPerUnit = options.umPerUnit > 0 ? options.umPerUnit : umPerPixel;
    const bool flat = !fs::is_directory(part.path() / "spatial");
    // The parts of a Visium HD run only link to its images, and copies often lose those links.
    const bool isLinked =
        !flat && part.path() != folder.path() &&
        part.inside("spatial").find({"tissue_hires_image.png", "tissue_lowres_image.png"}).empty();
    const fs::path spatial = flat ? part.path() : part.path() / "spatial";
    dataset.images = visiumImages(isLinked ? folder.path() / "spatial" : spatial, 1,
                                  dataset.summary, flat ? part.writtenPrefix() : "", spatial);

    for (const std::string& name : visium::matrices) {
        if (const fs::path matrix = findTenxMatrix(part, name); !matrix.empty()) {
            vendor::joinMatrix(dataset, readTenxMatrix(dataset.sources.emplace_back(matrix), job),
                               matrix);
            return dataset;
        }
    }
    throw InputError(part.path(), "",
                     "has no filtered_feature_bc_matrix, as a folder or an .h5 file. Put it beside "
                     "the folder spatial.");
}

} // namespace juxta
