#include "core/segmentation/kept_network.h"

#include "core/data/digest.h"
#include "core/data/team.h"
#include "core/io/sealed_file.h"

#include <format>

namespace juxta {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingHistory::Curve, key, label, values)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingHistory::Baseline, label, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingHistory, loss, scores, baselines, plannedEpochs,
                                   chosenEpoch)

namespace {

constexpr SealedKind kind{.name = "Juxta unfinished network", .noun = "a network"};

std::string nameOf(const TileSplit& tiles, const Matrix& geneFeatures, SegmentationOptions options,
                   int seed) {
    std::size_t digest = digestOf(
        std::array{digestOfSettings(settingsOf(options)), geneFeatures.rows}, std::array{seed},
        // Those from the slide itself follow from the tiles, less their rounding.
        options.referenceFile.empty() ? std::vector<float>() : geneFeatures.values);
    for (const auto* graphs : {&tiles.training, &tiles.validation}) {
        for (const TranscriptGraph& graph : *graphs) {
            digest = digestOf(std::array{digest}, graph.genes, graph.neighbours.values,
                              graph.sendsTo, graph.receivesFrom, graph.boundaryFeatures.values);
        }
    }
    return std::format("{:016x}.network", digest);
}

/// Without a network if the file is absent or damaged.
SlideModel read(const std::filesystem::path& file, SeggerWeights weights, const RunOptions& run) {
    SlideModel model;
    try {
        readSealed(file, kind, [&](const nlohmann::json& stored) {
            for (const auto& [key, values] : {std::pair{"features", &weights.geneFeatures.values},
                                              {"tokens", &weights.tokens.values},
                                              {"shared", &weights.shared}}) {
                const std::size_t count =
                    std::exchange(*values, fromBlob<float>(stored.at(key))).size();
                requireIntact(values->size() == count);
            }
            model = {.segger = std::make_shared<Segger>(weights, run),
                     .history = stored.at("history").get<TrainingHistory>()};
        });
    } catch (const InputError&) {
        return {};
    }
    return model;
}

} // namespace

SlideModel trainOrResume(const TileSplit& tiles, const Matrix& geneFeatures,
                         const SegmentationOptions& options, const RunOptions& run,
                         const std::filesystem::path& folder, const Job& job) {
    const auto segger = std::make_shared<Segger>(geneFeatures, options.network(), run);
    const std::filesystem::path file = folder / nameOf(tiles, geneFeatures, options, run.seed);
    SlideModel kept = folder.empty() ? SlideModel() : read(file, segger->weights(), run);
    if (team::combined(kept.segger ? 0 : 1) == 0) {
        job.report("Resuming with the network of the unfinished run");
        if (job.onEpoch) {
            job.onEpoch(kept.history);
        }
        return kept;
    }
    const TrainingHistory history = segger->fit(tiles.training, tiles.validation, job);
    if (!folder.empty() && team::leads()) {
        const SeggerWeights weights = segger->weights();
        writeSealed(file, kind,
                    {{"features", toBlob(weights.geneFeatures.values)},
                     {"tokens", toBlob(weights.tokens.values)},
                     {"shared", toBlob(weights.shared)},
                     {"history", history}});
    }
    return {.segger = segger, .history = history};
}

} // namespace juxta
