#include "core/signalling/signalling.h"

#include "core/base/stopwatch.h"
#include "core/signalling/signal_search.h"
#include "core/spatial/point_index.h"
#include "core/spatial/spacing.h"

#include <format>
#include <map>

namespace juxta {
namespace {

constexpr double patchWidthInCells = 8;

double patchWidthFor(Length width, double spacing) {
    if (width.rule == Length::Rule::Given) {
        return width.value;
    }
    return width.rule == Length::Rule::Automatic ? patchWidthInCells * spacing : Box::infinity;
}

/// A cell farther than `reach` from any gets none.
Labels typesOfNearest(const Cells& known, std::span<const Point> positions, double reach) {
    const PointIndex index(known.positions);
    Labels types{.names = known.types.names};
    for (const Point position : positions) {
        std::array<Neighbour, 1> buffer;
        const Neighbour nearest = index.nearest(position, buffer).front();
        types.codes.push_back(
            nearest.squaredDistance <= reach * reach ? known.types.codes[nearest.index] : noLabel);
    }
    return types;
}

} // namespace

Settings settingsOf(SignallingOptions& options) {
    return {
        {.key = "pairs",
         .label = "Ligand-receptor pairs",
         .help = "A table of CellTalkDB, CellChatDB, CellPhoneDB or LIANA, or any two columns of "
                 "genes, in place of the built-in list.",
         .target = &options.pairsFile,
         .everyday = true},
        {.key = "fdr",
         .label = "False discovery rate",
         .help = "The share of the signals found that may be expected to be false.",
         .target = &options.fdr,
         .minimum = 0.001,
         .maximum = 0.25,
         .everyday = true},
        {.key = "shuffles",
         .label = "Shuffles",
         .help = "How often the cells are shuffled for a signal that looks promising after 100.",
         .target = &options.shuffles,
         .minimum = 200,
         .maximum = 100'000},
        {.key = "patch",
         .label = "Patch width",
         .help = "Cells change places only within squares this wide, so that a gradient that two "
                 "genes share is not taken for a signal. Automatic is 8 cells; none shuffles over "
                 "the whole sample.",
         .target = &options.patchWidth}};
}

SignallingResult analyseSignalling(const Dataset& dataset, const CellGraph& graph,
                                   const SignallingOptions& options, const RunOptions& run,
                                   const Job& job) {
    const Stopwatch stopwatch;
    const Cells& cells = dataset.cells;
    if (std::ranges::count(cells.types.codes, noLabel) == std::ssize(cells.types.codes)) {
        throw InputError("Signals pass between cell types, and these cells have none. Find the "
                         "cell types first.");
    }
    const double spacing = cellSpacing(cells, job);
    SignallingResult result{.options = options,
                            .graphOptions = graph.options,
                            .run = run,
                            .types = cells.types,
                            .edges = graph.proximal,
                            .levels = std::make_shared<PairLevels>(
                                measurePairs(dataset.expression, options.pairsFile, job)),
                            .patchWidth = patchWidthFor(options.patchWidth, spacing),
                            .typePairs = contactEnrichment(cells, graph.proximal, job),
                            .coOccurrence = coOccurrence(cells, spacing, run, job)};
    result.notices = result.levels->notices;
    if (result.levels->obstacle.empty()) {
        searchSignals(result, cells, job);
        weighSpillOver(result, dataset, job);
    }
    result.seconds = stopwatch.seconds();
    return result;
}

void compareWithSegmentation(SignallingResult& result, const Cells& cells, const Dataset& other,
                             const std::string& name, const Job& job) {
    if (cells.sampleCount() > 1 || other.cells.sampleCount() > 1) {
        throw InputError(
            "Two segmentations are compared for one sample at a time. Open that sample alone.");
    }
    Cells typed = other.cells;
    typed.types = typesOfNearest(cells, typed.positions, cellSpacing(cells, job));
    if (std::ranges::count(typed.types.codes, noLabel) == std::ssize(typed.types.codes)) {
        throw InputError(std::format("No cell of {} lies near a cell with a type. Give a "
                                     "segmentation of the same tissue, in the same units.",
                                     name));
    }
    SignallingResult second{
        .options = result.options,
        .run = result.run,
        .types = typed.types,
        .edges = buildCellGraph(typed, result.graphOptions, result.run, job, NearbyPairs::Omitted)
                     .proximal,
        .levels = std::make_shared<PairLevels>(
            measurePairs(other.expression, result.options.pairsFile, job)),
        .patchWidth = result.patchWidth};
    if (!second.levels->obstacle.empty()) {
        result.notices.push_back(std::format("The signals could not be tested in {}. {}", name,
                                             second.levels->obstacle));
        return;
    }
    searchSignals(second, typed, job);
    // By name, since the two may list their genes in another order.
    const auto keyOf = [](const SignallingResult& owner, const Signal& signal) {
        const PanelPairs& panel = owner.levels->panel;
        std::string genes = panel.ligandOf(signal.pair) + '>' + panel.receptorOf(signal.pair);
        return std::tuple(signal.sender, signal.receiver, std::move(genes));
    };
    std::map<std::tuple<std::int32_t, std::int32_t, std::string>, double> rates;
    for (const Signal& signal : second.tested) {
        rates.emplace(keyOf(second, signal), signal.fdr);
    }
    for (Signal& signal : result.tested) {
        const auto found = rates.find(keyOf(result, signal));
        signal.otherFdr = found != rates.end() ? found->second : NAN;
    }
    result.otherName = name;
}

Dataset cellsOf(const Dataset& dataset, const OtherSegmentation& other) {
    const Labels cellIds = other.cellOfTranscript.sorted();
    return {.name = other.name,
            .cells = {.ids = cellIds.names,
                      .positions =
                          meanPositions(*dataset.transcripts, cellIds.codes, cellIds.names.size())},
            .expression =
                countTranscripts(*dataset.transcripts, cellIds.codes, cellIds.names.size())};
}

std::vector<Evidence> contactsOf(const SignallingResult& result, const Signal& signal) {
    const MeasuredPair pair = result.levels->panel.pairs[signal.pair];
    std::vector<Evidence> found;
    for (const Edge edge : result.edges) {
        for (const Contact contact : bothWays(edge)) {
            if (result.types.codes[contact.sender] != signal.sender ||
                result.types.codes[contact.receiver] != signal.receiver) {
                continue;
            }
            const float product = result.levels->of(contact.sender, pair.ligand) *
                                  result.levels->of(contact.receiver, pair.receptor);
            if (product > 0) {
                found.push_back(
                    {.contact = contact, .pair = signal.pair, .strength = std::sqrt(product)});
            }
        }
    }
    return found;
}

} // namespace juxta
