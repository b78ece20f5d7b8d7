#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/base/statistics.h"
#include "core/data/edges.h"
#include "core/data/gene_networks.h"
#include "core/data/ligand_receptor.h"
#include "core/data/matrix.h"

namespace juxta {

/// Each can be switched off for ablation. With all off, TENET is a GCN auto-encoder.
struct TenetBlocks {
    bool geneGraph = true;
    bool cecb = true;
    bool seb = true;
    bool eeb = true;
    bool fusionHead = true;
    bool contrastiveLoss = true;

    bool operator==(const TenetBlocks&) const = default;
};

struct TenetOptions {
    int epochs = 120;
    double learningRate = 0.01;
    TenetBlocks blocks;

    bool operator==(const TenetOptions&) const = default;
};

/// The width of GeneGraph::features.
constexpr std::size_t geneFeatureWidth = 8;

struct GeneGraph {
    GeneNetworks networks;
    Matrix features; ///< A row for each gene of each cell, cell by cell
    std::vector<GenePair> pairs;
};

struct LabelledPairs {
    Edges positive;
    Edges negative;
};

/// All that the model may know. Held-out pairs have no place here.
struct TenetInputs {
    Matrix cellFeatures;
    IndexRows samples; ///< Random negatives pair cells of one sample
    GeneGraph genes;
    Edges edges; ///< Sorted
    /// Chooses the epoch. Its positives are not among `edges`, and are shown to the encoder only
    /// when scoring other pairs.
    LabelledPairs validation;
};

/// The inner-product decoder, on embeddings of unit length.
struct LinkScorer {
    Matrix embeddings;
    float scale = 0;
    float bias = 0;

    [[nodiscard]] float operator()(Edge pair) const {
        return sigmoid(scale * dot(embeddings[pair.first], embeddings[pair.second]) + bias);
    }
};

template <typename Score>
LabelledScores scorePairs(const LabelledPairs& pairs, const Score& score) {
    LabelledScores scores;
    std::ranges::transform(pairs.positive, std::back_inserter(scores.positive), std::cref(score));
    std::ranges::transform(pairs.negative, std::back_inserter(scores.negative), std::cref(score));
    return scores;
}

/// Draws the learning curves. What it returns never reaches the model.
struct TenetObserver {
    TrainingHistory emptyHistory;
    std::function<std::vector<double>(const LinkScorer&)> measure;
};

struct TenetFit {
    LinkScorer scorer;
    TrainingHistory history;
    std::vector<float> weights;
};

TenetFit fitTenet(const TenetInputs& inputs, const TenetOptions& options,
                  const TenetObserver& observer, const RunOptions& run, const Job& job);

} // namespace juxta
