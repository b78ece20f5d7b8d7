#include "core/regions/subset.h"
#include "core/segmentation/segment.h"
#include "core/spatial/rings.h"

namespace juxta {

Dataset cropped(const Dataset& dataset, const Box& box) {
    const Transcripts& all = *dataset.transcripts;
    std::vector<std::uint32_t> transcripts;
    std::vector<bool> hasTranscript(dataset.cells.size());
    for (std::uint32_t transcript = 0; transcript < all.size(); ++transcript) {
        if (box.contains(all.position(transcript))) {
            transcripts.push_back(transcript);
            if (!dataset.cellOfTranscript.empty() &&
                dataset.cellOfTranscript[transcript] != noLabel) {
                hasTranscript[dataset.cellOfTranscript[transcript]] = true;
            }
        }
    }
    std::vector<std::uint32_t> cells;
    for (std::uint32_t cell = 0; cell < hasTranscript.size(); ++cell) {
        if (hasTranscript[cell] || box.contains(dataset.cells.positions[cell])) {
            cells.push_back(cell);
        }
    }
    const auto reachesIn = [&](Ring ring, std::int32_t) { return boundsOf(ring).overlaps(box); };
    return portionOf(dataset, {.cells = cells, .transcripts = transcripts, .wantsRing = reachesIn});
}

} // namespace juxta
