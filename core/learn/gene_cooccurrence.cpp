#include "core/learn/segger.h"
#include "core/learn/tensors.h"

namespace juxta {

Matrix cooccurrenceFeatures(std::span<const TranscriptGraph> graphs, std::size_t geneCount,
                            const RunOptions& run, const Job& job) {
    constexpr std::int64_t width = 16;
    constexpr std::int64_t runLength = 24;
    constexpr int iterations = 8;
    constexpr double priorCount = 10; // Shrinks the features of rare genes
    startRun(run);

    std::vector<std::int32_t> sequence;
    for (const TranscriptGraph& graph : graphs) {
        sequence.insert(sequence.end(), graph.genes.begin(),
                        graph.genes.end() - std::ssize(graph.genes) % runLength);
    }
    const auto genes = static_cast<std::int64_t>(geneCount);
    const Tensor counts =
        toIndices(sequence, torch::kCPU).bincount({}, genes).to(torch::kFloat).unsqueeze(1);
    const Tensor root = (counts + priorCount).sqrt();

    // For each gene, the centred features of the other transcripts in its runs, summed.
    const auto company = [&](const Tensor& features) {
        job.throwIfCancelled();
        const Matrix centred =
            toMatrix(features - (features * counts).sum(0) / counts.sum().clamp_min(1));
        Matrix sums(centred.rows, centred.columns);
        std::vector<float> total(centred.columns);
        for (std::size_t begin = 0; begin < sequence.size(); begin += runLength) {
            const auto members = std::span(sequence).subspan(begin, runLength);
            std::ranges::fill(total, 0.0F);
            for (const std::int32_t gene : members) {
                std::ranges::transform(total, centred[gene], total.begin(), std::plus());
            }
            for (const std::int32_t gene : members) {
                std::ranges::transform(sums[gene], total, sums[gene].begin(), std::plus());
            }
        }
        return viewOf(sums) - viewOf(centred) * counts;
    };

    // Subspace iteration.
    Tensor basis = torch::randn({genes, std::min(width, genes)});
    for (int iteration = 0; iteration < iterations; ++iteration) {
        basis = std::get<0>(torch::linalg_qr(company(basis / root) / root));
    }
    const Tensor features = company(basis / root) / (counts + priorCount);
    const Tensor meanSquare =
        (features.square() * counts).sum() / (counts.sum() * features.size(1) + 1);
    return toMatrix(features / (meanSquare + 1e-20).sqrt());
}

} // namespace juxta
