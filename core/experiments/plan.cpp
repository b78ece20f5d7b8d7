#include "core/experiments/plan.h"

#include "core/base/text.h"

#include <array>
#include <format>
#include <sstream>

namespace juxta {
namespace {

constexpr std::size_t mostValues = 21;

std::vector<double> parseList(std::string text, const std::string& name, double least,
                              double most) {
    const auto require = [&, given = text](bool valid) {
        if (!valid) {
            throw InputError(std::format("The {} cannot be \"{}\". Give up to {} numbers from {} "
                                         "to {}, with commas between them.",
                                         name, given, mostValues, least, most));
        }
    };
    std::ranges::replace(text, ',', ' ');
    std::istringstream words(text);
    std::vector<double> values;
    for (std::string word; words >> word;) {
        const double value = parseNumber(word).value_or(NAN);
        require(value >= least && value <= most);
        values.push_back(std::abs(value)); // Not -0
    }
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    require(!values.empty() && values.size() <= mostValues);
    return values;
}

/// "Gene graph" becomes "gene graph", and "CECB" stays.
std::string inSentence(std::string label) {
    if (const std::string lower = lowerCase(label); label.substr(1) == lower.substr(1)) {
        return lower;
    }
    return label;
}

std::vector<Variant> variantsOf(Experiment experiment, const TenetBlocks& given) {
    TenetBlocks blocks;
    const Settings switches = settingsOf(blocks);
    for (const Setting& setting : switches) {
        setting.assign("off");
    }
    const Variant plain{.key = "plain_gcn", .label = "Plain GCN", .blocks = blocks};
    if (given == plain.blocks) {
        return {plain};
    }
    std::vector<Variant> variants = {{.key = "tenet", .label = "Juxta's TENET", .blocks = given}};
    const auto addAsSet = [&](const std::string& key, const std::string& label) {
        if (blocks != plain.blocks &&
            std::ranges::find(variants, blocks, &Variant::blocks) == variants.end()) {
            variants.push_back({.key = key, .label = label, .blocks = blocks});
        }
    };
    if (experiment == Experiment::Ablation) {
        for (const Setting& setting : switches) {
            blocks = given;
            setting.assign("off");
            std::string key = "no_" + setting.key;
            std::ranges::replace(key, '-', '_');
            addAsSet(key, "No " + inSentence(setting.label));
        }
        blocks = given;
        blocks.geneGraph = blocks.cecb = blocks.seb = blocks.eeb = false;
        blocks.fusionHead = blocks.contrastiveLoss = false;
        addAsSet("no_paper_blocks", "None of the paper's blocks");
    }
    if (experiment != Experiment::Noise) {
        variants.push_back(plain);
    }
    return variants;
}

/// False and missing edges, with the two corners that give the drop first.
std::vector<std::pair<double, double>> noiseGrid(const std::vector<double>& levels) {
    std::vector<std::pair<double, double>> grid;
    grid.reserve(levels.size() * levels.size());
    for (const double missing : levels) {
        for (const double added : levels) {
            grid.emplace_back(added, missing);
        }
    }
    std::rotate(grid.begin() + 1, grid.end() - (grid.size() > 1 ? 1 : 0), grid.end());
    return grid;
}

} // namespace

std::string nameOf(Experiment experiment) {
    return std::array{"shares", "noise", "ablation"}[static_cast<int>(experiment)];
}

Settings settingsOf(SweepOptions& options) {
    return {{.key = "experiment",
             .label = "Experiment",
             .help = "Varies the share held out (the TENET paper's Figure 5), the false and "
                     "missing edges (Figure 6 and Table 2), or the parts of the model.",
             .target = Choice::of(
                 options.experiment,
                 {{"shares", "Share held out"}, {"noise", "Noise"}, {"ablation", "Ablation"}})},
            {.key = "shares",
             .aliases = "-t",
             .label = "Shares held out",
             .help = "Numbers from 0.01 to 0.95, with commas between them.",
             .target = &options.shares},
            {.key = "noise-levels",
             .label = "Noise levels",
             .help = "Numbers from 0 to 1, with commas between them. Each level of false edges "
                     "is tried with each level of missing ones.",
             .target = &options.noiseLevels},
            {.key = "repeats",
             .label = "Repeats",
             .help = "Fits for each point. Each takes the next seed, and so another split.",
             .target = &options.repeats,
             .minimum = 1,
             .maximum = 100},
            {.key = "published",
             .label = "Published values",
             .help = "Shows the published TENET, CLARIFY and DeepLinc beside Juxta's results, on "
                     "the paper's seqFISH data with the paper's graph.",
             .target = &options.published}};
}

GraphOptions benchmarkGraph() {
    return {.kp = 5,
            .kirReach = {.rule = Length::Rule::None},
            .maxLength = {.rule = Length::Rule::None}};
}

Settings sweptSettingsOf(InteractionOptions& options) {
    Settings settings = settingsOf(options);
    std::erase_if(settings, [](const Setting& setting) {
        return setting.key == "test-share" || setting.key == "folds" || setting.key == "model" ||
               setting.key == "train-further";
    });
    return settings;
}

InteractionOptions SweepPlan::optionsAt(const Condition& condition) const {
    InteractionOptions options = model;
    options.testShare = condition.share;
    options.falseEdges = condition.falseEdges;
    options.missingEdges = condition.missingEdges;
    options.model.blocks = variants[condition.variant].blocks;
    return options;
}

SweepPlan planSweep(const SweepOptions& options, const InteractionOptions& model) {
    SweepPlan plan{.experiment = options.experiment,
                   .shares = parseList(options.shares, "shares held out", 0.01, 0.95),
                   .repeats = options.repeats,
                   .variants = variantsOf(options.experiment, model.model.blocks),
                   .model = model};
    plan.model.modelFile.clear();
    plan.model.trainFurther = false;
    std::vector<std::pair<double, double>> noises = {{model.falseEdges, model.missingEdges}};
    if (options.experiment == Experiment::Noise) {
        plan.noiseLevels = parseList(options.noiseLevels, "noise levels", 0, 1);
        plan.model.falseEdges = plan.model.missingEdges = 0;
        noises = noiseGrid(plan.noiseLevels);
    }
    for (int repeat = 0; repeat < plan.repeats; ++repeat) {
        for (const auto& [added, missing] : noises) {
            for (std::size_t variant = 0; variant < plan.variants.size(); ++variant) {
                for (const double share : plan.shares) {
                    plan.points.push_back({.condition = {.share = share,
                                                         .falseEdges = added,
                                                         .missingEdges = missing,
                                                         .variant = variant},
                                           .repeat = repeat});
                }
            }
        }
    }
    return plan;
}

} // namespace juxta
