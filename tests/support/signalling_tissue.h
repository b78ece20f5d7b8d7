#pragma once

#include "core/data/dataset.h"

namespace juxta::test {

struct SignallingRecipe {
    std::size_t cells = 2000;
    std::size_t planted = 3; ///< The first so many pairs rise where a sender touches a receiver
    double gradient = 1;     ///< The rise of every pair from left to right
    double spillOver = 0;    ///< The share of a cell's transcripts that each neighbour gives
    std::uint64_t seed = 1;
};

/// Of the built-in list. Pair i goes from type i % 4 to type (i + 1) % 4.
inline const std::vector<std::pair<std::string, std::string>> tissuePairs = {
    {"PDGFB", "PDGFRB"}, {"CXCL12", "CXCR4"}, {"HGF", "MET"},   {"CSF1", "CSF1R"},
    {"VEGFA", "KDR"},    {"DLL4", "NOTCH1"},  {"AREG", "EGFR"}, {"CCL2", "CCR2"}};

/// Four types, "A" to "D", mixed on a jittered grid. Every pair has a type rich in its ligand and
/// one rich in its receptor, whether it is planted or not.
Dataset signallingTissue(const SignallingRecipe& recipe = {});

} // namespace juxta::test
