#include "core/results/folders.h"

#include "core/data/team.h"
#include "core/interactions/model_file.h"
#include "core/io/output_file.h"
#include "core/io/team_table.h"
#include "core/io/xenium.h"
#include "core/results/metrics_file.h"

#include <format>

namespace juxta {
namespace {

Json scoresJson(const Assessment& scores) {
    return {{"test_ap", scores.testAp},
            {"test_auroc", scores.testAuroc},
            {"near_ap", scores.nearAp},
            {"proximal_ap", scores.proximalAp},
            {"intermediate_ap", scores.intermediateAp}};
}

Columns cellMeasures(const SegmentationResult& result) {
    const Dataset& dataset = *result.dataset;
    std::vector<float> areas;
    std::vector<std::uint64_t> counts(dataset.cells.size());
    for (std::size_t cell = 0; cell < counts.size(); ++cell) {
        areas.push_back(static_cast<float>(momentsOf(dataset.cellOutlines.rings[cell]).area));
        for (const auto& entry : dataset.expression.cells[cell]) {
            counts[cell] += static_cast<std::uint64_t>(entry.value);
        }
    }
    std::vector<std::uint64_t> isFragment(counts.size() - result.fragmentCount);
    isFragment.resize(counts.size(), 1);
    return {{"transcript_counts", counts}, {"cell_area", areas}, {"is_fragment", isFragment}};
}

} // namespace

void exportTable(const std::filesystem::path& file, const Columns& columns, const Dataset& dataset,
                 const Job& job) {
    refuseToOverwrite(file, dataset.sources);
    writeTable(file, columns, job);
}

void exportEdges(const std::filesystem::path& file, std::span<const ScoredPair> pairs,
                 const Dataset& dataset, const InteractionResult& result, float threshold,
                 const PairLevels& levels, const Job& job) {
    exportTable(file, edgeTable(dataset.cells, pairs, threshold, levels, job), dataset, job);
    writeTextFile(std::filesystem::path(file).replace_extension(".about.txt"),
                  std::format("Data: {}{}\nDistances in: {}\nThreshold: {}\nHeld-out AP: "
                              "{:.3f}{}\nNear AP: {:.3f}\n\n{}\n\n{}\n\n{}\n",
                              dataset.name, dataset.simulated ? " (simulated)" : "",
                              dataset.lengthUnit(), threshold, result.model.testAp,
                              result.options.usePosition ? " (the model saw positions)" : "",
                              result.model.nearAp, scoreMeaning(result.options),
                              splitMeaning(result.options),
                              levels.obstacle.empty() ? evidenceMeaning : levels.obstacle));
}

void requireFolderForInteractions(const std::filesystem::path& folder) {
    if (std::filesystem::exists(folder / "assignment.parquet")) {
        throw InputError(
            folder, "",
            "holds a segmentation, whose metrics would be overwritten. Choose another folder.");
    }
}

void requireFolderForSegmentation(const std::filesystem::path& folder, const Dataset& source) {
    requireSafeToWrite(folder, source);
    if (std::filesystem::exists(folder / "test_pairs.csv")) {
        throw InputError(
            folder, "",
            "holds interactions, whose metrics would be overwritten. Choose another folder.");
    }
}

void writeInteractions(const std::filesystem::path& folder, const Dataset& dataset,
                       const InteractionResult& result, float threshold, const PairLevels& levels,
                       const Job& job) {
    requireFolderForInteractions(folder);
    const Cells& cells = dataset.cells;
    exportTable(folder / "edges.csv", edgeTable(cells, result.pairs, threshold, levels, job),
                dataset, job);
    exportTable(folder / "history.csv", historyTable(result.history), dataset, job);
    exportTable(folder / "test_pairs.csv", labelledPairTable(cells, result.test), dataset, job);
    exportTable(folder / "near_pairs.csv", labelledPairTable(cells, result.nearTest), dataset, job);

    if (result.options.trains()) {
        refuseToOverwrite(folder / savedModelName, dataset.sources);
        saveModel(folder / savedModelName, *result.trained);
    }

    const NetworkGenes genes = result.genes ? result.genes->chosen : NetworkGenes();
    Json metrics = scoresJson(result.model);
    for (const Assessment& baseline : result.baselines) {
        metrics["baselines"][baseline.key] = scoresJson(baseline);
    }
    if (result.options.inFolds()) {
        std::ranges::transform(result.folds, std::back_inserter(metrics["folds"] = Json::array()),
                               scoresJson);
        metrics["calibration_error"] = calibrationError(result.pairs);
    }
    metrics.update(Json{{"data", dataset.name},
                        {"uses_position", result.options.usePosition},
                        {"simulated", dataset.simulated},
                        {"score_meaning", scoreMeaning(result.options)},
                        {"split_meaning", splitMeaning(result.options)},
                        {"threshold", threshold},
                        {"default_threshold", result.threshold},
                        {"threshold_reason", result.thresholdReason},
                        {"length_unit", dataset.lengthUnit()},
                        {"chosen_epoch", result.history.chosenEpoch},
                        {"notices", result.notices},
                        {"genes", genes.names},
                        {"ligand_receptor_pairs", genes.completePairs},
                        {"ligand_receptor_notices", genes.notices},
                        {"settings", settingsJson(result.graphOptions, result.options, result.run)},
                        {"device", result.device},
                        {"seconds", result.seconds}});
    writeJson(folder / "metrics.json", metrics);
}

void writeSegmentation(const std::filesystem::path& folder, const SegmentationResult& result,
                       const Job& job) {
    const Dataset& dataset = *result.dataset;
    if (team::leads()) {
        requireFolderForSegmentation(folder, dataset);
        refuseToOverwrite(folder / "assignment.parquet", dataset.sources);
    }
    writeXeniumFolder(folder, dataset, team::leads() ? cellMeasures(result) : Columns(), job);
    team::writeTable(folder / "assignment.parquet", assignmentTable(result), job);
    const std::size_t transcripts = team::combined(dataset.transcripts->size());
    if (!team::leads()) {
        return;
    }
    exportTable(folder / "history.csv", historyTable(result.model->history), dataset, job);

    Json metrics = {{"data", dataset.name},
                    {"cells", dataset.cells.size()},
                    {"fragments", result.fragmentCount},
                    {"transcripts", transcripts},
                    {"simulated", dataset.simulated}};
    if (const auto& test = result.model->test) {
        metrics.update(Json{{"test_auroc", test->auroc},
                            {"test_f1", test->f1},
                            {"chosen_epoch", result.model->history.chosenEpoch}});
    }
    for (const SegmentationQuality& row : result.quality) {
        metrics["quality"][row.key] = {{"cells", row.cells},
                                       {"assigned_share", row.assignedShare},
                                       {"median_count", row.medianCount},
                                       {"median_area_um2", row.medianAreaUm2},
                                       {"mecr", row.mecr}};
    }
    metrics.update(Json{{"notices", dataset.summary.notices},
                        {"settings", settingsJson(result.options, result.run)},
                        {"device", result.device},
                        {"ranks", team::size()},
                        {"seconds", result.seconds}});
    writeJson(folder / "metrics.json", metrics);
}

} // namespace juxta
