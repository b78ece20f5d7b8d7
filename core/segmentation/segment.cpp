#include "core/segmentation/segment.h"

#include "core/base/statistics.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/io/anndata.h"
#include "core/learn/device.h"
#include "core/segmentation/assignment_rules.h"
#include "core/segmentation/outlines.h"
#include "core/segmentation/reference_genes.h"
#include "core/segmentation/tiles.h"

#include <format>

namespace juxta {
namespace {

Assignment trainAndAssign(const Slide& slide, const Dataset& dataset, SegmentationResult& result,
                          const Job& job) {
    const SegmentationOptions& options = result.options;
    const TileSplit tiles = splitTiles(slide, result.run, job);
    const Matrix genes =
        options.referenceFile.empty()
            ? cooccurrenceFeatures(tiles.training, slide.geneCount, result.run, job)
            : referenceGeneFeatures(readSingleCellReference(options.referenceFile, job),
                                    dataset.transcripts->genes.names);
    Segger segger(genes, options.model, result.run, job);
    result.history = segger.fit(tiles.training, tiles.validation);
    result.test = segger.evaluate(tiles.test);
    const auto rule =
        options.rule == AssignmentRule::Published ? assignByLink : assignByLinkAndGeometry;
    return rule(slide, segger, options, job);
}

/// Cells that have no number follow the nuclei.
void renumber(Assignment& assignment, std::vector<std::int32_t> numbers) {
    for (std::int32_t& number : numbers) {
        number = number == noLabel ? static_cast<std::int32_t>(assignment.cellCount++) : number;
    }
    recode(assignment.cells, numbers);
}

/// Another tool's cells, each numbered like the nucleus of which it holds most transcripts, so
/// that its outline encloses that nucleus as every other method's does.
Assignment numberedByNucleus(const Slide& slide, const Assignment& nuclear, const Labels& cells) {
    Assignment other{.cells = take(cells.codes, slide.original), .cellCount = slide.nuclei.size()};
    std::vector<std::int32_t> numbers(cells.names.size(), noLabel);
    const IndexRows members = groupByLabel(nuclear.cells, nuclear.cellCount);
    for (std::size_t nucleus = 0; nucleus < members.size(); ++nucleus) {
        const auto holders = take(other.cells, members[nucleus]);
        const std::int32_t cell = median(holders); // A majority always includes the middle
        const std::size_t held = std::ranges::count(holders, cell);
        if (2 * held > holders.size() && cell != noLabel && numbers[cell] == noLabel) {
            numbers[cell] = static_cast<std::int32_t>(nucleus);
        }
    }
    renumber(other, numbers);
    return other;
}

void compareWithBaselines(const Slide& slide, const Dataset& dataset, const Assignment& ours,
                          SegmentationResult& result, const Job& job) {
    const Transcripts& transcripts = *dataset.transcripts;
    const Assignment nuclear = assignByExpansion(slide, 0);
    const Edges genePairs = exclusiveGenePairs(countsOf(slide, transcripts, nuclear));
    const auto add = [&](std::string key, std::string label, const Assignment& assignment) {
        SegmentationQuality& row = result.quality.emplace_back(
            measureQuality(slide, transcripts, assignment, genePairs, job));
        row.key = std::move(key);
        row.label = std::move(label);
    };
    add("nuclei", dataset.nuclei.size() > 0 ? "Nuclei only" : "Cell outlines only", nuclear);
    add("expansion", std::format("Expansion, {} µm", result.options.expansionUm),
        assignByExpansion(slide, result.options.expansionUm));
    if (dataset.cells.size() > 0 && !dataset.cellOfTranscript.empty()) {
        // Numbered like the nuclei where they have one, so that outlines enclose the right one.
        Assignment given{.cells = take(dataset.cellOfTranscript, slide.original),
                         .cellCount = slide.nuclei.size()};
        renumber(given, matchNames(dataset.cells.ids, slide.nuclei.ids));
        add("provided", "Cells as opened", given);
    }
    for (const OtherSegmentation& other : dataset.comparisons) {
        add("other_" + nameKey(other.name), other.name,
            numberedByNucleus(slide, nuclear, other.cellOfTranscript));
    }
    add("result", "This segmentation", ours);
}

/// Cells without transcripts are left out.
void makeDataset(const Slide& slide, const Dataset& source, const Assignment& assignment,
                 SegmentationResult& result, const Job& job) {
    Dataset made{.name = source.name,
                 .sources = source.sources,
                 .simulated = source.simulated,
                 .inMicrometres = source.inMicrometres,
                 .transcripts = source.transcripts,
                 .cellOfTranscript = slide.inOriginalOrder(assignment.cells),
                 .nuclei = source.nuclei,
                 .images = source.images,
                 .summary = source.summary};
    const Ragged<Point> rings = traceOutlines(slide, assignment, job);
    std::vector<std::int32_t> numbers(assignment.cellCount, noLabel);
    std::vector<std::string>& ids = made.cells.ids;
    for (std::size_t cell = 0; cell < rings.size(); ++cell) {
        if (!rings[cell].empty()) {
            numbers[cell] = static_cast<std::int32_t>(ids.size());
            ids.push_back(cell < slide.nuclei.size()
                              ? slide.nuclei.ids[cell]
                              : std::format("fragment-{}", ++result.fragmentCount));
            made.cells.positions.push_back(momentsOf(rings[cell]).centre);
            made.cellOutlines.rings.addRow(rings[cell]);
            made.cellOutlines.owners.codes.push_back(numbers[cell]);
        }
    }
    made.cellOutlines.owners.names = ids;
    recode(made.cellOfTranscript, numbers);
    made.expression = countTranscripts(*made.transcripts, made.cellOfTranscript, ids.size());
    // An earlier segmentation's fragments have the same names but are other cells.
    std::vector<std::int32_t> before = matchNames(ids, source.cells.ids);
    std::fill(before.end() - static_cast<std::ptrdiff_t>(result.fragmentCount), before.end(),
              noLabel);
    made.cells.types = source.cells.types.rowsAt(before);

    if (!made.cells.types.empty()) {
        made.summary.notices.emplace_back(
            "Each new cell has the type of the cell that had its nucleus.");
    }
    if (source.nuclei.size() == 0) {
        made.summary.notices.emplace_back(
            "The data has no nuclei, so cells were grown from its outlines of cells.");
    }
    if (!source.inMicrometres) {
        made.summary.notices.emplace_back(
            "Segmentation took the unit of length to be µm, as the size of the nuclei suggests.");
    }
    if (slide.nuclei.rejected > 0) {
        made.summary.notices.push_back(
            std::format("Segmentation passed over {} of implausible size or shape.",
                        counted(slide.nuclei.rejected, "nucleus outline")));
    }
    if (const std::size_t empty = slide.nuclei.size() + result.fragmentCount - ids.size();
        empty > 0) {
        made.summary.notices.push_back(
            std::format("Segmentation left out {} that had a nucleus but no transcript.",
                        counted(empty, "cell")));
    }
    result.dataset = std::make_shared<Dataset>(std::move(made));
}

} // namespace

SegmentationResult segment(const Dataset& dataset, const SegmentationOptions& options,
                           const RunOptions& run, const Job& job) {
    const Stopwatch stopwatch;
    SegmentationResult result{.options = options, .run = run, .device = describeDevice(run)};
    const Slide slide = prepareSlide(dataset, job);
    const Assignment assignment = options.rule == AssignmentRule::Expansion
                                      ? assignByExpansion(slide, options.expansionUm)
                                      : trainAndAssign(slide, dataset, result, job);
    result.scores = slide.inOriginalOrder(assignment.scores);
    makeDataset(slide, dataset, assignment, result, job);
    compareWithBaselines(slide, dataset, assignment, result, job);
    result.seconds = stopwatch.seconds();
    return result;
}

} // namespace juxta
