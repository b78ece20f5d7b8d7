#pragma once

#include "core/data/dataset.h"
#include "core/signalling/pair_levels.h"
#include "core/signalling/significance.h"

namespace juxta {

/// The cells that may change places: those of one type, sample and square patch.
struct Strata {
    std::vector<std::int32_t>
        ofCell; ///< Close numbers are close on the tissue; noLabel without a type
    IndexRows members;
};

Strata strataOf(const Cells& cells, double patchWidth);

/// The contacts from one type to another, and the pairs to be tested on them.
struct Channel {
    std::int32_t sender = 0;
    std::int32_t receiver = 0;
    std::vector<Contact> contacts; ///< In the order of the senders' strata
    std::vector<std::uint32_t> pairs;
};

/// Every ordered pair of types that has a contact, without its pairs.
std::vector<Channel> channelsOf(const Labels& types, const Edges& edges, const Strata& strata);

/// For each of a channel's pairs, the sum of ligand x receptor over the contacts, as it is and with
/// the cells shuffled within their strata.
using ChannelSums = std::vector<Shuffled>;

/// Makes the shuffles numbered from `first` to before `last`, so that a later call can go on.
std::vector<ChannelSums> shuffleChannels(std::span<const Channel> channels, const Strata& strata,
                                         const PanelPairs& panel, const SparseRows& levels,
                                         std::size_t first, std::size_t last, std::uint64_t seed,
                                         const Job& job);

} // namespace juxta
