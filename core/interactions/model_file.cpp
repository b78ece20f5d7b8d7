#include "core/interactions/model_file.h"

#include "core/base/text.h"
#include "core/genes/normalise.h"
#include "core/io/sealed_file.h"

#include <format>

namespace juxta {
namespace {

using Json = nlohmann::json;

constexpr SealedKind kind{
    .name = "Juxta TENET model", .noun = "a TENET model", .remedy = "Train it again."};
constexpr double leastSharedGenes = 0.5;

/// The settings that the weights and the held-out pairs depend on.
Settings lastingSettings(InteractionModel& model) {
    Settings settings = settingsOf(model.options);
    std::erase_if(settings, [](const Setting& setting) {
        constexpr std::array<std::string_view, 5> keys = {"genes", "folds", "test-share",
                                                          "use-types", "use-position"};
        return std::ranges::count(keys, setting.key) == 0;
    });
    std::ranges::move(settingsOf(model.options.model.blocks), std::back_inserter(settings));
    std::ranges::move(settingsOf(model.graphOptions), std::back_inserter(settings));
    return settings;
}

/// Empty, or of this size.
Matrix matrixFrom(const Json& blob, bool present, std::size_t rows, std::size_t columns) {
    Matrix matrix = present ? Matrix(rows, columns) : Matrix();
    matrix.values = fromBlob<float>(blob);
    requireIntact(matrix.values.size() == matrix.rows * matrix.columns);
    return matrix;
}

FoldModel foldFrom(const Json& stored, const InteractionModel& model, const RunOptions& run) {
    const auto axes = [&](const char* key) {
        return matrixFrom(stored.at(key), model.options.model.blocks.pairDecoder,
                          NeighbourAxes::width, model.featureCount());
    };
    FoldModel fold{.heldOut = {.from = stored.at("from"), .to = stored.at("to")},
                   .tenet = model.newTenet(run),
                   .axes = {.broad = axes("broad_axes"),
                            .fine = axes("fine_axes"),
                            .joinsAlike = stored.at("joins_alike")},
                   .calibration = {.knots = stored.at("knots"),
                                   .slopes = stored.at("slopes"),
                                   .offset = stored.at("offset")}};
    requireIntact(fold.tenet.setWeights(fromBlob<float>(stored.at("weights"))));
    return fold;
}

} // namespace

Json documentOf(const InteractionModel& model) {
    Json stored = {{"seed", model.seed},
                   {"feature_genes", model.featureGenes},
                   {"feature_types", model.featureTypes},
                   {"network_genes", model.networkGenes.names},
                   {"gene_pairs", toBlob(model.networkGenes.pairs)},
                   {"complete_pairs", model.networkGenes.completePairs},
                   {"pair_notices", model.networkGenes.notices},
                   {"walk_context", toBlob(model.walkContext.values)},
                   {"threshold", model.threshold.value},
                   {"threshold_reason", model.threshold.reason}};
    InteractionModel settings{.options = model.options, .graphOptions = model.graphOptions};
    for (const Setting& setting : lastingSettings(settings)) {
        stored["settings"][setting.key] = setting.text();
    }
    for (const FoldModel& fold : model.folds) {
        stored["folds"].push_back({{"from", fold.heldOut.from},
                                   {"to", fold.heldOut.to},
                                   {"weights", toBlob(fold.tenet.weights())},
                                   {"broad_axes", toBlob(fold.axes.broad.values)},
                                   {"fine_axes", toBlob(fold.axes.fine.values)},
                                   {"joins_alike", fold.axes.joinsAlike},
                                   {"knots", fold.calibration.knots},
                                   {"slopes", fold.calibration.slopes},
                                   {"offset", fold.calibration.offset}});
    }
    return stored;
}

InteractionModel modelFrom(const Json& stored, const InteractionOptions& options,
                           const RunOptions& run) {
    InteractionModel model{.options = options};
    for (const Setting& setting : lastingSettings(model)) {
        setting.assign(stored.at("settings").at(setting.key));
    }
    model.seed = stored.at("seed");
    stored.at("feature_genes").get_to(model.featureGenes);
    stored.at("feature_types").get_to(model.featureTypes);
    NetworkGenes& genes = model.networkGenes;
    stored.at("network_genes").get_to(genes.names);
    stored.at("pair_notices").get_to(genes.notices);
    genes.pairs = fromBlob<GenePair>(stored.at("gene_pairs"));
    genes.completePairs = stored.at("complete_pairs");
    const bool hasGenes = model.options.model.blocks.geneGraph;
    requireIntact(!model.featureGenes.empty() && genes.names.empty() != hasGenes &&
                  std::ranges::all_of(genes.pairs, [&](GenePair pair) {
                      return std::max(pair.ligand, pair.receptor) < genes.names.size();
                  }));
    model.walkContext =
        matrixFrom(stored.at("walk_context"), hasGenes, genes.names.size(), walkFeatureWidth);
    model.threshold = {.value = stored.at("threshold"), .reason = stored.at("threshold_reason")};
    for (const Json& fold : stored.at("folds")) {
        model.folds.push_back(foldFrom(fold, model, run));
    }
    requireIntact(std::ssize(model.folds) == (model.options.inFolds() ? model.options.folds : 1));
    return model;
}

void saveModel(const std::filesystem::path& file, const InteractionModel& model) {
    writeSealed(file, kind, documentOf(model));
}

InteractionModel readModel(const InteractionOptions& options, const RunOptions& run) {
    InteractionModel model;
    readSealed(options.modelFile, kind,
               [&](const Json& stored) { model = modelFrom(stored, options, run); });
    return model;
}

std::vector<std::string> noticesOfUse(const InteractionModel& model, const Dataset& dataset,
                                      const GraphOptions& graphOptions) {
    const std::filesystem::path& file = model.options.modelFile;
    const std::size_t wanted = model.featureGenes.size();
    const std::size_t found =
        wanted - std::ranges::count(findGenes(dataset.expression, model.featureGenes), absentGene);
    const std::string overlap = std::format("reads {}, of which these data have {}",
                                            counted(wanted, "gene"), withCommas(found));
    if (found < leastSharedGenes * wanted) {
        throw InputError(file, "", overlap + ". Train a new model instead.");
    }
    std::vector<std::string> notices = {
        std::format("The saved model {} {}. It was {}, with its own genes, blocks, folds and seed.",
                    file.filename().string(), overlap,
                    model.options.trainFurther ? "trained further" : "used as it is")};
    const GraphOptions& trained = model.graphOptions;
    if (!model.options.trainFurther && std::tie(trained.kp, trained.kirReach) !=
                                           std::tie(graphOptions.kp, graphOptions.kirReach)) {
        notices.push_back(std::format("It was trained on another Kp or Kir reach (Kp = {}), so its "
                                      "calibration and threshold may not suit this network.",
                                      trained.kp));
    }
    return notices;
}

} // namespace juxta
