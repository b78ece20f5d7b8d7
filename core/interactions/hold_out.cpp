#include "core/interactions/hold_out.h"

#include "core/base/statistics.h"
#include "core/base/text.h"

#include <boost/hash2/xxhash.hpp>
#include <format>

namespace juxta {
namespace {

constexpr std::size_t fewestEdges = 5;

} // namespace

HoldOutRule holdOutRule(const Cells& cells, int seed, Share share) {
    std::vector<std::uint64_t> keys(cells.size());
    std::ranges::transform(cells.ids, keys.begin(), [](const std::string& id) {
        // Not std::hash, which may differ where a saved model is opened.
        boost::hash2::xxhash_64 hash;
        hash.update(id.data(), id.size());
        return hash.result();
    });
    return {.cellKeys = std::make_shared<std::vector<std::uint64_t>>(std::move(keys)),
            .seed = static_cast<std::uint64_t>(seed),
            .share = share};
}

std::vector<Share> heldOutShares(const Cells& cells, const CellGraph& graph,
                                 const InteractionOptions& options, int seed) {
    const std::size_t edges = graph.proximal.size();
    const auto require = [&](double count, const char* purpose) {
        if (count < fewestEdges) {
            throw InputError(std::format(
                "The graph of {} leaves {} for {}, and at least {} are needed. Use more cells or a "
                "larger Kp, or change the shares held out or missing.",
                counted(cells.size(), "cell"), counted(static_cast<std::size_t>(count), "edge"),
                purpose, fewestEdges));
        }
    };
    const double share = options.inFolds() ? 1.0 / options.folds : options.testShare;
    require(share * edges, "testing");
    require((1 - share) * (1 - options.missingEdges) * edges, "training");

    const HoldOutRule rule = holdOutRule(cells, seed);
    std::vector<double> places(edges);
    std::ranges::transform(graph.proximal, places.begin(),
                           [&](Edge edge) { return rule.place(edge); });
    std::vector<Share> shares = {{.to = quantile(places, share)}};
    for (int fold = 2; options.inFolds() && fold <= options.folds; ++fold) {
        shares.push_back({.from = shares.back().to,
                          .to = fold == options.folds ? 1 : quantile(places, fold * share)});
    }
    return shares;
}

} // namespace juxta
