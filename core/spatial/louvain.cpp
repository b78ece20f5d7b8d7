#include "core/spatial/louvain.h"

#include "core/base/random.h"
#include "core/data/labels.h"

#include <utility>

namespace juxta {
namespace {

/// Nodes are visited in random order within runs of this length, which stay in the cache.
constexpr std::size_t shuffledRun = 4096;

struct Link {
    std::int32_t node = 0;
    std::uint32_t weight = 0;
};

/// A node stands for a community of the level below, whose inner edges count only in its degree.
struct Level {
    Ragged<Link> links;
    std::vector<std::int64_t> degrees;

    [[nodiscard]] std::size_t size() const { return degrees.size(); }
};

/// Sums the weights of links by the community that they lead to.
class Tally {
public:
    explicit Tally(std::size_t communities) : weights_(communities) {}

    void add(std::span<const Link> links, std::span<const std::int32_t> communityOf) {
        for (const Link link : links) {
            const std::int32_t community = communityOf[link.node];
            if (weights_[community] == 0) {
                reached_.push_back(community);
            }
            weights_[community] += link.weight;
        }
    }
    [[nodiscard]] std::uint32_t weightTo(std::int32_t community) const {
        return weights_[community];
    }
    /// Visits each sum, and starts afresh.
    template <typename Visit>
    void drain(const Visit& visit) {
        for (const std::int32_t community : reached_) {
            visit(Link{.node = community, .weight = std::exchange(weights_[community], 0)});
        }
        reached_.clear();
    }

private:
    std::vector<std::uint32_t> weights_;
    std::vector<std::int32_t> reached_;
};

template <typename Number>
std::vector<Number> countingTo(std::size_t count) {
    std::vector<Number> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// Starts with each node alone.
struct Partition {
    explicit Partition(const Level& nodes)
        : level(&nodes), communityOf(countingTo<std::int32_t>(nodes.size())), totals(nodes.degrees),
          allDegrees(std::reduce(totals.begin(), totals.end())), tally(nodes.size()) {}

    /// Returns whether another community gains more modularity from the node than its own. Gains
    /// are scaled to whole numbers, so that rounding cannot make nodes move for ever.
    bool moveToBest(std::uint32_t node) {
        const std::int32_t own = communityOf[node];
        const std::int64_t degree = level->degrees[node];
        totals[own] -= degree;
        tally.add(level->links[node], communityOf);
        const auto gainOf = [&](Link to) {
            return to.weight * allDegrees - totals[to.node] * degree;
        };
        std::int32_t best = own;
        std::int64_t bestGain = gainOf({.node = own, .weight = tally.weightTo(own)});
        tally.drain([&](Link to) {
            const std::int64_t gain = gainOf(to);
            best = gain > bestGain ? to.node : best;
            bestGain = std::max(gain, bestGain);
        });
        totals[best] += degree;
        communityOf[node] = best;
        return best != own;
    }

    const Level* level;
    std::vector<std::int32_t> communityOf;
    std::vector<std::int64_t> totals; ///< Of the degrees in each community
    std::int64_t allDegrees;
    Tally tally;
};

/// Moves nodes until none gains. After the first sweep, only those beside a move are tried again.
std::vector<std::int32_t> moveNodes(const Level& level, Random& random, const Job& job) {
    std::vector<std::uint32_t> order = countingTo<std::uint32_t>(level.size());
    for (std::size_t first = 0; first < order.size(); first += shuffledRun) {
        std::ranges::shuffle(
            std::span(order).subspan(first, std::min(shuffledRun, order.size() - first)),
            random.engine());
    }
    Partition partition(level);
    std::vector<std::uint8_t> waiting(level.size(), 1);
    while (!order.empty()) {
        std::vector<std::uint32_t> again;
        for (const std::uint32_t node : order) {
            job.throwIfCancelled();
            waiting[node] = 0;
            if (!partition.moveToBest(node)) {
                continue;
            }
            for (const Link link : level.links[node]) {
                if (partition.communityOf[link.node] != partition.communityOf[node] &&
                    std::exchange(waiting[link.node], 1) == 0) {
                    again.push_back(link.node);
                }
            }
        }
        order = std::move(again);
    }
    return std::move(partition.communityOf);
}

/// Numbers the communities in the order of their first nodes, and returns how many there are.
std::size_t renumber(std::vector<std::int32_t>& communityOf) {
    std::vector<std::int32_t> numbers(communityOf.size(), noLabel);
    std::int32_t count = 0;
    for (std::int32_t& community : communityOf) {
        if (numbers[community] == noLabel) {
            numbers[community] = count++;
        }
        community = numbers[community];
    }
    return count;
}

Level levelAbove(const Level& level, std::span<const std::int32_t> communityOf, std::size_t count) {
    const IndexRows members = groupByLabel(communityOf, count);
    Level above{.degrees = std::vector<std::int64_t>(count)};
    Tally tally(count);
    for (std::size_t community = 0; community < count; ++community) {
        for (const std::uint32_t node : members[community]) {
            above.degrees[community] += level.degrees[node];
            tally.add(level.links[node], communityOf);
        }
        tally.drain([&](Link link) {
            if (std::cmp_not_equal(link.node, community)) {
                above.links.values.push_back(link);
            }
        });
        above.links.endRow();
    }
    return above;
}

Level firstLevel(const IndexRows& adjacency) {
    Level level{.links = {.offsets = adjacency.offsets,
                          .values = std::vector<Link>(adjacency.values.size())},
                .degrees = std::vector<std::int64_t>(adjacency.size())};
    std::ranges::transform(adjacency.values, level.links.values.begin(), [](std::uint32_t node) {
        return Link{.node = static_cast<std::int32_t>(node), .weight = 1};
    });
    for (std::size_t node = 0; node < adjacency.size(); ++node) {
        level.degrees[node] = std::ssize(adjacency[node]);
    }
    return level;
}

} // namespace

IndexRows louvainCommunities(const IndexRows& adjacency, std::uint64_t seed, const Job& job) {
    Random random(seed);
    Level level = firstLevel(adjacency);
    std::vector<std::int32_t> labels = countingTo<std::int32_t>(level.size());
    while (true) {
        std::vector<std::int32_t> communityOf = moveNodes(level, random, job);
        const std::size_t count = renumber(communityOf);
        if (count == level.size()) {
            return groupByLabel(labels, count);
        }
        recode(labels, communityOf);
        level = levelAbove(level, communityOf, count);
    }
}

} // namespace juxta
