#include "core/samples/group_comparison.h"

#include "core/base/text.h"
#include "core/io/conventions.h"
#include "core/regions/subset.h"
#include "core/samples/pseudo_bulk.h"
#include "core/signalling/significance.h"

#include <format>
#include <map>

namespace juxta {
namespace {

constexpr double fewestExpectedContacts = 5;

/// By the two types and, for a signal, the pair.
using Measurements = std::map<std::tuple<std::int32_t, std::int32_t, std::uint32_t>, Measurement>;

GroupDifferences ranked(GroupDifferences differences) {
    fillFalseDiscoveryRates(differences);
    const auto orLast = [](double value) { return std::isnan(value) ? INFINITY : value; };
    std::ranges::stable_sort(differences, {}, [&](const GroupDifference& difference) {
        return std::pair(orLast(difference.pValue), orLast(-std::abs(difference.change)));
    });
    return differences;
}

GroupDifferences ranked(Measurements byKey, std::size_t firstCount) {
    std::vector<Measurement> measurements;
    measurements.reserve(byKey.size());
    for (auto& entry : byKey) {
        measurements.push_back(std::move(entry.second));
    }
    return ranked(testMeasurements(std::move(measurements), firstCount));
}

/// Names the samples in `result`, and returns the cells of each.
IndexRows chooseSamples(GroupComparison& result, const Cells& cells, const Labels& groupOfSample,
                        std::int32_t first, std::int32_t second) {
    const IndexRows bySample = cells.bySample();
    IndexRows chosen;
    for (const std::int32_t group : {first, second}) {
        result.firstCount = result.samples.size();
        for (std::size_t sample = 0; sample < bySample.size(); ++sample) {
            if (groupOfSample.codes[sample] == group) {
                result.samples.push_back(cells.samples.names[sample]);
                chosen.addRow(bySample[sample]);
            }
        }
        const std::size_t count = result.samples.size() - result.firstCount;
        if (count == 0) {
            throw InputError(std::format("The group \"{}\" has no sample. Give it at least one.",
                                         groupOfSample.names[group]));
        }
        if (count == 1 && result.obstacle.empty()) {
            result.obstacle = std::format(
                "There are no p-values, because \"{}\" has only one sample. Its cells are not "
                "replicates: they cannot show how much samples differ by chance. Each group needs "
                "at least 2 samples.",
                groupOfSample.names[group]);
        }
    }
    std::vector<std::string> others;
    for (std::size_t sample = 0; sample < bySample.size(); ++sample) {
        if (groupOfSample.codes[sample] != first && groupOfSample.codes[sample] != second) {
            others.push_back(cells.samples.names[sample]);
        }
    }
    if (!others.empty()) {
        result.notices.push_back(
            std::format("In neither group, and left out: {}.", listSome(others, 10)));
    }
    return chosen;
}

/// For each type, its cells in each sample.
std::vector<IndexRows> byType(const Labels& types, const IndexRows& cellsOfSample) {
    std::vector<IndexRows> rows(types.names.size());
    for (std::size_t sample = 0; sample < cellsOfSample.size() && !types.empty(); ++sample) {
        for (const std::uint32_t cell : cellsOfSample[sample]) {
            if (types.codes[cell] != noLabel) {
                rows[types.codes[cell]].values.push_back(cell);
            }
        }
        std::ranges::for_each(rows, &IndexRows::endRow);
    }
    return rows;
}

GroupDifferences compareComposition(std::span<const IndexRows> cellsOfType,
                                    std::span<const double> typed, std::size_t firstCount) {
    const double halfCell = 0.5 * typed.size() / std::reduce(typed.begin(), typed.end());
    std::vector<Measurement> types;
    for (std::int32_t type = 0; type < std::ssize(cellsOfType); ++type) {
        if (cellsOfType[type].values.empty()) {
            continue;
        }
        Measurement& shares = types.emplace_back(GroupDifference{.type = type}, typed.size());
        for (std::size_t sample = 0; sample < typed.size(); ++sample) {
            if (typed[sample] > 0) {
                const double count = cellsOfType[type][sample].size();
                const double share = count / typed[sample];
                shares.set(sample, share, std::log2(share + halfCell),
                           (1 - share) * log2Noise(count));
            }
        }
    }
    return ranked(testMeasurements(std::move(types), firstCount));
}

void addContacts(Measurements& contacts, const SignallingResult& found, std::size_t sample,
                 std::size_t samples) {
    for (const TypePair& pair : found.typePairs) {
        if (pair.expected >= fewestExpectedContacts) {
            const double value = std::log2((pair.contacts + 0.5) / (pair.expected + 0.5));
            contacts
                .try_emplace({pair.first, pair.second, 0},
                             GroupDifference{.type = pair.first, .otherType = pair.second}, samples)
                .first->second.set(sample, value, value, log2Noise(pair.contacts));
        }
    }
}

void addSignals(Measurements& signals, const SignallingResult& found, std::size_t sample,
                std::size_t samples) {
    const PanelPairs& panel = found.levels->panel;
    for (const Signal& signal : found.tested) {
        if (const double value = signal.log2Fold(); std::isfinite(value)) {
            signals
                .try_emplace({signal.sender, signal.receiver, signal.pair},
                             GroupDifference{.type = signal.sender,
                                             .otherType = signal.receiver,
                                             .name = panel.ligandOf(signal.pair),
                                             .receptor = panel.receptorOf(signal.pair)},
                             samples)
                .first->second.set(sample, value, value, log2Noise(signal.activeContacts));
        }
    }
}

void noteOnce(std::vector<std::string>& notices, const std::string& notice) {
    if (!notice.empty() && std::ranges::find(notices, notice) == notices.end()) {
        notices.push_back(notice);
    }
}

} // namespace

GroupComparison compareGroups(const Dataset& dataset, const Labels& groupOfSample,
                              std::int32_t first, std::int32_t second,
                              const GraphOptions& graphOptions,
                              const SignallingOptions& signallingOptions, const RunOptions& run,
                              const Job& job) {
    requireSeveralSamples(dataset.cells);
    if (first == second || std::min(first, second) < 0 ||
        std::max(first, second) >= std::ssize(groupOfSample.names) ||
        groupOfSample.codes.size() != dataset.cells.sampleCount()) {
        throw InputError("Choose two different groups of these samples to compare.");
    }
    const Labels& types = dataset.cells.types;
    GroupComparison result{.firstName = groupOfSample.names[first],
                           .secondName = groupOfSample.names[second],
                           .types = types.names,
                           .scaled = dataset.expression.kind == ValueKind::Scaled};
    const IndexRows samples = chooseSamples(result, dataset.cells, groupOfSample, first, second);
    const std::vector<IndexRows> cellsOfType = byType(types, samples);

    std::vector<double> typed(samples.size());
    for (std::int32_t type = noLabel; type < std::ssize(cellsOfType); ++type) {
        job.report("Comparing genes", type + 1, cellsOfType.size() + 1);
        const IndexRows& cells = type == noLabel ? samples : cellsOfType[type];
        std::ranges::move(
            testMeasurements(measureGenes(dataset.expression, cells, type, job), result.firstCount),
            std::back_inserter(result.genes));
        for (std::size_t sample = 0; type != noLabel && sample < cells.size(); ++sample) {
            typed[sample] += cells[sample].size();
        }
    }
    result.genes = ranked(std::move(result.genes));
    if (result.scaled) {
        result.notices.emplace_back(
            "The values are scaled, so a gene's change is a difference of means and no fold.");
    }
    if (std::ranges::max(typed) == 0) {
        result.notices.emplace_back("The cells have no types, so only genes are compared. Find the "
                                    "cell types to compare composition, contacts and signals.");
        return result;
    }
    result.composition = compareComposition(cellsOfType, typed, result.firstCount);

    GraphOptions proximalOnly = graphOptions;
    proximalOnly.kirReach = {.rule = Length::Rule::None};
    const Job quiet{.stop = job.stop};
    Measurements contacts;
    Measurements signals;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        job.report("Measuring contacts and signals in each sample", sample, samples.size());
        if (typed[sample] < fewestCellsForGenes) {
            result.notices.push_back(std::format(
                "\"{}\" has only {} with a type, and so no contacts or signals.",
                result.samples[sample], counted(static_cast<std::size_t>(typed[sample]), "cell")));
            continue;
        }
        const Dataset part = subsetOf(dataset, samples[sample]);
        const SignallingResult found = analyseSignalling(
            part, buildCellGraph(part.cells, proximalOnly, run, quiet, NearbyPairs::Omitted),
            signallingOptions, run, quiet);
        addContacts(contacts, found, sample, samples.size());
        addSignals(signals, found, sample, samples.size());
        noteOnce(result.notices, found.levels->obstacle);
        for (const std::string& notice : found.levels->notices) {
            noteOnce(result.notices, notice);
        }
    }
    result.contacts = ranked(std::move(contacts), result.firstCount);
    result.signalling = ranked(std::move(signals), result.firstCount);
    return result;
}

void requireSeveralSamples(const Cells& cells) {
    if (cells.sampleCount() < 2) {
        throw InputError("Groups are made of samples, and this data has only one. Open several "
                         "together, or choose the column that names them.");
    }
}

} // namespace juxta
