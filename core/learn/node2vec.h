#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/gene_networks.h"
#include "core/data/matrix.h"

namespace juxta {

constexpr int walkWindow = 3;

/// Row i: how often each gene is met in the next `walkWindow` steps of a walk from gene i, in one
/// cell's network. Steps follow links in proportion to their strength (Node2Vec with p = q = 1),
/// and a gene without links stays where it is.
Matrix walkCooccurrence(const GeneNetworks& networks, std::size_t cell);

/// Genes by `width`: the main directions of the walks' co-occurrence in a sample of the cells.
Matrix walkContext(const GeneNetworks& networks, std::size_t width, const RunOptions& run);

/// Node2Vec features (Grover and Leskovec 2016) of every gene in every cell, as rows cell by
/// cell. Skip-gram factorises the log of the walks' co-occurrence, so that is computed exactly
/// and projected on one context matrix, which makes the features of different cells comparable.
Matrix node2vecFeatures(const GeneNetworks& networks, const Matrix& context, const Job& job);

} // namespace juxta
