#include "core/segmentation/segment.h"
#include "core/spatial/rings.h"

namespace juxta {
namespace {

/// With all the rings of an owner, so that a cell keeps every nucleus.
Outlines outlinesIn(const Outlines& outlines, const Box& box) {
    std::vector<bool> wanted(outlines.owners.names.size());
    for (std::size_t ring = 0; ring < outlines.size(); ++ring) {
        if (outlines.owners.codes[ring] != noLabel &&
            boundsOf(outlines.rings[ring]).overlaps(box)) {
            wanted[outlines.owners.codes[ring]] = true;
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

/// Those that lie in the box or have a transcript there. Their counts stay whole.
void cropCells(const Dataset& dataset, const Box& box, Dataset& part) {
    std::vector<bool> hasTranscript(dataset.cells.size());
    for (const std::int32_t cell : part.cellOfTranscript) {
        if (cell != noLabel) {
            hasTranscript[cell] = true;
        }
    }
    part.expression = {.genes = dataset.expression.genes, .kind = dataset.expression.kind};
    std::vector<std::int32_t> kept;
    std::vector<std::int32_t> numbers(dataset.cells.size(), noLabel);
    for (std::size_t cell = 0; cell < numbers.size(); ++cell) {
        if (hasTranscript[cell] || box.contains(dataset.cells.positions[cell])) {
            numbers[cell] = static_cast<std::int32_t>(kept.size());
            kept.push_back(static_cast<std::int32_t>(cell));
            part.cells.ids.push_back(dataset.cells.ids[cell]);
            part.cells.positions.push_back(dataset.cells.positions[cell]);
            part.expression.cells.addRow(dataset.expression.cells[cell]);
        }
    }
    part.cells.types = dataset.cells.types.rowsAt(kept);
    part.cells.samples = dataset.cells.samples.rowsAt(kept).sorted();
    recode(part.cellOfTranscript, numbers);
}

} // namespace

Dataset cropped(const Dataset& dataset, const Box& box) {
    const Transcripts& all = *dataset.transcripts;
    std::vector<std::uint32_t> rows;
    for (std::uint32_t transcript = 0; transcript < all.size(); ++transcript) {
        if (box.contains(all.position(transcript))) {
            rows.push_back(transcript);
        }
    }
    const auto atRows = [&](const Labels& labels) {
        return Labels{.names = labels.names, .codes = take(labels.codes, rows)};
    };
    Dataset part{.name = dataset.name,
                 .sources = dataset.sources,
                 .simulated = dataset.simulated,
                 .inMicrometres = dataset.inMicrometres,
                 .transcripts =
                     std::make_shared<Transcripts>(Transcripts{.ids = take(all.ids, rows),
                                                               .x = take(all.x, rows),
                                                               .y = take(all.y, rows),
                                                               .genes = atRows(all.genes)}),
                 .nuclei = outlinesIn(dataset.nuclei, box),
                 .cellOutlines = outlinesIn(dataset.cellOutlines, box),
                 .images = dataset.images,
                 .summary = {.transcriptsRead = rows.size(), .notices = dataset.summary.notices}};
    if (!dataset.cellOfTranscript.empty()) {
        part.cellOfTranscript = take(dataset.cellOfTranscript, rows);
    }
    cropCells(dataset, box, part);
    for (const OtherSegmentation& other : dataset.comparisons) {
        part.comparisons.push_back(
            {.name = other.name, .cellOfTranscript = atRows(other.cellOfTranscript).sorted()});
    }
    return part;
}

} // namespace juxta
