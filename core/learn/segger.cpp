#include "core/learn/segger.h"

#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/data/labels.h"
#include "core/data/team.h"
#include "core/learn/segger_network.h"
#include "core/learn/training.h"

namespace juxta {
namespace {

/// Otherwise the label would be an input.
constexpr double hiddenShare = 0.3;
/// Targets without neighbours teach the network what a gene says on its own.
constexpr double isolatedShare = 0.8;
/// Most transcripts to be assigned lie far from a nucleus and hear nothing of it.
constexpr double silentNucleusShare = 0.9;
constexpr std::size_t patience = 3;
constexpr std::size_t fewestStepsPerEpoch = 16;
constexpr double weightDecay = 0.01;

/// A graph with some links hidden, and the pairs on which to predict them, true ones first.
struct LinkTask {
    TranscriptGraph graph;
    std::vector<std::uint32_t> transcripts;
    std::vector<std::uint32_t> cells;
    std::int64_t positives = 0;
};

/// Outside training, every target is tested as the cytoplasm will be: with its neighbours, and
/// with no word from a nucleus.
LinkTask hideLinks(const TranscriptGraph& whole, bool training, Random& random) {
    LinkTask task{.graph = {.genes = whole.genes,
                            .sendsTo = whole.sendsTo,
                            .receivesFrom = whole.receivesFrom,
                            .boundaryFeatures = whole.boundaryFeatures}};
    const std::size_t cells = whole.boundaryFeatures.rows;
    std::vector<bool> silent(cells);
    for (auto&& isSilent : silent) {
        isSilent = !training || random.chance(silentNucleusShare);
    }
    for (std::uint32_t transcript = 0; transcript < whole.genes.size(); ++transcript) {
        const std::int32_t cell = whole.sendsTo[transcript];
        const bool hidden = cell != noLabel && cells > 1 && random.chance(hiddenShare);
        if (hidden) {
            task.transcripts.push_back(transcript);
            task.cells.push_back(cell);
            task.graph.sendsTo[transcript] = noLabel;
        }
        if (hidden || (cell != noLabel && silent[cell])) {
            task.graph.receivesFrom[transcript] = noLabel;
        }
        task.graph.neighbours.addRow(training && hidden && random.chance(isolatedShare)
                                         ? std::span<const std::uint32_t>()
                                         : whole.neighbours[transcript]);
    }
    task.positives = std::ssize(task.cells);
    for (std::int64_t link = 0; link < task.positives; ++link) {
        for (int negative = 0; negative < negativesPerLink; ++negative) {
            task.transcripts.push_back(task.transcripts[link]);
            task.cells.push_back((task.cells[link] + 1 + random.below(cells - 1)) % cells);
        }
    }
    return task;
}

Tensor logitsOf(SeggerNetwork& network, const LinkTask& task, const Job& job) {
    // Starts from the odds of the sampling, so that the products are log likelihood ratios.
    return network.products(task.graph, task.transcripts, task.cells, job) -
           std::log(negativesPerLink);
}

/// All but the tokens.
std::vector<Tensor> sharedParameters(const SeggerNetwork& network) {
    const std::vector<Tensor> all = network.parameters();
    return {all.begin() + 1, all.end()};
}

} // namespace

Segger::Segger(const Matrix& geneFeatures, const SeggerOptions& options, const RunOptions& run)
    : network_(std::make_shared<SeggerNetwork>(geneFeatures, options, startRun(run))),
      options_(options), seed_(run.seed) {}

Segger::Segger(const SeggerWeights& weights, const RunOptions& run)
    : Segger(weights.geneFeatures, weights.options, run) {
    const torch::NoGradGuard noGradients;
    const std::vector<Tensor> shared = sharedParameters(*network_);
    if (!network_->tokens.sizes().equals(viewOf(weights.tokens).sizes()) ||
        torch::nn::utils::parameters_to_vector(shared).numel() != std::ssize(weights.shared)) {
        throw InputError("The saved model's weights do not fit its layers. Train it again.");
    }
    network_->tokens.copy_(viewOf(weights.tokens));
    torch::nn::utils::vector_to_parameters(torch::tensor(weights.shared).to(network_->device),
                                           shared);
}

SeggerWeights Segger::weights() const {
    return {.options = options_,
            .geneFeatures = toMatrix(network_->geneFeatures),
            .tokens = toMatrix(network_->tokens),
            .shared =
                toVector(torch::nn::utils::parameters_to_vector(sharedParameters(*network_)))};
}

TrainingHistory Segger::fit(std::span<const TranscriptGraph> training,
                            std::span<const TranscriptGraph> validation, const Job& job) {
    const std::size_t steps = (training.size() + team::size() - 1) / team::size();
    const team::Run own = team::runOf(team::rank(), training.size());
    training = training.subspan(own.begin, std::max<std::size_t>(own.end - own.begin, 1));
    Random random(seed_ + (std::uint64_t{team::rank()} << 32));
    std::vector<std::uint32_t> order;
    TrainingPlan plan{
        .stage = "Training Segger",
        .history = {.scores = {{.key = "validation_auroc", .label = "Validation AUROC"},
                               {.key = "validation_f1", .label = "Validation F1"}},
                    .baselines = {{.label = "Chance AUROC", .value = 0.5}},
                    .plannedEpochs = static_cast<std::size_t>(options_.epochs)},
        .stepsPerEpoch = std::max(steps, fewestStepsPerEpoch),
        .learningRate = options_.learningRate,
        .weightDecay = weightDecay,
        .patience = patience};
    plan.loss = [&](std::size_t step) {
        if (step % training.size() == 0) {
            order = random.pickIndices(training.size(), training.size());
        }
        const LinkTask task = hideLinks(training[order[step % training.size()]], true, random);
        const Tensor logits = logitsOf(*network_, task, job);
        return task.positives > 0 ? linkLoss(logits, task.positives) : logits.sum();
    };
    plan.evaluate = [&](std::size_t) {
        const LinkQuality quality = evaluate(validation, job);
        return Evaluation{.scores = {quality.auroc, quality.f1}, .validation = quality.auroc};
    };
    return train(*network_, plan, job);
}

LinkQuality Segger::evaluate(std::span<const TranscriptGraph> graphs, const Job& job) const {
    const torch::NoGradGuard noGradients;
    Random random(seed_);
    LabelledScores scores;
    for (const TranscriptGraph& graph : graphs) {
        const LinkTask task = hideLinks(graph, false, random);
        const std::vector<float> logits = toVector(logitsOf(*network_, task, job));
        scores.positive.insert(scores.positive.end(), logits.begin(),
                               logits.begin() + task.positives);
        scores.negative.insert(scores.negative.end(), logits.begin() + task.positives,
                               logits.end());
    }
    // A link is called where it is likelier than for a random cell.
    return {.auroc = rankingQuality(scores).auroc,
            .f1 = f1Score(scores, -std::log(static_cast<float>(negativesPerLink)))};
}

LinkEmbeddings Segger::embed(const TranscriptGraph& graph, std::size_t transcripts,
                             const Job& job) const {
    const torch::NoGradGuard noGradients;
    std::vector<std::uint32_t> wanted(transcripts);
    std::iota(wanted.begin(), wanted.end(), 0);
    LinkEmbeddings embeddings;
    runPart(network_->device, [&] {
        const auto [ofTranscripts, ofCells] = network_->forward(graph, wanted, job);
        embeddings = {.transcripts = toMatrix(ofTranscripts), .cells = toMatrix(ofCells)};
    });
    return embeddings;
}

Matrix Segger::embedGenes() const {
    const std::size_t count = network_->geneFeatures.size(0);
    TranscriptGraph alone{.genes = std::vector<std::int32_t>(count),
                          .neighbours = {.offsets = std::vector<std::size_t>(count + 1)},
                          .sendsTo = std::vector(count, noLabel),
                          .receivesFrom = std::vector(count, noLabel),
                          .boundaryFeatures = Matrix(1, boundaryFeatureCount)};
    std::iota(alone.genes.begin(), alone.genes.end(), 0);
    return embed(alone, count, {}).transcripts;
}

} // namespace juxta
