#include "core/signalling/shuffles.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/data/matrix.h"
#include "core/learn/vectorise.h"
#include "core/spatial/grid.h"

#include <map>
#include <unordered_map>

namespace juxta {
namespace {

// These keep the levels that one task reads again and again within the processor's cache.
constexpr std::size_t contactsPerPiece = 1024;
constexpr std::size_t pairsPerTask = 64;
constexpr std::size_t shufflesPerTask = 100;
constexpr std::size_t lanes = 8;

/// A channel's cells, numbered within their strata so that those in a contact come first. A
/// shuffle then only has to draw for these.
struct Seating {
    std::unordered_map<std::uint32_t, std::uint32_t> seatOf;
    std::unordered_map<std::int32_t, std::vector<std::uint32_t>> seated;

    Seating(const Channel& channel, const Strata& strata) {
        for (const Contact contact : channel.contacts) {
            for (const std::uint32_t cell : {contact.sender, contact.receiver}) {
                std::vector<std::uint32_t>& cells = seated[strata.ofCell[cell]];
                if (seatOf.try_emplace(cell, cells.size()).second) {
                    cells.push_back(cell);
                }
            }
        }
    }
};

/// Some contacts of a channel, with all the cells that may take their seats, as rows.
struct Piece {
    struct Stratum {
        std::int32_t number = 0;
        std::uint32_t firstRow = 0;
        std::uint32_t rows = 0;
        std::uint32_t seats = 0;
    };
    std::vector<Stratum> strata;
    std::vector<std::uint32_t> cells;
    std::vector<Contact> contacts; ///< Between rows
};

Piece pieceOf(std::span<const Contact> contacts, const Seating& seating, const Strata& strata) {
    Piece piece;
    std::unordered_map<std::int32_t, std::uint32_t> firstRows;
    const auto rowOf = [&](std::uint32_t cell) {
        const std::int32_t number = strata.ofCell[cell];
        const auto [first, isNew] = firstRows.try_emplace(number, piece.cells.size());
        if (isNew) {
            const std::vector<std::uint32_t>& seated = seating.seated.at(number);
            piece.strata.push_back(
                {.number = number,
                 .firstRow = first->second,
                 .rows = static_cast<std::uint32_t>(strata.members[number].size()),
                 .seats = static_cast<std::uint32_t>(seated.size())});
            piece.cells.insert(piece.cells.end(), seated.begin(), seated.end());
            std::ranges::copy_if(
                strata.members[number], std::back_inserter(piece.cells),
                [&](std::uint32_t member) { return !seating.seatOf.contains(member); });
        }
        return first->second + seating.seatOf.at(cell);
    };
    for (const Contact contact : contacts) {
        piece.contacts.push_back(
            {.sender = rowOf(contact.sender), .receiver = rowOf(contact.receiver)});
    }
    return piece;
}

std::vector<Piece> piecesOf(const Channel& channel, const Strata& strata) {
    const Seating seating(channel, strata);
    std::vector<Piece> pieces;
    for (std::span<const Contact> left = channel.contacts; !left.empty();) {
        const std::size_t count = std::min(contactsPerPiece, left.size());
        pieces.push_back(pieceOf(left.first(count), seating, strata));
        left = left.subspan(count);
    }
    return pieces;
}

/// The draws depend on the stratum and the shuffle alone, so pieces that share one agree.
void shuffleSeats(const Piece& piece, std::uint64_t shuffleSeed,
                  std::span<std::uint32_t> rowInSeat) {
    for (const Piece::Stratum& stratum : piece.strata) {
        const auto rows = rowInSeat.subspan(stratum.firstRow, stratum.rows);
        const std::uint64_t key = static_cast<std::uint64_t>(stratum.number) << 32;
        for (std::uint32_t seat = 0; seat < stratum.seats; ++seat) {
            const auto drawn = static_cast<std::uint32_t>(hashToUnit(shuffleSeed, key + seat) *
                                                          (stratum.rows - seat));
            std::swap(rows[seat], rows[seat + drawn]);
        }
    }
}

JUXTA_VECTORISED void addProducts(std::span<const Contact> contacts,
                                  std::span<const std::uint32_t> rowInSeat, const Matrix& ligands,
                                  const Matrix& receptors, std::span<double> sums) {
    std::array<float, pairsPerTask> own{};
    for (const Contact contact : contacts) {
        const float* ligand = ligands[rowInSeat[contact.sender]].data();
        const float* receptor = receptors[rowInSeat[contact.receiver]].data();
        for (std::size_t first = 0; first < ligands.columns; first += lanes) {
#pragma omp simd
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                own[first + lane] += ligand[first + lane] * receptor[first + lane];
            }
        }
    }
    std::ranges::transform(sums, own, sums.begin(), std::plus());
}

struct Task {
    std::size_t channel = 0;
    std::size_t firstPair = 0;
    std::size_t firstShuffle = 0;
    std::size_t shuffles = 0;
    ChannelSums sums;
};

void runTask(Task& task, std::span<const Piece> pieces, std::span<const MeasuredPair> pairs,
             const SparseRows& levels, std::size_t partners, std::uint64_t seed, const Job& job) {
    const std::size_t width = (pairs.size() + lanes - 1) / lanes * lanes;
    // The last is for the cells as they are.
    std::vector sums(task.shuffles + 1, std::vector<double>(pairs.size()));
    std::vector<float> dense(partners);
    for (const Piece& piece : pieces) {
        job.throwIfCancelled();
        Matrix ligands(piece.cells.size(), width);
        Matrix receptors(piece.cells.size(), width);
        for (std::size_t row = 0; row < piece.cells.size(); ++row) {
            const auto entries = levels[piece.cells[row]];
            std::ranges::for_each(entries, [&](auto entry) { dense[entry.gene] = entry.value; });
            for (std::size_t column = 0; column < pairs.size(); ++column) {
                ligands[row][column] = dense[pairs[column].ligand];
                receptors[row][column] = dense[pairs[column].receptor];
            }
            std::ranges::for_each(entries, [&](auto entry) { dense[entry.gene] = 0; });
        }
        std::vector<std::uint32_t> rowInSeat(piece.cells.size());
        std::iota(rowInSeat.begin(), rowInSeat.end(), 0);
        addProducts(piece.contacts, rowInSeat, ligands, receptors, sums.back());
        for (std::size_t shuffle = 0; shuffle < task.shuffles; ++shuffle) {
            shuffleSeats(piece, (seed << 24) + task.firstShuffle + shuffle, rowInSeat);
            addProducts(piece.contacts, rowInSeat, ligands, receptors, sums[shuffle]);
        }
    }
    for (std::size_t pair = 0; pair < pairs.size(); ++pair) {
        Shuffled& result = task.sums.emplace_back(sums.back()[pair]);
        for (std::size_t shuffle = 0; shuffle < task.shuffles; ++shuffle) {
            result.add(sums[shuffle][pair]);
        }
    }
}

} // namespace

