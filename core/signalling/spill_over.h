#pragma once

#include "core/data/dataset.h"
#include "core/data/matrix.h"
#include "core/signalling/pair_levels.h"

namespace juxta {

/// Hosts by donors: the share of a cell's transcripts that comes from each neighbour of a type,
/// judged by how far cells move towards the profile of the types that they touch.
Matrix spillOverRates(const Dataset& dataset, const IndexRows& adjacency, const Job& job);

/// The levels of the `wanted` partners with that much of each neighbour taken out. Some are then
/// below zero.
SparseRows withoutSpillOver(const PairLevels& levels, const std::vector<bool>& wanted,
                            const Labels& types, const IndexRows& adjacency, const Matrix& rates,
                            const Job& job);

} // namespace juxta
