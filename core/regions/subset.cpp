#include "core/regions/subset.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/spatial/rings.h"

#include <format>

namespace juxta {
namespace {

template <typename Test>
std::vector<std::uint32_t> rowsWhere(std::size_t count, const Test& test) {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < count; ++row) {
        if (test(row)) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// The place of each cell among `cells`, or noLabel.
std::vector<std::int32_t> placesOf(std::span<const std::uint32_t> cells, std::size_t count) {
    std::vector<std::int32_t> places(count, noLabel);
    for (std::size_t place = 0; place < cells.size(); ++place) {
        places[cells[place]] = static_cast<std::int32_t>(place);
    }
    return places;
}

Labels labelsAt(const Labels& labels, std::span<const std::uint32_t> rows) {
    return labels.empty() ? labels
                          : Labels{.names = labels.names, .codes = take(labels.codes, rows)};
}

Outlines outlinesOf(const Outlines& outlines, const Cells& cells, const Portion& portion) {
    if (outlines.size() == 0 || !portion.wantsRing) {
        return {};
    }
    const std::vector<std::int32_t> cellOf = matchNames(outlines.owners.names, cells.ids);
    std::vector<bool> wanted(cellOf.size());
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        const std::int32_t owner = outlines.owners.codes[ring];
        if (owner != noLabel && portion.wantsRing(outlines.rings[ring], cellOf[owner])) {
            wanted[owner] = true;
        }
    }
    Outlines part;
    LabelsBuilder owners;
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        if (outlines.owners.codes[ring] != noLabel && wanted[outlines.owners.codes[ring]]) {
            part.rings.addRow(outlines.rings[ring]);
            owners.add(outlines.owners[ring]);
        }
    }
    part.owners = std::move(owners.labels);
    return part;
}

/// What belongs to no cell is kept where it lies in `loose`.
Dataset cellsWithTheirOwn(const Dataset& dataset, std::span<const std::uint32_t> cells,
                          const Surface& loose) {
    const SurfaceIndex index(loose);
    const std::vector<std::int32_t> places = placesOf(cells, dataset.cells.size());
    const auto wants = [&](std::int32_t cell, Point position) {
        return cell == noLabel ? index.contains(position) : places[cell] != noLabel;
    };
    const std::vector<std::int32_t>& cellOf = dataset.cellOfTranscript;
    const auto transcripts = rowsWhere(dataset.transcripts->size(), [&](std::uint32_t row) {
        return wants(cellOf.empty() ? noLabel : cellOf[row], dataset.transcripts->position(row));
    });
    const auto wantsRing = [&](Ring ring, std::int32_t cell) {
        return wants(cell, boundsOf(ring).centre());
    };
    return portionOf(dataset, {.cells = cells, .transcripts = transcripts, .wantsRing = wantsRing});
}

} // namespace

std::vector<std::uint32_t> cellsIn(std::span<const Point> positions, const Region& region) {
    const SurfaceIndex index(region.surface);
    return rowsWhere(positions.size(),
                     [&](std::uint32_t cell) { return index.contains(positions[cell]); });
}

std::vector<std::uint32_t> cellsIn(std::span<const Point> positions,
                                   std::span<const Point> outline) {
    const Polygon polygon(1, std::vector<Point>(outline.begin(), outline.end()));
    return cellsIn(positions, Region{.surface = {polygon}});
}

Dataset portionOf(const Dataset& dataset, const Portion& portion) {
    const Transcripts& all = *dataset.transcripts;
    const auto rows = portion.transcripts;
    Dataset part{.name = dataset.name,
                 .sources = dataset.sources,
                 .simulated = dataset.simulated,
                 .inMicrometres = dataset.inMicrometres,
                 .cells = {.ids = take(dataset.cells.ids, portion.cells),
                           .positions = take(dataset.cells.positions, portion.cells),
                           .types = labelsAt(dataset.cells.types, portion.cells),
                           .samples = labelsAt(dataset.cells.samples, portion.cells).sorted()},
                 .expression = {.genes = dataset.expression.genes, .kind = dataset.expression.kind},
                 .transcripts =
                     std::make_shared<Transcripts>(Transcripts{.ids = take(all.ids, rows),
                                                               .x = take(all.x, rows),
                                                               .y = take(all.y, rows),
                                                               .genes = labelsAt(all.genes, rows)}),
                 .nuclei = outlinesOf(dataset.nuclei, dataset.cells, portion),
                 .cellOutlines = outlinesOf(dataset.cellOutlines, dataset.cells, portion),
                 .images = dataset.images,
                 .summary = {.transcriptsRead = rows.size(), .notices = dataset.summary.notices}};
    for (const std::uint32_t cell : portion.cells) {
        part.expression.cells.addRow(dataset.expression.cells[cell]);
    }
    if (!dataset.cellOfTranscript.empty()) {
        part.cellOfTranscript = take(dataset.cellOfTranscript, rows);
        recode(part.cellOfTranscript, placesOf(portion.cells, dataset.cells.size()));
    }
    for (const OtherSegmentation& other : dataset.comparisons) {
        part.comparisons.push_back(
            {.name = other.name,
             .cellOfTranscript = labelsAt(other.cellOfTranscript, rows).sorted()});
    }
    return part;
}

Dataset subsetOf(const Dataset& dataset, std::span<const std::uint32_t> cells) {
    return cellsWithTheirOwn(dataset, cells, {});
}

Dataset restrictedTo(const Dataset& dataset, const Region& region) {
    Dataset part =
        cellsWithTheirOwn(dataset, cellsIn(dataset.cells.positions, region), region.surface);
    if (part.cells.size() == 0 && part.transcripts->size() == 0) {
        throw InputError(std::format(
            "The region \"{}\" holds no cell and no transcript. Check that it was drawn on this "
            "tissue, and in {} rather than in an image's pixels.",
            region.name, dataset.inMicrometres ? "µm" : "its units"));
    }
    part.name = std::format("{}, {}", dataset.name, region.name);
    const bool hasCells = dataset.cells.size() > 0;
    part.summary.notices.insert(
        part.summary.notices.begin(),
        std::format("Only the region \"{}\" is used: {} of {}.", region.name,
                    withCommas(hasCells ? part.cells.size() : part.transcripts->size()),
                    hasCells ? counted(dataset.cells.size(), "cell")
                             : counted(dataset.transcripts->size(), "transcript")));
    return part;
}

} // namespace juxta
