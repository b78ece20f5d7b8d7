#include "core/base/parallel.h"
#include "core/segmentation/scoring.h"
#include "core/segmentation/tiling.h"

namespace juxta {

Cost estimateCost(const Dataset& dataset, const SegmentationOptions& options) {
    // Rates measured as in docs/performance.md. The network's part grows with its width and depth.
    const auto transcripts = static_cast<double>(dataset.transcripts->size());
    const double cells = std::max<std::size_t>(seedOutlines(dataset).size(), 1);
    const double work = transcripts + transcriptsAsCostlyAsACell * cells;
    const auto shareIn = [&](double mostTranscripts, double mostCells) {
        return std::min({1.0, mostTranscripts / (transcripts + 1), mostCells / cells});
    };
    const double sampled = shareIn(sampledTranscripts, sampledCells);
    const SeggerOptions network = options.network();
    const double size =
        options.rule == AssignmentRule::Expansion
            ? 0
            : network.layers / 2.0 * std::pow(network.heads * network.channels / 32.0, 1.5);
    const double training =
        options.modelFile.empty() ? 4e-7 * size * network.epochs * sampled * transcripts : 0;
    const double fitting = options.rule == AssignmentRule::LinkAndGeometry ? 5e-6 * work : 0;
    const double scoring = (2e-6 + 1e-6 * size) * transcripts + fitting;

    constexpr double usualCellUm2 = 150;
    const double inOneTile = options.tileUm > 0
                                 ? shareIn(transcripts, std::pow(options.tileUm, 2) / usualCellUm2)
                                 : shareIn(transcriptsPerTile, cellsPerTile);
    return {.seconds = 0.5 + sampled * fitting + (training + scoring) / threadCount(),
            .bytes = 3e8 + 70 * transcripts + 1500 * cells +
                     300 * work * std::min(1.0, inOneTile * threadCount())};
}

} // namespace juxta
