#include "core/io/spatialdata_table.h"

#include "core/base/text.h"
#include "core/io/anndata_parts.h"
#include "core/io/outline_files.h"
#include "core/io/vendors.h"

#include <format>
#include <regex>
#include <utility>

namespace juxta {
namespace {

bool areDistinct(const std::vector<std::string>& ids) {
    const auto first = matchNames(ids, ids);
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (ids[row].empty() || std::cmp_not_equal(first[row], row)) {
            return false;
        }
    }
    return true;
}

/// A cell of the table, and its shape.
struct Match {
    std::size_t cell = 0;
    Box box;
    Point centre;
};

/// Whether `map` takes most of the positions onto their shapes.
bool lieOnShapes(const std::vector<Point>& positions, const Affine& map,
                 const std::vector<Match>& matches) {
    return 2 * std::ranges::count_if(matches,
                                     [&](const Match& match) {
                                         return match.box.grown(1e-3).contains(
                                             map(positions[match.cell]));
                                     }) >
           std::ssize(matches);
}

/// The positions in obsm have no transformation, so the shapes tell which coordinates they are in.
/// `instances` is empty for the cells of other regions.
void placeOnShapes(const ZarrStore& store, const SpatialElement& region, const Affine& toFrame,
                   const std::vector<std::string>& instances, Dataset& dataset) {
    Dataset aside; // The same shapes are reported where they are read as outlines
    const Outlines outlines = largestOfEach(readShapes(store, region, aside));
    const Cells centres = cellsOfOutlines(outlines);
    const auto shapeOf = matchNames(instances, centres.ids);
    std::vector<Match> matches;
    for (std::size_t cell = 0; cell < shapeOf.size(); ++cell) {
        if (shapeOf[cell] != noLabel) {
            matches.push_back({.cell = cell, .centre = centres.positions[shapeOf[cell]]});
            for (const Point vertex : outlines.rings[shapeOf[cell]]) {
                matches.back().box.include(vertex);
            }
        }
    }
    if (matches.empty()) {
        dataset.summary.notices.push_back(std::format(
            "None of the table's cells is in \"{}\", which it describes.", region.name));
        return;
    }
    std::vector<Affine> maps{Affine()};
    std::ranges::transform(region.toSystem, std::back_inserter(maps),
                           [](const auto& system) { return system.second.inverse(); });
    auto& positions = dataset.cells.positions;
    const auto toShapes = std::ranges::find_if(
        maps, [&](const Affine& map) { return lieOnShapes(positions, map, matches); });
    for (std::size_t cell = 0; cell < positions.size(); ++cell) {
        if (!instances[cell].empty()) {
            positions[cell] =
                toShapes == maps.end() ? Point{NAN, NAN} : toFrame((*toShapes)(positions[cell]));
        }
    }
    if (toShapes == maps.end()) {
        for (const Match& match : matches) {
            positions[match.cell] = toFrame(match.centre);
        }
    }
}

} // namespace

void readSpatialDataTable(const ZarrStore& store, const SpatialDataParts& parts,
                          ImportOptions options, Dataset& dataset) {
    const AnnData table(store, parts.table + "/");
    Cells& cells = dataset.cells;
    cells.ids = table.obs().index();
    const auto column = [&](const std::string& name) {
        return std::ranges::count(table.obs().columns(), name) > 0
                   ? table.obs().labels(name, cells.size()).texts()
                   : std::vector<std::string>();
    };
    const std::string regionKey = store.attribute(parts.table, "region_key");
    const auto regions = column(regionKey);
    auto instances = column(store.attribute(parts.table, "instance_key"));
    if (instances.empty()) {
        instances = cells.ids;
    }
    // Labels are numbered afresh, while transcripts and outlines keep the instrument's ids.
    for (const auto& ids : {parts.regions.empty() ? column("cell_id") : instances, instances}) {
        if (!ids.empty() && areDistinct(ids)) {
            cells.ids = ids;
            break;
        }
    }
    table.requireDistinct(cells.ids);

    const bool hasPositions = table.readPositions(dataset, options);
    if (!hasPositions) {
        cells.positions.assign(cells.size(), {NAN, NAN});
    }
    for (const SpatialElement& region :
         options.positions.empty() ? parts.regions : std::vector<SpatialElement>()) {
        if (region.isLabels() && hasPositions && parts.regionCount > 1) {
            continue; // Nothing else is opened that the positions must agree with
        }
        auto own = instances;
        for (std::size_t cell = 0; parts.regionCount > 1 && cell < own.size(); ++cell) {
            own[cell] = regions.empty() || regions[cell] != region.name ? "" : own[cell];
        }
        const SpatialElement* frame = parts.frame();
        placeOnShapes(store, region, region.into(frame ? *frame : region).value_or(Affine()), own,
                      dataset);
    }
    const std::size_t unplaced =
        std::ranges::count_if(cells.positions, [](Point p) { return !std::isfinite(p.x + p.y); });
    if (unplaced > 0 && parts.regions.empty()) {
        throw table.lackOfPositions();
    }
    if (unplaced > 0) {
        throw store.error(parts.table, std::format("has {} with no shape and no position. Remove "
                                                   "them, or name positions with --positions.",
                                                   counted(unplaced, "cell")));
    }
    table.readExpression(dataset, options);
    if (parts.regionCount > 1 && options.sampleColumn.empty()) {
        options.sampleColumn = regionKey;
        options.guessed("sample-column", regionKey);
        dataset.summary.notices.emplace_back(
            "Each region of the table is a sample, and no edge joins two of them.");
    }
    table.readAnnotations(dataset, options);
}

void recogniseVisium(const ZarrStore& store, const SpatialDataParts& parts,
                     const ImportOptions& options, Dataset& dataset) {
    const AnnDataFrame obs(store, parts.table + "/obs");
    const auto has = [&](const char* name) { return std::ranges::count(obs.columns(), name) > 0; };
    if (parts.regionCount > 1 || !has("array_row") || !has("array_col")) {
        return;
    }
    const auto barcodes = obs.index();
    std::smatch match;
    if (barcodes.front().size() > 40 || !areDistinct(barcodes) ||
        !std::regex_match(barcodes.front(), match, std::regex(R"(s_(\d+)um_.*|[ACGT]{16}-\d+)"))) {
        return;
    }
    Cells& cells = dataset.cells;
    std::vector<std::string>& owners = dataset.cellOutlines.owners.names;
    const auto cellOf = matchNames(owners, cells.ids);
    for (std::size_t owner = 0; owner < owners.size(); ++owner) {
        owners[owner] = cellOf[owner] == noLabel ? owners[owner] : barcodes[cellOf[owner]];
    }
    cells.ids = barcodes;

    const double factor = visium::scaleOfLattice(
        cells.positions, obs.numbers("array_row", cells.size()),
        obs.numbers("array_col", cells.size()), parseNumber(match.str(1)).value_or(0));
    std::string notice = std::format("These are Visium {}, which are not single cells.",
                                     match[1].matched ? "bins" : "spots");
    if (factor > 0 && options.umPerUnit == 0) {
        for (auto* points :
             {&cells.positions, &dataset.cellOutlines.rings.values, &dataset.nuclei.rings.values}) {
            std::ranges::transform(*points, points->begin(), Affine::scaling(factor));
        }
        dataset.inMicrometres = true;
        notice += std::format(" By their spacing, a pixel is {:.4g} µm.", factor);
    }
    dataset.summary.notices.push_back(notice);
}

} // namespace juxta
