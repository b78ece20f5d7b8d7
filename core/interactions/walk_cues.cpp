#include "core/interactions/walk_cues.h"

#include "core/base/parallel.h"

#include <array>
#include <cmath>

namespace juxta {
namespace {

constexpr std::size_t mostSteps = 4;
/// A walk ends where it would pass on less than this along each edge, which bounds the work
/// around hubs and false edges.
constexpr float leastPassedOn = 5e-4F;

/// The walks from the two cells of one pair, under the GCN's own weights, with self-loops.
class Walks {
public:
    Walks(const IndexRows& neighbours, std::span<const float> scale)
        : neighbours_(&neighbours), scale_(scale), placeOf_(neighbours.size()) {}

    void run(Edge pair, std::size_t steps) {
        for (const Visit& visit : visits_) {
            placeOf_[visit.cell] = 0;
        }
        visits_.assign(1, {.cell = pair.first}); // A place of zero stands for none
        weightsAt(pair.first)[0][0] = 1;
        weightsAt(pair.second)[1][0] = 1;
        for (std::size_t step = 0; step < steps; ++step) {
            for (std::size_t place = 1, end = visits_.size(); place < end; ++place) {
                passOn(place, step);
            }
        }
    }

    /// The weight of the walks that meet after these steps from the first and the second cell.
    [[nodiscard]] float meeting(std::size_t first, std::size_t second) const {
        float sum = 0;
        for (const Visit& visit : visits_) {
            sum += visit.weights[0][first] * visit.weights[1][second];
        }
        return sum;
    }

    [[nodiscard]] float commonNeighbours() const {
        return static_cast<float>(std::ranges::count_if(visits_, [](const Visit& visit) {
            return visit.weights[0][1] > 0 && visit.weights[1][1] > 0;
        }));
    }

private:
    using Weights = std::array<std::array<float, mostSteps + 1>, 2>; ///< By end and by step
    struct Visit {
        std::uint32_t cell = 0;
        Weights weights{};
    };

    Weights& weightsAt(std::uint32_t cell) {
        if (placeOf_[cell] == 0) {
            placeOf_[cell] = visits_.size();
            visits_.push_back({.cell = cell});
        }
        return visits_[placeOf_[cell]].weights;
    }

    void passOn(std::size_t place, std::size_t step) {
        const std::uint32_t cell = visits_[place].cell;
        const auto sentBy = [&](std::size_t end) {
            const float weight = visits_[place].weights[end][step] * scale_[cell];
            return step == 0 || weight * scale_[cell] >= leastPassedOn ? weight : 0;
        };
        const std::array sent = {sentBy(0), sentBy(1)};
        if (sent[0] == 0 && sent[1] == 0) {
            return;
        }
        const auto receive = [&](std::uint32_t other) {
            Weights& weights = weightsAt(other);
            weights[0][step + 1] += sent[0] * scale_[other];
            weights[1][step + 1] += sent[1] * scale_[other];
        };
        receive(cell);
        std::ranges::for_each((*neighbours_)[cell], receive);
    }

    const IndexRows* neighbours_;
    std::span<const float> scale_;
    std::vector<std::uint32_t> placeOf_;
    std::vector<Visit> visits_;
};

} // namespace

void fillWalkCues(const IndexRows& neighbours, std::size_t steps, const Edges& pairs, Matrix& cues,
                  std::size_t first, const Job& job) {
    std::vector<float> scale(neighbours.size());
    for (std::size_t cell = 0; cell < scale.size(); ++cell) {
        scale[cell] = 1 / std::sqrt(neighbours[cell].size() + 1.0F);
    }
    const std::size_t grain = std::max<std::size_t>(1024, neighbours.size() / 32);
    parallelRanges(pairs.size(), grain, [&](std::size_t begin, std::size_t end) {
        Walks walks(neighbours, scale);
        const auto logOfWeight = [](float weight) { return std::log(1 + 1000 * weight) / 3; };
        for (std::size_t pair = begin; pair < end; ++pair) {
            job.throwIfCancelled();
            walks.run(pairs[pair], steps);
            const auto row = cues[pair].subspan(first, walkCueCount(steps));
            const auto [lower, higher] = std::minmax(
                {neighbours[pairs[pair].first].size(), neighbours[pairs[pair].second].size()});
            row[0] = std::log(1.0F + lower);
            row[1] = std::log(1.0F + higher);
            row[2] = std::log(1 + walks.commonNeighbours());
            row[3] = logOfWeight((walks.meeting(1, 2) + walks.meeting(2, 1)) / 2);
            for (std::size_t step = 1; step <= steps; ++step) {
                row[3 + step] = logOfWeight(walks.meeting(step, step));
            }
        }
    });
}

} // namespace juxta
