#include "core/segmentation/segment.h"

#include "core/base/memory.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/learn/device.h"
#include "core/segmentation/baselines.h"
#include "core/segmentation/kept_network.h"
#include "core/segmentation/outlines.h"
#include "core/segmentation/team_cells.h"

#include <format>
#include <unordered_set>

namespace juxta {
namespace {

constexpr const char* resultKey = "result";

/// Nuclei may be an earlier segmentation's outlines, and then some have the ids of fragments.
std::vector<std::string> idsOf(const Scoring& scoring) {
    std::unordered_set<std::string_view> taken;
    for (const std::string& id : scoring.nuclei.ids) {
        if (id.starts_with("fragment-")) {
            taken.insert(id);
        }
    }
    std::vector<std::string> ids = scoring.nuclei.ids;
    ids.reserve(scoring.cellCount());
    for (const std::uint64_t number : scoring.fragmentNumbers) {
        ids.push_back(std::format("fragment-{}", number));
        while (taken.contains(ids.back())) {
            ids.back() += 'b';
        }
    }
    return ids;
}

std::vector<std::int32_t> cellsAbove(const Scoring& scoring, double cut) {
    std::vector<std::int32_t> cells(scoring.candidates.size());
    std::ranges::transform(scoring.candidates, cells.begin(),
                           [&](const Candidates& candidates) { return candidates.cellAbove(cut); });
    return cells;
}

void addNotices(const SegmentationResult& result, const Dataset& source, Dataset& made) {
    std::vector<std::string>& notices = made.summary.notices;
    const Nuclei& nuclei = result.scoring->nuclei;
    std::ranges::copy(result.model->notices, std::back_inserter(notices));
    if (!made.cells.types.empty()) {
        notices.emplace_back("Each new cell has the type of the cell that had its nucleus.");
    }
    if (!growsFromNuclei(source)) {
        notices.emplace_back(
            "The data has no nuclei, so cells were grown from its outlines of cells.");
    }
    if (!source.inMicrometres) {
        notices.emplace_back(
            "Segmentation took the unit of length to be µm, as the size of the nuclei suggests.");
    }
    if (nuclei.rejected > 0) {
        notices.push_back(std::format("Segmentation passed over {} of implausible size or shape.",
                                      counted(nuclei.rejected, "nucleus outline")));
    }
    if (const std::size_t empty = nuclei.size() + result.fragmentCount - made.cells.size();
        empty > 0) {
        notices.push_back(
            std::format("Segmentation left out {} that had a nucleus but no transcript.",
                        counted(empty, "cell")));
    }
}

/// Sets the data set and the last row of quality. Cells without transcripts are left out.
void makeCells(SegmentationResult& result, const Dataset& source, const QualityGauge& gauge,
               const Job& job) {
    const Scoring& scoring = *result.scoring;
    Dataset made{.name = source.name,
                 .sources = source.sources,
                 .simulated = source.simulated,
                 .inMicrometres = source.inMicrometres,
                 .transcripts = source.transcripts,
                 .cellOfTranscript = cellsAbove(scoring, result.options.scoreCut),
                 .images = source.images,
                 .summary = source.summary};
    result.quality.push_back(gauge.measure(resultKey, "This segmentation", made.cellOfTranscript,
                                           scoring.cellCount(), job));
    job.report("Tracing outlines");
    Ragged<Point> rings = team::traceOutlines(*made.transcripts, made.cellOfTranscript,
                                              scoring.cellCount(), scoring.nuclei, job);
    std::vector<std::int32_t> numbers(scoring.cellCount(), noLabel);
    std::vector<std::string>& ids = made.cells.ids;
    result.fragmentCount = 0;
    for (std::size_t cell = 0; cell < rings.size(); ++cell) {
        if (!rings[cell].empty()) {
            numbers[cell] = static_cast<std::int32_t>(ids.size());
            ids.push_back(result.candidateIds[cell]);
            result.fragmentCount += cell < scoring.nuclei.size() ? 0 : 1;
            made.cells.positions.push_back(momentsOf(rings[cell]).centre);
            made.cellOutlines.owners.codes.push_back(numbers[cell]);
        }
    }
    rings.offsets.erase(std::ranges::unique(rings.offsets).begin(), rings.offsets.end());
    made.cellOutlines.rings = std::move(rings);
    made.cellOutlines.owners.names = ids;
    job.report("Counting transcripts");
    recode(made.cellOfTranscript, numbers);
    made.expression = team::countTranscripts(*made.transcripts, made.cellOfTranscript, ids.size());
    made.nuclei = source.nuclei;
    // An earlier segmentation's fragments have the same names but are other cells.
    std::vector<std::int32_t> before = matchNames(ids, source.cells.ids);
    std::fill(before.end() - static_cast<std::ptrdiff_t>(result.fragmentCount), before.end(),
              noLabel);
    made.cells.types = source.cells.types.rowsAt(before);
    addNotices(result, source, made);
    result.dataset = std::make_shared<Dataset>(std::move(made));
}

SegmentationResult learnAndSegment(const Dataset& whole, const Dataset& part,
                                   const SegmentationOptions& options, const RunOptions& run,
                                   const std::filesystem::path& resumeFolder, const Job& job) {
    requireMemory(estimateCost(part, options).bytes,
                  "Segmenting " + counted(part.transcripts->size(), "transcript"),
                  "Use a part of the slide, or a larger computer.");
    const Stopwatch stopwatch;
    SegmentationResult result{.options = options, .run = run};
    std::shared_ptr<SlideModel> model;
    const auto notices = runOnDevice(run, [&](const RunOptions& placed) {
        result.device = describeDevice(placed);
        Nuclei nuclei = prepareNuclei(whole, job);
        model = std::make_shared<SlideModel>(
            learnOrResume(*whole.transcripts, nuclei, options, placed, resumeFolder, job));
        if (&part != &whole) {
            nuclei = prepareNuclei(part, job);
        }
        result.scoring = std::make_shared<Scoring>(scoreTranscripts(
            *part.transcripts, std::move(nuclei), *model, options, resumeFolder, job));
    });
    std::ranges::copy(notices, std::back_inserter(model->notices));
    result.model = std::move(model);
    const Scoring& scoring = *result.scoring;
    result.candidateIds = idsOf(scoring);

    job.report("Measuring quality");
    const std::vector<Baseline> baselines = baselinesOf(part, scoring, options.expansionUm);
    result.genePairs = exclusiveGenePairs(part.transcripts->genes, baselines.front().assign().cells,
                                          scoring.nuclei.size());
    const QualityGauge gauge(*part.transcripts, scoring.nuclei, result.genePairs);
    for (const Baseline& baseline : baselines) {
        job.report("Measuring quality", result.quality.size(), baselines.size());
        const CellNumbers assigned = baseline.assign();
        result.quality.push_back(
            gauge.measure(baseline.key, baseline.label, assigned.cells, assigned.cellCount, job));
    }
    makeCells(result, part, gauge, job);
    result.seconds = stopwatch.seconds();
    return result;
}

} // namespace

SegmentationResult segment(const Dataset& dataset, const SegmentationOptions& options,
                           const RunOptions& run, const Job& job,
                           const std::filesystem::path& resumeFolder) {
    return learnAndSegment(dataset, dataset, options, run, resumeFolder, job);
}

SegmentationResult segmentRegion(const Dataset& whole, const Dataset& part,
                                 const SegmentationOptions& options, const RunOptions& run,
                                 const Job& job) {
    return learnAndSegment(whole, part, options, run, {}, job);
}

SegmentationResult withScoreCut(const SegmentationResult& result, const Dataset& source, double cut,
                                const Job& job) {
    job.report("Measuring quality");
    SegmentationResult changed = result;
    changed.options.scoreCut = cut;
    changed.quality.pop_back();
    makeCells(changed, source,
              QualityGauge(*source.transcripts, result.scoring->nuclei, result.genePairs), job);
    return changed;
}

Segmented segmentationNamed(const SegmentationResult& result, const Dataset& source,
                            const std::string& key, const Job& job) {
    const Scoring& scoring = *result.scoring;
    if (key == resultKey) {
        Segmented own{.cells = cellsAbove(scoring, result.options.scoreCut),
                      .cellCount = scoring.cellCount()};
        for (const std::int32_t cell : matchNames(result.candidateIds, result.dataset->cells.ids)) {
            own.rings.addRow(cell == noLabel ? Ring() : result.dataset->cellOutlines.rings[cell]);
        }
        return own;
    }
    const std::vector<Baseline> baselines =
        baselinesOf(source, scoring, result.options.expansionUm);
    const auto named = std::ranges::find(baselines, key, &Baseline::key);
    if (named == baselines.end()) {
        throw std::invalid_argument("No segmentation has the key " + key);
    }
    job.report("Tracing outlines");
    CellNumbers assigned = named->assign();
    Ragged<Point> rings =
        traceOutlines(*source.transcripts, assigned.cells, assigned.cellCount, scoring.nuclei, job);
    return {.cells = std::move(assigned.cells),
            .cellCount = assigned.cellCount,
            .rings = std::move(rings)};
}

} // namespace juxta
