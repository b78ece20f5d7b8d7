#include "core/experiments/folder.h"

#include "core/experiments/figures.h"
#include "core/experiments/fit_store.h"
#include "core/experiments/tables.h"
#include "core/io/output_file.h"
#include "core/results/folders.h"

#include <format>
#include <fstream>
#include <nlohmann/json.hpp>

namespace juxta {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

fs::path fileOf(const fs::path& folder, Experiment experiment, const std::string& name) {
    return folder / (nameOf(experiment) + "_" + name);
}

bool holdsResults(const fs::path& folder, Experiment experiment) {
    return std::ranges::any_of(
        std::array{"runs.csv", "summary.csv", "curves.csv", "tolerance.csv", "figure.svg"},
        [&](const char* name) { return fs::exists(fileOf(folder, experiment, name)); });
}

Json settingsJson(const Sweep& sweep) {
    GraphOptions graph = sweep.graph->options;
    InteractionOptions model = sweep.plan.model;
    RunOptions run = sweep.run;
    Json result = Json::object();
    for (const Settings& settings : {settingsOf(graph), sweptSettingsOf(model), settingsOf(run)}) {
        for (const Setting& setting : settings) {
            result[setting.key] = setting.text();
        }
    }
    return result;
}

std::string flagsOf(const SweepPlan& plan) {
    const auto list = [](const std::vector<double>& values) {
        std::string text;
        for (const double value : values) {
            text += std::format("{}{}", text.empty() ? "" : ",", value);
        }
        return text;
    };
    return std::format("--shares {}{}{} --repeats {}", list(plan.shares),
                       plan.noiseLevels.empty() ? "" : " --noise-levels ", list(plan.noiseLevels),
                       plan.repeats);
}

/// Empty for anything but text at that place, since the file may have been edited.
std::string textAt(const Json& document, const std::string& pointer) {
    const Json::json_pointer place(pointer);
    return document.is_object() && document.contains(place) && document[place].is_string()
               ? document[place].get<std::string>()
               : std::string();
}

std::string describeOther(const Json& earlier, const Json& settings) {
    if (textAt(earlier, "/digest").empty()) {
        return "results whose sweep.json is missing or damaged";
    }
    for (const auto& [key, value] : settings.items()) {
        if (const std::string was = textAt(earlier, "/settings/" + key);
            was != value.get<std::string>()) {
            return std::format("a sweep in which --{} was \"{}\"", key, was);
        }
    }
    return "a sweep of other data, or by another version of Juxta";
}

} // namespace

std::string claimFolder(const fs::path& folder, const Sweep& sweep) {
    const fs::path file = folder / "sweep.json";
    refuseToOverwrite(file, sweep.dataset->sources);
    const Json earlier =
        fs::is_regular_file(file) ? Json::parse(std::ifstream(file), nullptr, false) : Json();
    Json record = {{"data", sweep.dataset->name},
                   {"simulated", sweep.dataset->simulated},
                   {"cells", sweep.dataset->cells.size()},
                   {"own_graph", sweep.ownGraph},
                   {"uses_position", sweep.plan.model.usePosition},
                   {"settings", settingsJson(sweep)},
                   {"digest", sweep.digest}};
    const bool ours = textAt(earlier, "/digest") == sweep.digest;
    bool used = fs::exists(fitsIn(folder)) && !fs::is_empty(fitsIn(folder));
    for (const Experiment experiment :
         {Experiment::Shares, Experiment::Noise, Experiment::Ablation}) {
        used = used || holdsResults(folder, experiment);
        const std::string plan = textAt(earlier, "/plans/" + nameOf(experiment));
        if (ours && !plan.empty()) {
            record["plans"][nameOf(experiment)] = plan;
        }
    }
    if (used && !ours) {
        throw InputError(folder, "",
                         "holds " + describeOther(earlier, record["settings"]) +
                             ". Choose another folder, so that they are not lost.");
    }
    const Experiment experiment = sweep.plan.experiment;
    const std::string before = textAt(record, "/plans/" + nameOf(experiment));
    record["plans"][nameOf(experiment)] = flagsOf(sweep.plan);
    writeTextFile(file, record.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
    return before.empty() || before == flagsOf(sweep.plan) || !holdsResults(folder, experiment)
               ? ""
               : std::format("The tables and the figure for {} are replaced. Their fits are kept, "
                             "so those settings bring them back at once.",
                             before);
}

void writeSweep(const fs::path& folder, const Sweep& sweep, bool published) {
    const Experiment experiment = sweep.plan.experiment;
    const auto write = [&](const std::string& name, const Columns& columns) {
        exportTable(fileOf(folder, experiment, name), columns, *sweep.dataset, {});
    };
    write("runs.csv", runTable(sweep));
    write("summary.csv", summaryTable(sweep, published));
    if (experiment == Experiment::Shares) {
        write("curves.csv", curveTable(sweep));
    } else if (experiment == Experiment::Noise) {
        write("tolerance.csv", toleranceTable(sweep, published));
    }
    writeTextFile(fileOf(folder, experiment, "figure.svg"),
                  toSvg(sweepFigure(sweep, published, lightTheme)));
}

std::string exportSweep(const fs::path& folder, const Sweep& sweep, bool published) {
    std::string notice = claimFolder(folder, sweep);
    Sweep moved = sweep;
    moved.folder = fitsIn(folder) / sweep.digest;
    for (std::size_t point = 0; point < sweep.fits.size(); ++point) {
        if (sweep.fits[point]) {
            storeFit(moved, sweep.plan.points[point], *sweep.fits[point]);
        }
    }
    writeSweep(folder, sweep, published);
    return notice;
}

} // namespace juxta
