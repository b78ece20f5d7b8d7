#include "core/interactions/pair_cues.h"

#include "core/base/parallel.h"
#include "core/interactions/walk_cues.h"

namespace juxta {
namespace {

constexpr std::size_t proximalSteps = 4;
constexpr std::size_t stepsOnAllEdges = 2;

// The first column of each group of cues.
constexpr std::size_t proximalWalks = 1;
constexpr std::size_t walksOnAllEdges = proximalWalks + walkCueCount(proximalSteps);
constexpr std::size_t axisCosines = walksOnAllEdges + walkCueCount(stepsOnAllEdges);
static_assert(axisCosines + axisCueCount == cueCount);

} // namespace

PairCues::PairCues(Edges pairs, const ShownEdges& shown, const TenetTissue& tissue,
                   const TenetBlocks& blocks, const Job& job)
    : tissue_(&tissue), pairs_(std::move(pairs)),
      neighbours_(adjacencyOf(shown.all(), tissue.features->rows)),
      cues_(blocks.pairDecoder ? pairs_.size() : 0, cueCount) {
    if (cues_.rows == 0) {
        return;
    }
    const Matrix& features = *tissue.features;
    parallelFor(pairs_.size(), 4096, job, [&](std::size_t pair) {
        cues_[pair][0] = cosine(features[pairs_[pair].first], features[pairs_[pair].second]);
    });
    fillWalkCues(adjacencyOf(shown.proximal, features.rows), proximalSteps, pairs_, cues_,
                 proximalWalks, job);
    fillWalkCues(neighbours_, stepsOnAllEdges, pairs_, cues_, walksOnAllEdges, job);
}

const Matrix& PairCues::on(const NeighbourAxes& axes, const Job& job) {
    if (cues_.rows > 0) {
        fillAxisCues(*tissue_->features, axes, neighbours_, pairs_, cues_, axisCosines, job);
    }
    return cues_;
}

std::vector<float> PairCues::logits(const Tenet& tenet, const NeighbourAxes& axes, const Job& job) {
    const Matrix& cues = on(axes, job);
    return tenet.logits(tenet.embed(*tissue_, neighbours_, job), pairs_, cues).joined();
}

} // namespace juxta
