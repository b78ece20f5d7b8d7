#pragma once

#include "core/interactions/interact.h"
#include "core/io/table_writer.h"

namespace juxta {

/// A link of a cell's initial gene network, of its refined one, or of both.
struct RefinedLink {
    GeneNetworks::Link link; ///< A new link has no partial correlation
    float probability = 0;
    EdgeStatus status = EdgeStatus::Kept;
};

/// The refined network is the most probable links, as many as the initial one has. Returns those
/// and then the dropped ones, each from the most probable down.
std::vector<RefinedLink> refinedLinks(std::span<const GeneNetworks::Link> initial,
                                      const Matrix& probabilities);

/// Needs `result.genes`.
Columns refinedLinkTable(const Cells& cells, const InteractionResult& result, std::uint32_t cell);

} // namespace juxta
