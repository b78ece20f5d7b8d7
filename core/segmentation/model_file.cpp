#include "core/segmentation/model_file.h"

#include "core/base/text.h"
#include "core/io/output_file.h"

#include <boost/crc.hpp>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

namespace juxta {
namespace {

using Json = nlohmann::json;

constexpr const char* kind = "Juxta Segger model";
constexpr int formatVersion = 1;
constexpr double leastKnownShare = 0.25;

/// Eight hexadecimal digits.
std::string checksumOf(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return std::format("{:08x}", crc.checksum());
}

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
    const Json stored = {{"kind", kind},
                         {"format", formatVersion},
                         {"sizes",
                          {{"layers", std::to_string(weights.options.layers)},
                           {"heads", std::to_string(weights.options.heads)},
                           {"channels", std::to_string(weights.options.channels)}}},
                         {"genes", model.genes},
                         {"gene_features", weights.geneFeatures.values},
                         {"tokens", weights.tokens.values},
                         {"weights", weights.shared}};
    std::string bytes;
    Json::to_msgpack(stored, bytes);
    return bytes + checksumOf(bytes);
}

void saveModel(const std::filesystem::path& file, const SlideModel& model) {
    if (!model.segger) {
        throw InputError("This segmentation used no network, so there is no model to save.");
    }
    writeTextFile(file, encodeModel(model));
}

SlideModel readModel(const std::filesystem::path& file, const Labels& genes,
                     const RunOptions& run) {
    constexpr std::uintmax_t mostBytes = 1 << 30;
    const auto damaged = [&] {
        return InputError(file, "", "is damaged, or is not a model that Juxta saved.");
    };
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    std::ifstream stream(file, std::ios::binary);
    if (failure || !stream) {
        throw InputError(file, "", "cannot be opened. Choose a model that Juxta saved.");
    }
    if (size <= 8 || size > mostBytes) {
        throw damaged();
    }
    const std::string bytes(std::istreambuf_iterator<char>(stream), {});
    const std::string_view content = std::string_view(bytes).substr(0, size - 8);
    if (!bytes.ends_with(checksumOf(content))) {
        throw damaged();
    }
    try {
        const Json stored = Json::from_msgpack(content);
        if (stored.at("kind") != kind || stored.at("format") != formatVersion) {
            throw InputError(file, "", "is not a model of this version of Juxta. Train it again.");
        }
        const auto known = stored.at("genes").get<std::vector<std::string>>();
        const auto rows = matchNames(eachInLowerCase(genes.names), eachInLowerCase(known));
        const double share =
            std::ranges::count_if(genes.codes, [&](auto gene) { return rows[gene] != noLabel; }) /
            static_cast<double>(genes.codes.size());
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
        return {.segger = std::make_shared<Segger>(weights, run),
                .genes = names,
                .notices = {"The saved model " + file.filename().string() + " " + overlap +
                            ". It was used as it is, whatever the settings for training."}};
    } catch (const Json::exception&) {
        throw damaged();
    }
}

} // namespace juxta
