#pragma once

#include "core/base/random.h"
#include "core/interactions/options.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

/// A part of the unit interval.
struct Share {
    double from = 0;
    double to = 0;
};

/// Picks pairs by a hash of their cells' ids, which knows nothing of the graph or the order of the
/// rows. Whatever is built from the other pairs can be kept clear of them without learning which
/// are edges, and a saved model finds the same pairs again.
struct HoldOutRule {
    std::shared_ptr<const std::vector<std::uint64_t>> cellKeys;
    std::uint64_t seed = 0;
    Share share;

    [[nodiscard]] double place(Edge pair) const {
        return hashToUnit(seed, (*cellKeys)[pair.first] + (*cellKeys)[pair.second]);
    }
    [[nodiscard]] bool operator()(Edge pair) const {
        const double at = place(pair);
        return at >= share.from && at < share.to;
    }

    /// A rule that is independent of this one, to divide the pairs that it leaves.
    [[nodiscard]] HoldOutRule inner(Share part) const {
        return {.cellKeys = cellKeys, .seed = ~seed, .share = part};
    }
};

HoldOutRule holdOutRule(const Cells& cells, int seed, Share share = {});

/// One share with `options.testShare` of the proximal edges, or else one for each fold with an
/// equal part of them. Throws InputError when too few edges are left on either side.
std::vector<Share> heldOutShares(const Cells& cells, const CellGraph& graph,
                                 const InteractionOptions& options, int seed);

template <typename Keep>
Edges filtered(const Edges& edges, const Keep& keep) {
    Edges result;
    std::ranges::copy_if(edges, std::back_inserter(result), keep);
    return result;
}

} // namespace juxta
