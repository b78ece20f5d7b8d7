#include "core/exchange/exchange.h"

#include "core/base/text.h"
#include "core/exchange/outline_exports.h"
#include "core/io/anndata_writing.h"
#include "core/io/graphml_writing.h"
#include "core/io/mtx_writing.h"
#include "core/io/output_file.h"
#include "core/io/pair_tables.h"
#include "core/results/columns.h"
#include "core/results/tables.h"

#include <format>
#include <map>
#include <ranges>

namespace juxta {
namespace {

namespace fs = std::filesystem;

/// The id and the position, then what else is known.
Columns cellTable(const Findings& findings) {
    const Dataset& dataset = *findings.dataset;
    const Cells& cells = dataset.cells;
    const auto all = std::views::iota(std::size_t{0}, cells.size());
    Columns columns = {{"cell_id", namesOf(all, cells.ids, std::identity())},
                       {"x", valuesOf(cells.positions, &Point::x)},
                       {"y", valuesOf(cells.positions, &Point::y)}};
    for (const auto& [name, labels] : {std::pair{"cell_type", &cells.types},
                                       {"sample", &cells.samples},
                                       {"domain", findings.domains}}) {
        if (labels != nullptr && !labels->empty()) {
            columns.push_back({name, *labels});
        }
    }
    columns.push_back({"total", valuesOf(all, [&](std::size_t cell) {
                           const auto entries = dataset.expression.cells[cell];
                           return std::transform_reduce(entries.begin(), entries.end(), 0.0,
                                                        std::plus(),
                                                        std::mem_fn(&Expression::Entry::value));
                       })});
    return columns;
}

Columns edgesOf(const Findings& findings) {
    return findings.reconstruction.empty()
               ? neighbourTable(findings.dataset->cells, *findings.graph)
               : findings.reconstruction;
}

/// Both ways round, with each row in order.
template <typename Weight>
SparseRows symmetric(const Edges& edges, std::size_t cells, const Weight& weightAt) {
    SparseRows rows = SparseRows::gather(cells, [&](const auto& add) {
        for (std::size_t at = 0; at < edges.size(); ++at) {
            const auto weight = static_cast<float>(weightAt(at));
            add(edges[at].first, {.gene = edges[at].second, .value = weight});
            add(edges[at].second, {.gene = edges[at].first, .value = weight});
        }
    });
    for (std::size_t cell = 0; cell < cells; ++cell) {
        std::ranges::sort(std::span(rows.values).subspan(rows.offsets[cell], rows[cell].size()), {},
                          &Expression::Entry::gene);
    }
    return rows;
}

AnnDataExtras extrasOf(const Findings& findings) {
    const Dataset& dataset = *findings.dataset;
    const std::size_t cells = dataset.cells.size();
    AnnDataExtras extras{
        .obs = cellTable(findings),
        .uns = {{"length_unit", {dataset.lengthUnit()}},
                {"source", {dataset.name + (dataset.simulated ? " (simulated)" : "")}}}};
    extras.obs.erase(extras.obs.begin(), extras.obs.begin() + 3);
    if (!dataset.cells.types.empty()) {
        auto& colours =
            extras.uns.emplace_back("cell_type_colors", std::vector<std::string>()).second;
        std::ranges::transform(findings.typeColours, std::back_inserter(colours),
                               [](Colour colour) { return std::format("#{:06x}", colour); });
    }
    const auto add = [&](const char* name, const Edges& edges, const auto& weightAt) {
        extras.obsp.emplace_back(name, symmetric(edges, cells, weightAt));
    };
    const auto one = [](std::size_t) { return 1; };
    const Edges& proximal = findings.graph->proximal;
    add("spatial_connectivities", proximal, one);
    add("spatial_distances", proximal,
        [&](std::size_t at) { return edgeLength(dataset.cells, proximal[at]); });
    add("intermediate_connectivities", findings.graph->intermediate, one);

    const Columns& table = findings.reconstruction;
    if (!table.empty()) {
        add("reconstruction_connectivities", reconstructedEdges(table), one);
    }
    if (const auto scores = std::ranges::find(table, "score", &Column::name);
        scores != table.end()) {
        const auto& sources = std::get<Labels>(table[0].values).codes;
        Edges listed(sources.size());
        std::ranges::transform(sources, std::get<Labels>(table[1].values).codes, listed.begin(),
                               &Edge::between);
        visitOwned(*scores, [&]<typename Values>(const Values& values) {
            if constexpr (std::ranges::range<Values>) {
                add("reconstruction_scores", listed, [&](std::size_t at) { return values[at]; });
            }
        });
    }
    return extras;
}

std::vector<std::string> writeExplorerGroups(const fs::path& file, const Cells& cells,
                                             const Job& job) {
    std::vector<std::uint32_t> listed;
    for (std::uint32_t cell = 0; cell < cells.size(); ++cell) {
        if (!cells.types[cell].empty() && !cells.ids[cell].starts_with("fragment-")) {
            listed.push_back(cell);
        }
    }
    if (listed.empty()) {
        throw InputError("Explorer's groups are the cell types, and these cells have none. Find "
                         "the cell types first.");
    }
    writeTable(
        file,
        {{"cell_id", namesOf(listed, cells.ids, std::identity())},
         {"group", Labels{.names = cells.types.names, .codes = take(cells.types.codes, listed)}}},
        job);
    if (listed.size() == cells.size()) {
        return {};
    }
    return {std::format("Left out {} without a type, or without an id that Explorer knows.",
                        counted(cells.size() - listed.size(), "cell"))};
}

} // namespace

Settings settingsOf(ExchangeOptions& options) {
    return {
        {.key = "format",
         .label = "Format",
         .help = "What to write. Automatic follows the extension, and gives the cells for a table.",
         .target = Choice::of(options.format, {{"auto", "Automatic"},
                                               {"cells", "Cell table"},
                                               {"edges", "Edge table"},
                                               {"h5ad", "AnnData"},
                                               {"mtx", "10x MTX"},
                                               {"graphml", "GraphML"},
                                               {"geojson", "GeoJSON"},
                                               {"geoparquet", "GeoParquet"},
                                               {"explorer", "Xenium Explorer"},
                                               {"ranger", "Xenium Ranger"}})},
        {.key = "units",
         .label = "Units of GeoJSON",
         .help =
             "The name of an image for its pixels, tissue, or the length of one unit. Without it, "
             "the pixels of the first image if there is one, since QuPath counts in those.",
         .target = &options.units}};
}

ExchangeFormat formatFor(const fs::path& target, ExchangeFormat chosen) {
    using enum ExchangeFormat;
    static const std::map<std::string, ExchangeFormat> implied = {
        {".csv", CellTable},        {".tsv", CellTable},   {".parquet", CellTable},
        {".h5ad", AnnData},         {".graphml", GraphMl}, {".geojson", GeoJson},
        {".geoparquet", GeoParquet}};
    const auto found = implied.find(lowerCase(target.extension().string()));
    if (chosen == ByExtension && found == implied.end()) {
        throw InputError(target, "",
                         "names no format. End it in .csv, .tsv, .parquet, .h5ad, .graphml, "
                         ".geojson or .geoparquet, or give --format.");
    }
    return chosen == ByExtension ? found->second : chosen;
}

std::vector<std::string> exportFindings(const fs::path& target, const Findings& findings,
                                        const ExchangeOptions& options, const Job& job) {
    const Dataset& dataset = *findings.dataset;
    refuseToOverwrite(target, dataset.sources);
    if (dataset.cells.size() == 0) {
        throw InputError("There are no cells to export. Segment the transcripts first.");
    }
    switch (formatFor(target, options.format)) {
    case ExchangeFormat::ByExtension:
    case ExchangeFormat::CellTable:
        writeTable(target, cellTable(findings), job);
        break;
    case ExchangeFormat::EdgeTable:
        writeTable(target, edgesOf(findings), job);
        break;
    case ExchangeFormat::AnnData:
        writeAnnData(target, dataset, extrasOf(findings), job);
        break;
    case ExchangeFormat::Mtx:
        requireEmptyFolder(target);
        writeMtxFolder(target, dataset, job);
        writeTable(target / "metadata.csv", cellTable(findings), job);
        break;
    case ExchangeFormat::GraphMl: {
        Columns nodes = cellTable(findings);
        nodes.front().name = "name"; // Which Cytoscape and igraph show
        writeGraphMl(target, nodes, edgesOf(findings), job);
        break;
    }
    case ExchangeFormat::GeoJson:
        return writeCellsForQuPath(target, dataset, findings.typeColours, options.units, job);
    case ExchangeFormat::GeoParquet:
        return writeOutlineTable(target, dataset, job);
    case ExchangeFormat::Explorer:
        return writeExplorerGroups(target, dataset.cells, job);
    case ExchangeFormat::Ranger:
        requireEmptyFolder(target);
        return writeForRanger(target, dataset, job);
    }
    return {};
}

} // namespace juxta
