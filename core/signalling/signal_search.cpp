#include "core/signalling/signal_search.h"

#include "core/base/parallel.h"
#include "core/signalling/shuffles.h"
#include "core/signalling/spill_over.h"

#include <numbers>

namespace juxta {
namespace {

// Which pairs are tested must not depend on where the cells lie, or the FDR would not hold.
constexpr std::size_t leastContacts = 10;
constexpr double leastExpectedActive = 0.5;

/// After so many shuffles, only the pairs above this z go on.
constexpr std::size_t firstShuffles = 100;
constexpr double promisingZ = 1;

/// Levels are shares of a cell's total, so a true signal moves every other gene in its cells by a
/// few percent. A large tissue would make a signal of that, were no error allowed for it.
double pValueOfFoldAlone(double fold) {
    constexpr double systematicError = 0.02;
    return std::erfc((fold - 1) / systematicError / std::numbers::sqrt2) / 2;
}

/// Types by partners: the share of cells that have any.
Matrix expressingShares(const Labels& types, const PairLevels& levels, const Job& job) {
    const IndexRows byType = groupByLabel(types.codes, types.names.size());
    Matrix shares(byType.size(), levels.panel.partners.size());
    parallelFor(byType.size(), 1, job, [&](std::size_t type) {
        for (const std::uint32_t cell : byType[type]) {
            for (const auto& entry : levels.cells[cell]) {
                ++shares[type][entry.gene];
            }
        }
        for (float& share : shares[type]) {
            share /= std::max<std::size_t>(1, byType[type].size());
        }
    });
    return shares;
}

void chooseTestablePairs(std::vector<Channel>& channels, const SignallingResult& result,
                         const Job& job) {
    const Matrix shares = expressingShares(result.types, *result.levels, job);
    const std::vector<MeasuredPair>& pairs = result.levels->panel.pairs;
    std::erase_if(channels,
                  [](const Channel& channel) { return channel.contacts.size() < leastContacts; });
    for (Channel& channel : channels) {
        for (std::uint32_t pair = 0; pair < pairs.size(); ++pair) {
            if (channel.contacts.size() * shares[channel.sender][pairs[pair].ligand] *
                    shares[channel.receiver][pairs[pair].receptor] >=
                leastExpectedActive) {
                channel.pairs.push_back(pair);
            }
        }
    }
}

/// Adds the rest of the shuffles to the promising sums.
void shuffleFurther(std::vector<ChannelSums>& sums, std::vector<Channel> channels,
                    const Strata& strata, const SignallingResult& result, const Job& job) {
    std::vector<std::vector<std::uint32_t>> promising(channels.size());
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::uint32_t at = 0; at < sums[channel].size(); ++at) {
            if (sums[channel][at].z() > promisingZ) {
                promising[channel].push_back(at);
            }
        }
        channels[channel].pairs = take(channels[channel].pairs, promising[channel]);
    }
    const std::vector<ChannelSums> further =
        shuffleChannels(channels, strata, result.levels->panel, result.levels->cells, firstShuffles,
                        result.options.shuffles, result.run.seed, job);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::size_t at = 0; at < further[channel].size(); ++at) {
            sums[channel][promising[channel][at]].merge(further[channel][at]);
        }
    }
}

/// For each of the panel's pairs.
std::vector<std::uint32_t> activeContacts(const Channel& channel, const PairLevels& levels) {
    std::vector<std::uint32_t> counts(levels.panel.pairs.size());
    for (const Contact contact : channel.contacts) {
        forEachEvidence(levels, contact,
                        [&](const Evidence& evidence) { ++counts[evidence.pair]; });
    }
    return counts;
}

} // namespace

void searchSignals(SignallingResult& result, const Cells& cells, const Job& job) {
    job.report("Shuffling cells", 0, 3);
    const Strata strata = strataOf(cells, result.patchWidth);
    std::vector<Channel> channels = channelsOf(result.types, result.edges, strata);
    chooseTestablePairs(channels, result, job);
    std::vector<ChannelSums> sums =
        shuffleChannels(channels, strata, result.levels->panel, result.levels->cells, 0,
                        firstShuffles, result.run.seed, job);
    job.report("Shuffling cells", 1, 3);
    shuffleFurther(sums, channels, strata, result, job);
    job.report("Shuffling cells", 2, 3);

    std::vector<std::vector<std::uint32_t>> active(channels.size());
    parallelFor(channels.size(), 1, job, [&](std::size_t channel) {
        active[channel] =
            take(activeContacts(channels[channel], *result.levels), channels[channel].pairs);
    });
    for (std::size_t index = 0; index < channels.size(); ++index) {
        const Channel& channel = channels[index];
        const auto contacts = static_cast<std::uint32_t>(channel.contacts.size());
        for (std::size_t at = 0; at < channel.pairs.size(); ++at) {
            const Shuffled& sum = sums[index][at];
            // Rounding can leave a trace where every shuffle gave nothing.
            if (sum.mean() > 1e-9 * sum.observed()) {
                result.tested.push_back(
                    {.sender = channel.sender,
                     .receiver = channel.receiver,
                     .pair = channel.pairs[at],
                     .contacts = contacts,
                     .activeContacts = active[index][at],
                     .observed = sum.observed() / contacts,
                     .expected = sum.mean() / contacts,
                     .z = sum.z(),
                     .pValue =
                         std::max(sum.pValue(), pValueOfFoldAlone(sum.observed() / sum.mean()))});
            }
        }
    }
    fillFalseDiscoveryRates(result.tested);
    std::ranges::stable_sort(result.tested, {}, [](const Signal& signal) {
        return std::pair(signal.pValue, -signal.z);
    });
    result.found = std::ranges::count_if(
        result.tested, [&](const Signal& signal) { return signal.fdr <= result.options.fdr; });
}

void weighSpillOver(SignallingResult& result, const Dataset& dataset, const Job& job) {
    if (result.found == 0) {
        return;
    }
    job.report("Weighing spill-over");
    const PairLevels& levels = *result.levels;
    const Strata strata = strataOf(dataset.cells, result.patchWidth);
    std::vector<Channel> channels = channelsOf(result.types, result.edges, strata);
    std::vector<std::vector<Signal*>> waiting(channels.size());
    std::vector<bool> wanted(levels.panel.partners.size());
    for (Signal& signal : std::span(result.tested).first(result.found)) {
        const auto channel = std::ranges::lower_bound(
            channels, std::pair(signal.sender, signal.receiver), {},
            [](const Channel& each) { return std::pair(each.sender, each.receiver); });
        channel->pairs.push_back(signal.pair);
        waiting[channel - channels.begin()].push_back(&signal);
        wanted[levels.panel.pairs[signal.pair].ligand] = true;
        wanted[levels.panel.pairs[signal.pair].receptor] = true;
    }
    const IndexRows adjacency = adjacencyOf(result.edges, dataset.cells.size());
    const SparseRows cleaned = withoutSpillOver(levels, wanted, result.types, adjacency,
                                                spillOverRates(dataset, adjacency, job), job);
    const std::vector<ChannelSums> sums = shuffleChannels(channels, strata, levels.panel, cleaned,
                                                          0, firstShuffles, result.run.seed, job);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::size_t at = 0; at < sums[channel].size(); ++at) {
            Signal& signal = *waiting[channel][at];
            const double left =
                (sums[channel][at].observed() - sums[channel][at].mean()) / signal.contacts;
            signal.spillOver = std::clamp(1 - left / (signal.observed - signal.expected), 0.0, 1.0);
        }
    }
}

} // namespace juxta
