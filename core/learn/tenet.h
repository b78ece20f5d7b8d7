#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/learn/cell_batches.h"
#include "core/learn/gene_graph.h"
#include "core/learn/tenet_options.h"

#include <array>
#include <memory>

namespace juxta {

/// What the model may know of the cells, whichever edges it is shown.
struct TenetTissue {
    std::shared_ptr<const Matrix> features;
    std::shared_ptr<const GeneGraph> genes; ///< Null without the gene graph
    IndexRows samples;                      ///< Any run of a sample's cells is a compact patch
};

/// How many numbers describe a pair of cells to the pair decoder.
constexpr std::size_t cueCount = 20;

/// Rows of cues for each kind of pair, which the decoder learns to score in this rising order:
/// random pairs, nearby non-edges, intermediate edges and proximal edges. Any may be empty.
using PairExamples = std::array<Matrix, 4>;

/// Log-odds of a link, up to a scale and an offset.
struct PairLogits {
    std::vector<float> network; ///< From the inner product of the two cells' embeddings
    std::vector<float> decoder; ///< From their cues; empty without the pair decoder

    [[nodiscard]] std::vector<float> joined() const;
};

class TenetModel;
struct TenetBatch;

/// A model's weights. Its const functions may run concurrently, unless it is in training.
class Tenet {
public:
    /// With random weights, for cells of this many features and networks of this many genes.
    Tenet(std::size_t features, std::size_t genes, const TenetBlocks& blocks,
          const RunOptions& run);

    [[nodiscard]] std::vector<float> weights() const;
    /// False if they are not those of such a model.
    [[nodiscard]] bool setWeights(std::span<const float> weights);

    /// A row for each cell. Works patch by patch, so memory is little more than the result.
    [[nodiscard]] Matrix embed(const TenetTissue& tissue, const IndexRows& neighbours,
                               const Job& job) const;

    [[nodiscard]] PairLogits logits(const Matrix& embeddings, const Edges& pairs,
                                    const Matrix& cues) const;

    /// The probability of each link among the genes of a cell, which hears from `neighbours`.
    [[nodiscard]] Matrix decodeGenes(const GeneGraph& genes, std::uint32_t cell,
                                     std::span<const std::uint32_t> neighbours) const;

private:
    friend class TenetTraining;
    std::shared_ptr<TenetModel> model_;
};

/// Trains a model an epoch at a time, so that several can keep step.
class TenetTraining {
public:
    /// Held-out pairs have no place in `edges` or `examples`. The tissue must outlive this.
    TenetTraining(Tenet& tenet, const TenetTissue& tissue, const Edges& edges,
                  const PairExamples& examples, const TenetOptions& options, std::uint64_t seed,
                  const Job& job);
    TenetTraining(const TenetTraining&) = delete;
    TenetTraining& operator=(const TenetTraining&) = delete;
    ~TenetTraining();

    /// Returns the loss.
    double epoch();

    /// For the learning curves: chooses the cells of embedWatched(), and the edges that they see.
    void watch(const CellBatch& batch, const Edges& edges);
    [[nodiscard]] Matrix embedWatched() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace juxta
