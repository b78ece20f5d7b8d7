#include "core/project/replay.h"

#include "core/data/digest.h"

namespace juxta {
namespace {

void giveTypes(CellResults& cells, const Recipe& recipe, const CellResults* annotated,
               const RunOptions& run, std::vector<std::string>& notices, const Job& job) {
    const auto typed = std::make_shared<Dataset>(*cells.dataset);
    if (annotated != nullptr) {
        const Cells& known = annotated->dataset->cells;
        typed->cells.types = known.types.rowsAt(matchNames(typed->cells.ids, known.ids));
        cells.typeColours = annotated->typeColours;
    } else {
        const ClusterOptions& options = recipe.settings.clustering;
        const ExpressionSpace space = expressionSpace(typed->expression, options, run, job);
        typed->cells.types = clusterCells(typed->expression, space, options, run, job);
        cells.typeColours = paletteColours(typed->cells.types.names.size());
        notices.emplace_back("The cells were clustered. The project's names for its own types do "
                             "not carry over to other data.");
    }
    cells.dataset = typed;
    cells.typesAreOurs = true;
}

} // namespace

std::size_t digestOfRecipe(Recipe recipe) {
    const auto digests = [](auto&... options) {
        return std::array{digestOfSettings(settingsOf(options))...};
    };
    StepSettings& steps = recipe.settings;
    return digestOf(
        digests(steps.segmentation, steps.clustering, steps.graph, steps.interactions,
                steps.signalling, steps.run, recipe.signallingGraph),
        std::array{recipe.segments, recipe.findsTypes, recipe.findsInteractions,
                   recipe.findsSignals},
        std::array{recipe.segmentationSeed, recipe.interactionSeed, recipe.signallingSeed});
}

Replay replay(const Recipe& recipe, std::optional<Origin> origin,
              const std::shared_ptr<const Dataset>& dataset, const CellResults* annotated,
              const std::string& device, const Job& job,
              const std::filesystem::path& resumeFolder) {
    const StepSettings& settings = recipe.settings;
    const auto with = [&](int seed) { return RunOptions{.seed = seed, .device = device}; };
    const auto cellsOf = [](const std::shared_ptr<const Dataset>& some) {
        return CellResults{.dataset = some,
                           .typeColours = paletteColours(some->cells.types.names.size())};
    };
    Replay result{.project = {.origin = std::move(origin),
                              .settings = settings,
                              .whole = {.opened = cellsOf(dataset)}}};
    Analysis& analysis = result.project.whole;
    CellResults* cells = &analysis.opened;
    if (recipe.segments) {
        const auto segmentation = std::make_shared<SegmentationResult>(segment(
            *dataset, settings.segmentation, with(recipe.segmentationSeed), job, resumeFolder));
        cells = &analysis.segmented.emplace(cellsOf(segmentation->dataset));
        cells->segmentation = segmentation;
        analysis.usesSegmented = true;
    }
    if (recipe.findsTypes) {
        giveTypes(*cells, recipe, annotated, with(settings.run.seed), result.notices, job);
    } else if (recipe.findsSignals && cells->dataset->cells.types.empty()) {
        giveTypes(*cells, recipe, nullptr, with(settings.run.seed), result.notices, job);
    }
    const Dataset& inUse = *cells->dataset;
    if (recipe.findsInteractions) {
        const RunOptions run = with(recipe.interactionSeed);
        cells->interactionOptions = settings.interactions;
        cells->interactionSeed = run.seed;
        cells->interactions = std::make_shared<InteractionResult>(
            reconstructInteractions(inUse, buildCellGraph(inUse.cells, settings.graph, run, job),
                                    settings.interactions, run, job));
        result.project.view.threshold = cells->interactions->threshold;
    }
    if (recipe.findsSignals) {
        const RunOptions run = with(recipe.signallingSeed);
        cells->signalling = std::make_shared<SignallingResult>(analyseSignalling(
            inUse,
            buildCellGraph(inUse.cells, recipe.signallingGraph, run, job, NearbyPairs::Omitted),
            settings.signalling, run, job));
    }
    return result;
}

} // namespace juxta
