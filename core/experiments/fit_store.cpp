#include "core/experiments/fit_store.h"

#include "core/data/digest.h"
#include "core/experiments/summary.h"
#include "core/io/sealed_file.h"

#include <format>
#include <fstream>
#include <sstream>

namespace juxta {
namespace {

using Json = nlohmann::json;

/// To be raised whenever the same data, settings and seed would score differently.
constexpr std::size_t methodVersion = 1;

constexpr SealedKind fitKind{.name = "Juxta sweep fit", .noun = "a fit", .mostBytes = 1 << 20};

std::string nameOf(const Sweep& sweep, const SweepPoint& point) {
    const Condition& at = point.condition;
    return std::format("{}-t{}-fp{}-fn{}-r{}.fit", sweep.plan.variants[at.variant].key, at.share,
                       at.falseEdges, at.missingEdges, point.repeat + 1);
}

Json toJson(const Assessment& scores) {
    Json result = {{"key", scores.key}, {"label", scores.label}};
    for (const Metric& metric : metrics) {
        result[metric.key] = scores.*metric.field;
    }
    return result;
}

Assessment toAssessment(const Json& stored) {
    Assessment scores{.key = stored.at("key").get<std::string>(),
                      .label = stored.at("label").get<std::string>()};
    for (const Metric& metric : metrics) {
        scores.*metric.field = stored.at(metric.key).get<double>();
    }
    return scores;
}

std::string digestOfSweep(const Sweep& sweep) {
    InteractionOptions model = sweep.plan.model;
    std::ostringstream pairs;
    if (!model.pairsFile.empty()) {
        pairs << std::ifstream(model.pairsFile, std::ios::binary).rdbuf() << '\n';
        model.pairsFile = "by content";
    }
    const CellGraph& graph = *sweep.graph;
    return std::format("{:016x}",
                       digestOf(std::array{methodVersion, digestOfDataset(*sweep.dataset),
                                           digestOfSettings(sweptSettingsOf(model)),
                                           static_cast<std::size_t>(sweep.run.seed)},
                                pairs.str(), graph.proximal, graph.intermediate, graph.nearby,
                                std::array{graph.reach, graph.maxLength}));
}

} // namespace

void storeFit(const Sweep& sweep, const SweepPoint& point, const Fit& fit) {
    if (sweep.folder.empty()) {
        return;
    }
    Json baselines = Json::array();
    for (const Assessment& baseline : fit.baselines) {
        baselines.push_back(toJson(baseline));
    }
    const std::string name = nameOf(sweep, point);
    writeSealed(sweep.folder / name, fitKind,
                {{"point", sweep.digest + name},
                 {"model", toJson(fit.model)},
                 {"baselines", baselines},
                 {"curve", toBlob(fit.curve)},
                 {"seconds", fit.seconds},
                 {"failure", fit.failure}});
}

std::shared_ptr<const Fit> loadFit(const Sweep& sweep, const SweepPoint& point) {
    const std::string name = nameOf(sweep, point);
    std::error_code unreadable;
    if (sweep.folder.empty() || !std::filesystem::exists(sweep.folder / name, unreadable)) {
        return nullptr;
    }
    auto fit = std::make_shared<Fit>();
    try {
        readSealed(sweep.folder / name, fitKind, [&](const Json& stored) {
            requireIntact(stored.at("point") == sweep.digest + name);
            *fit = {.model = toAssessment(stored.at("model")),
                    .curve = fromBlob<double>(stored.at("curve")),
                    .seconds = stored.at("seconds").get<double>(),
                    .failure = stored.at("failure").get<std::string>()};
            std::ranges::transform(stored.at("baselines"), std::back_inserter(fit->baselines),
                                   toAssessment);
        });
    } catch (const InputError&) {
        return nullptr;
    }
    return fit;
}

Sweep resumed(Sweep sweep, const std::filesystem::path& store, const Job& job) {
    if (const std::string digest = digestOfSweep(sweep); digest != sweep.digest) {
        sweep.digest = digest;
        sweep.genes = nullptr;
    }
    sweep.folder = store.empty() ? store : store / sweep.digest;
    sweep.fits.clear();
    for (const SweepPoint& point : sweep.plan.points) {
        job.throwIfCancelled();
        sweep.fits.push_back(loadFit(sweep, point));
    }
    return sweep;
}

} // namespace juxta
