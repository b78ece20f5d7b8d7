#include "core/results/signalling_folder.h"

#include "core/base/text.h"
#include "core/results/folders.h"
#include "core/results/metrics_file.h"
#include "core/results/signalling_tables.h"

#include <format>

namespace juxta {

std::string describeSignals(const SignallingResult& result) {
    if (!result.levels->obstacle.empty()) {
        return result.levels->obstacle;
    }
    if (result.tested.empty()) {
        return "No pair could be tested: no two types have 10 contacts and enough cells that "
               "express one.";
    }
    const std::size_t doubtful = std::ranges::count_if(result.tested, &Signal::maySpillOver);
    return std::format(
        "{} of {} tested, at a false discovery rate of {:g}%.{}", counted(result.found, "signal"),
        withCommas(result.tested.size()), 100 * result.options.fdr,
        doubtful == 0 ? "" : std::format(" Spill-over could explain {}.", withCommas(doubtful)));
}

void writeSignalling(const std::filesystem::path& folder, const Dataset& dataset,
                     const SignallingResult& result, const Job& job) {
    exportTable(folder / "signalling.csv", signalTable(result, result.tested), dataset, job);
    exportTable(folder / "type_pairs.csv", typePairTable(result.types, result.typePairs), dataset,
                job);
    exportTable(folder / "co_occurrence.csv", coOccurrenceTable(result.types, result.coOccurrence),
                dataset, job);
    refuseToOverwrite(folder / "signalling.json", dataset.sources);
    writeJson(folder / "signalling.json",
              {{"data", dataset.name},
               {"simulated", dataset.simulated},
               {"summary", describeSignals(result)},
               {"listed_pairs", result.levels->panel.listed},
               {"complete_pairs", result.levels->panel.pairs.size()},
               {"tested", result.tested.size()},
               {"found", result.found},
               {"contacts", result.edges.size()},
               {"patch_width", result.patchWidth},
               {"length_unit", dataset.lengthUnit()},
               {"second_segmentation", result.otherName},
               {"notices", result.notices},
               {"settings", settingsJson(result.graphOptions, result.options, result.run)},
               {"seconds", result.seconds}});
}

} // namespace juxta