Strata strataOf(const Cells& cells, double patchWidth) {
    Strata strata{.ofCell = std::vector<std::int32_t>(cells.size(), noLabel)};
    const IndexRows bySample = cells.bySample();
    for (std::size_t sample = 0; sample < bySample.size(); ++sample) {
        Box bounds;
        std::ranges::for_each(bySample[sample],
                              [&](auto cell) { bounds.include(cells.positions[cell]); });
        const Grid grid{.width = patchWidth, .origin = bounds.low};
        std::map<std::pair<std::uint64_t, std::int32_t>, std::vector<std::uint32_t>> groups;
        for (const std::uint32_t cell : bySample[sample]) {
            if (const std::int32_t type = cells.types.codes[cell]; type != noLabel) {
                groups[{grid.keyAt(cells.positions[cell]), type}].push_back(cell);
            }
        }
        for (const auto& [key, members] : groups) {
            std::ranges::for_each(members, [&](auto cell) {
                strata.ofCell[cell] = static_cast<std::int32_t>(strata.members.size());
            });
            strata.members.addRow(members);
        }
    }
    return strata;
}

std::vector<Channel> channelsOf(const Labels& types, const Edges& edges, const Strata& strata) {
    const IndexRows adjacency = adjacencyOf(edges, types.codes.size());
    std::map<std::pair<std::int32_t, std::int32_t>, std::vector<Contact>> contacts;
    for (const std::uint32_t sender : strata.members.values) {
        for (const std::uint32_t receiver : adjacency[sender]) {
            if (types.codes[receiver] != noLabel) {
                contacts[{types.codes[sender], types.codes[receiver]}].push_back(
                    {.sender = sender, .receiver = receiver});
            }
        }
    }
    std::vector<Channel> channels;
    channels.reserve(contacts.size());
    for (auto& [ends, own] : contacts) {
        channels.push_back(
            {.sender = ends.first, .receiver = ends.second, .contacts = std::move(own)});
    }
    return channels;
}

std::vector<ChannelSums> shuffleChannels(std::span<const Channel> channels, const Strata& strata,
                                         const PanelPairs& panel, const SparseRows& levels,
                                         std::size_t first, std::size_t last, std::uint64_t seed,
                                         const Job& job) {
    std::vector<std::vector<Piece>> pieces(channels.size());
    parallelFor(channels.size(), 1, job, [&](std::size_t channel) {
        if (!channels[channel].pairs.empty()) {
            pieces[channel] = piecesOf(channels[channel], strata);
        }
    });
    std::vector<Task> tasks;
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (std::size_t shuffle = first; shuffle < last; shuffle += shufflesPerTask) {
            for (std::size_t pair = 0; pair < channels[channel].pairs.size();
                 pair += pairsPerTask) {
                tasks.push_back({.channel = channel,
                                 .firstPair = pair,
                                 .firstShuffle = shuffle,
                                 .shuffles = std::min(shufflesPerTask, last - shuffle)});
            }
        }
    }
    parallelFor(tasks.size(), 1, job, [&](std::size_t index) {
        Task& task = tasks[index];
        const auto left = std::span(channels[task.channel].pairs).subspan(task.firstPair);
        runTask(task, pieces[task.channel],
                take(panel.pairs, left.first(std::min(pairsPerTask, left.size()))), levels,
                panel.partners.size(), seed, job);
    });

    std::vector<ChannelSums> result(channels.size());
    for (const Task& task : tasks) {
        ChannelSums& sums = result[task.channel];
        if (task.firstShuffle == first) {
            sums.insert(sums.end(), task.sums.begin(), task.sums.end());
            continue;
        }
        for (std::size_t pair = 0; pair < task.sums.size(); ++pair) {
            sums[task.firstPair + pair].merge(task.sums[pair]);
        }
    }
    return result;
}

} // namespace juxta
