#include "core/segmentation/model_file.h"

#include "core/base/text.h"
#include "core/data/team.h"
#include "core/io/output_file.h"
#include "core/io/sealed_file.h"

#include <format>

namespace juxta {
namespace {

using Json = nlohmann::json;

constexpr SealedKind kind{
    .name = "Juxta Segger model", .version = 1, .noun = "a model", .remedy = "Train it again."};
constexpr double leastKnownShare = 0.25;

/// The rows of the listed genes, with zeros for one that the model lacks.
Matrix rowsFor(const Json& stored, std::size_t storedRows, std::span<const std::int32_t> rows) {
    const auto values = stored.get<std::vector<float>>();
    Matrix matrix(rows.size(), values.size() / std::max<std::size_t>(storedRows, 1));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row] != noLabel) {
            std::copy_n(values.begin() + rows[row] * std::ssize(matrix[row]), matrix.columns,
                        matrix[row].begin());
        }
    }
    return matrix;
}

SeggerOptions sizesIn(const Json& stored) {
    SegmentationOptions options;
    for (const Setting& setting : settingsOf(options)) {
        if (stored.contains(setting.key)) {
            setting.assign(stored[setting.key].get<std::string>());
        }
    }
    return options.model;
}

} // namespace

std::string encodeModel(const SlideModel& model) {
    const SeggerWeights weights = model.segger->weights();
    return sealedBytes(kind, {{"sizes",
                               {{"layers", std::to_string(weights.options.layers)},
                                {"heads", std::to_string(weights.options.heads)},
                                {"channels", std::to_string(weights.options.channels)}}},
                              {"genes", model.genes},
                              {"gene_features", weights.geneFeatures.values},
                              {"tokens", weights.tokens.values},
                              {"weights", weights.shared}});
}

void saveModel(const std::filesystem::path& file, const SlideModel& model) {
    if (!model.segger) {
        throw InputError("This segmentation used no network, so there is no model to save.");
    }
    writeTextFile(file, encodeModel(model));
}

SlideModel readModel(const std::filesystem::path& file, const Labels& genes,
                     const RunOptions& run) {
    SlideModel model;
    readSealed(file, kind, [&](const Json& stored) {
        const auto known = stored.at("genes").get<std::vector<std::string>>();
        const auto rows = matchNames(eachInLowerCase(genes.names), eachInLowerCase(known));
        const auto knownCount = team::combined<double>(
            std::ranges::count_if(genes.codes, [&](auto gene) { return rows[gene] != noLabel; }));
        const double share = knownCount / team::combined(genes.codes.size());
        const std::string overlap =
            std::format("knows {} of this slide's {}, with {:.0f}% of its transcripts",
                        withCommas(rows.size() - std::ranges::count(rows, noLabel)),
                        counted(rows.size(), "gene"), 100 * share);
        if (share < leastKnownShare) {
            throw InputError(file, "", overlap + ". Train a new model instead.");
        }
        const SeggerWeights weights{.options = sizesIn(stored.at("sizes")),
                                    .geneFeatures =
                                        rowsFor(stored.at("gene_features"), known.size(), rows),
                                    .tokens = rowsFor(stored.at("tokens"), known.size(), rows),
                                    .shared = stored.at("weights").get<std::vector<float>>()};
        // Saved again, the model must not claim the genes that it never saw.
        std::vector<std::string> names = genes.names;
        for (std::size_t gene = 0; gene < names.size(); ++gene) {
            names[gene] = rows[gene] == noLabel ? "" : names[gene];
        }
        model = {.segger = std::make_shared<Segger>(weights, run),
                 .genes = names,
                 .notices = {"The saved model " + file.filename().string() + " " + overlap +
                             ". It was used as it is, whatever the settings for training."}};
    });
    return model;
}

} // namespace juxta
