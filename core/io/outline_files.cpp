#include "core/io/outline_files.h"

#include "core/base/text.h"
#include "core/io/cell_keys.h"
#include "core/io/geojson.h"
#include "core/io/shape_table.h"
#include "core/spatial/rings.h"

#include <format>
#include <utility>

namespace juxta {
namespace {

const ColumnNames ownerNames = {"entityid", "cellid", "cell", "instanceid",  "nucleusid",
                                "labelid",  "label",  "id",   "indexlevel0", "index"};

bool isFinite(Point p) {
    return std::isfinite(static_cast<float>(p.x) + static_cast<float>(p.y));
}

Labels numberedRows(const Table& table) {
    LabelsBuilder numbers;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        numbers.add(std::to_string(row + 1));
    }
    return std::move(numbers.labels);
}

std::optional<std::size_t> ownerColumn(const Table& table) {
    const auto& names = table.columnNames();
    const auto anyId = std::ranges::find_if(names, [](const std::string& name) {
        return lowerCase(name).ends_with("id") && !lowerCase(name).ends_with("roid");
    });
    const auto named = table.find(ownerNames);
    return named || anyId == names.end() ? named
                                         : std::optional<std::size_t>(anyId - names.begin());
}

Labels ownersOf(const Table& table) {
    const auto column = ownerColumn(table);
    return column ? cellKeys(table, *column, isCosmxHeader(table.columnNames()))
                  : numberedRows(table);
}

/// An outline's rows are few and stand together, unlike those of a class such as "tumour".
bool areClasses(const Labels& labels) {
    std::size_t runs = 1;
    for (std::size_t row = 1; row < labels.codes.size(); ++row) {
        runs += labels.codes[row] != labels.codes[row - 1] ? 1 : 0;
    }
    const bool areWords = std::ranges::none_of(labels.names, [](const std::string& name) {
        return name.find_first_of("0123456789") != std::string::npos;
    });
    return runs > 4 * labels.names.size() ||
           (areWords && labels.codes.size() > 50 * labels.names.size());
}

Outlines readShapes(const Table& table, std::size_t geometry, ImportSummary& summary,
                    const Job& job) {
    OutlinesBuilder builder;
    addShapes(table, geometry, ownersOf(table).texts(), builder, job);
    const Outlines outlines = builder.finish(table.file(), summary);
    return table.find({"zindex"}) ? largestOfEach(outlines) : outlines;
}

Outlines readVertices(const Table& table, ImportSummary& summary, const Job& job) {
    Labels cells = ownersOf(table);
    const bool unowned = !ownerColumn(table) || areClasses(cells);
    if (unowned && table.find({"vertexx"}) && table.rowCount() > 0) {
        throw InputError(table.file(), "header",
                         "has no column that tells the outlines apart. Add cell_id, and keep the "
                         "rows of each outline together.");
    }
    if (unowned) {
        cells = numberedRows(table); // They are centres
    }
    const auto x = table.numbersOrMissing(
        table.require({"vertexx", "xglobalpx", "globalx", "x", "xcentroid", "centroidx", "centerx"},
                      "X, such as vertex_x"));
    const auto y = table.numbersOrMissing(
        table.require({"vertexy", "yglobalpx", "globaly", "y", "ycentroid", "centroidy", "centery"},
                      "Y, such as vertex_y"));
    const auto labelColumn = table.find({"labelid"});
    const Labels rings = labelColumn ? table.labels(*labelColumn) : cells;

    OutlinesBuilder builder;
    std::vector<Point> ring;
    for (std::size_t row = 0; row < x.size(); ++row) {
        ring.push_back({x[row], y[row]});
        const std::size_t next = row + 1;
        // Xenium 2.0 runs the nuclei of a cell together, each closed on its own first vertex.
        const bool closed = ring.size() > 3 && ring.front() == ring.back() && next < x.size() &&
                            Point{x[next], y[next]} != ring.back();
        if (closed || next == x.size() || cells.codes[next] != cells.codes[row] ||
            rings.codes[next] != rings.codes[row]) {
            job.throwIfCancelled();
            builder.add(cells[row], std::exchange(ring, {}));
        }
    }
    return builder.finish(table.file(), summary);
}

} // namespace

void OutlinesBuilder::add(std::string_view owner, std::vector<Point> ring) {
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) {
        ring.pop_back();
    }
    if (owner.empty() || ring.empty() || !std::ranges::all_of(ring, isFinite)) {
        ++unusable_;
        return;
    }
    rings_.addRow(ring);
    owners_.add(owner);
}

void OutlinesBuilder::addUntangled(std::string_view owner, std::vector<Point> ring) {
    auto loop = std::ranges::all_of(ring, isFinite) ? largestLoop(ring) : std::vector<Point>();
    untangled_ += loop.empty() ? 0 : 1;
    add(owner, std::move(loop.empty() ? ring : loop));
}

Outlines OutlinesBuilder::finish(const std::filesystem::path& source, ImportSummary& summary) {
    if (untangled_ > 0) {
        summary.notices.push_back(std::format("Kept the largest loop of {} of {}.",
                                              counted(untangled_, "self-crossing outline"),
                                              source.filename().string()));
    }
    if (unusable_ > 0) {
        summary.notices.push_back(
            std::format("Left out {} of {} with no id, no shape or a missing vertex.",
                        counted(unusable_, "outline"), source.filename().string()));
    }
    return {.rings = std::move(rings_), .owners = std::move(owners_.labels)};
}

Outlines largestOfEach(const Outlines& outlines) {
    const IndexRows ringsOf = groupByLabel(outlines.owners.codes, outlines.owners.names.size());
    Outlines largest;
    for (std::size_t owner = 0; owner < ringsOf.size(); ++owner) {
        if (!ringsOf[owner].empty()) {
            largest.rings.addRow(
                outlines.rings[std::ranges::max(ringsOf[owner], {}, [&](std::uint32_t ring) {
                    return momentsOf(outlines.rings[ring]).area;
                })]);
            largest.owners.codes.push_back(static_cast<std::int32_t>(largest.owners.names.size()));
            largest.owners.names.push_back(outlines.owners.names[owner]);
        }
    }
    return largest;
}

Cells cellsOfOutlines(const Outlines& outlines) {
    const Outlines largest = largestOfEach(outlines);
    Cells cells{.ids = largest.owners.names};
    for (std::size_t cell = 0; cell < largest.size(); ++cell) {
        const Moments moments = momentsOf(largest.rings[cell]);
        cells.positions.push_back(moments.area > 0 ? moments.centre : largest.rings[cell].front());
    }
    return cells;
}

Outlines readOutlineFile(const std::filesystem::path& file, OutlinesOf what, ImportSummary& summary,
                         const Job& job) {
    if (lowerCase(file.extension().string()).ends_with("json")) {
        return readGeoJson(file, what, summary, job);
    }
    const Table table(file, job);
    const auto geometry = table.find({"geometry"});
    return geometry ? readShapes(table, *geometry, summary, job)
                    : readVertices(table, summary, job);
}

} // namespace juxta
