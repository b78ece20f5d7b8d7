#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/matrix.h"
#include "core/data/ragged.h"

#include <cmath>
#include <memory>

namespace juxta {

struct SeggerOptions {
    int epochs = 8;
    double learningRate = 0.01;
    int layers = 2;
    int heads = 2;
    int channels = 16; ///< Per head

    bool operator==(const SeggerOptions&) const = default;
};

/// Part of a slide as Segger's heterogeneous graph, in indices of its own. Cells are noLabel where
/// a transcript has none.
struct TranscriptGraph {
    std::vector<std::int32_t> genes;
    IndexRows neighbours;
    std::vector<std::int32_t> sendsTo;      ///< The cell that each transcript describes
    std::vector<std::int32_t> receivesFrom; ///< The cell whose nucleus holds each transcript
    Matrix boundaryFeatures;                ///< A row per cell
};

/// Negatives are cells drawn at random, this many for each true link.
constexpr int negativesPerLink = 5;

struct LinkQuality {
    double auroc = 0;
    double f1 = 0;
};

/// The inner product of a transcript's row and a cell's is the log of how much likelier their link
/// is than one to a random cell. Less log(negativesPerLink), it is the logit of the link.
struct LinkEmbeddings {
    Matrix transcripts;
    Matrix cells;
};

/// Features of genes from which of them occur side by side, by correspondence analysis of short
/// runs of transcripts. The graphs' transcripts must be in spatial order.
Matrix cooccurrenceFeatures(std::span<const TranscriptGraph> graphs, std::size_t geneCount,
                            const RunOptions& run, const Job& job);

/// All that a trained network consists of.
struct SeggerWeights {
    SeggerOptions options;
    Matrix geneFeatures;       ///< A row per gene
    Matrix tokens;             ///< A row per gene
    std::vector<float> shared; ///< What does not depend on the panel
};

struct SeggerNetwork;

/// Segger's link-prediction network.
class Segger {
public:
    static constexpr std::size_t embeddingWidth = 16;

    /// `geneFeatures` has a row per gene, to which a learned token is added.
    Segger(const Matrix& geneFeatures, const SeggerOptions& options, const RunOptions& run);
    Segger(const SeggerWeights& weights, const RunOptions& run);

    [[nodiscard]] const SeggerOptions& options() const { return options_; }
    [[nodiscard]] SeggerWeights weights() const;

    /// Learns to link transcripts to the cells that they are hidden from, one graph a step.
    TrainingHistory fit(std::span<const TranscriptGraph> training,
                        std::span<const TranscriptGraph> validation, const Job& job);

    /// NaN when the graphs hold no links to test.
    [[nodiscard]] LinkQuality evaluate(std::span<const TranscriptGraph> graphs,
                                       const Job& job) const;

    /// Of all cells and the first `transcripts`. May be called from several threads.
    [[nodiscard]] LinkEmbeddings embed(const TranscriptGraph& graph, std::size_t transcripts,
                                       const Job& job) const;

    /// A row per gene, for a transcript that has no neighbours.
    [[nodiscard]] Matrix embedGenes() const;

private:
    std::shared_ptr<SeggerNetwork> network_;
    SeggerOptions options_;
    int seed_;
};

} // namespace juxta
