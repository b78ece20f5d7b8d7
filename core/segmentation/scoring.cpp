#include "core/segmentation/scoring.h"

#include "core/base/parallel.h"
#include "core/segmentation/assignment_rules.h"
#include "core/segmentation/tiles.h"

namespace juxta {

SlideModel learnSlide(const Dataset& dataset, const SegmentationOptions& options,
                      const RunOptions& run, const Job& job) {
    if (options.rule == AssignmentRule::Expansion) {
        return {};
    }
    const Slide slide = prepareSlide(dataset, job);
    const TileSplit tiles = splitTiles(slide, run, job);
    const auto segger = std::make_shared<Segger>(
        cooccurrenceFeatures(tiles.training, slide.geneCount, run, job), options.model, run, job);
    SlideModel model{.segger = segger, .history = segger->fit(tiles.training, tiles.validation)};
    model.test = segger->evaluate(tiles.test);
    return model;
}

Scoring scoreTranscripts(const Dataset& dataset, const SlideModel& model,
                         const SegmentationOptions& options, const std::filesystem::path&,
                         const Job& job) {
    const Slide slide = prepareSlide(dataset, job);
    SegmentationOptions uncut = options;
    const auto rule =
        options.rule == AssignmentRule::Published ? assignByLink : assignByLinkAndGeometry;
    const Assignment assignment = model.segger ? rule(slide, *model.segger, uncut, job)
                                               : assignByExpansion(slide, options.expansionUm);
    Scoring scoring{.nuclei = slide.nuclei, .cellCount = assignment.cellCount};
    scoring.candidates.resize(slide.size());
    scoring.nearestNucleus.resize(slide.size());
    scoring.inNucleus.resize(slide.size());
    for (std::size_t i = 0; i < slide.size(); ++i) {
        const std::uint32_t row = slide.original[i];
        scoring.candidates[row].offer(assignment.cells[i], assignment.scores[i]);
        scoring.nearestNucleus[row] = slide.nucleusWithin(i, options.expansionUm);
        scoring.inNucleus[row] = slide.nucleusDistance[i] <= 0 ? 1 : 0;
    }
    return scoring;
}

void saveModel(const std::filesystem::path&, const SlideModel&) {
    throw InputError("Models cannot be saved yet.");
}

SegmentationCost estimateCost(const Dataset& dataset, const SegmentationOptions&) {
    const auto count = static_cast<double>(dataset.transcripts->size());
    return {.seconds = 3 + 8e-6 * count / threadCount(), .bytes = 390 * count};
}

} // namespace juxta
