#include "core/learn/segger.h"

#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/data/labels.h"
#include "core/learn/layers.h"
#include "core/learn/training.h"

namespace juxta {
namespace {

/// Otherwise the label would be an input.
constexpr double hiddenShare = 0.3;
/// Targets without neighbours teach the network what a gene says on its own.
constexpr double isolatedShare = 0.3;
/// Most transcripts to be assigned lie far from a nucleus and hear nothing of it.
constexpr double silentNucleusShare = 0.9;
/// Tokens and boundary features are easy to memorise, so they are made slow to learn.
constexpr double slowInput = 0.1;
constexpr std::size_t boundaryFeatureCount = 4;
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

/// One round of messages: transcripts to their cells, then neighbours and nuclei to transcripts.
struct Layer : Block {
    Layer(const SeggerOptions& options, bool isLast) {
        const std::int64_t width = std::int64_t{options.heads} * options.channels;
        const auto attention = [&](const std::string& name) {
            return part<GraphAttention>(name, width, options.heads, options.channels);
        };
        toCells = attention("toCells");
        amongTranscripts = attention("amongTranscripts");
        // Targets are hidden from their nucleus, so its last message could not reach one.
        fromNuclei = isLast ? nullptr : attention("fromNuclei");
    }

    std::shared_ptr<GraphAttention> toCells;
    std::shared_ptr<GraphAttention> amongTranscripts;
    std::shared_ptr<GraphAttention> fromNuclei;
};

} // namespace

struct Segger::Network : Block {
    Network(const Matrix& features, const SeggerOptions& options, torch::Device onDevice)
        : device(onDevice), width(std::int64_t{options.heads} * options.channels),
          geneFeatures(viewOf(features).clone().to(device)),
          tokens(register_parameter("tokens", torch::zeros({geneFeatures.size(0), width}))),
          geneInput(linear("geneInput", geneFeatures.size(1), width)),
          cellInput(linear("cellInput", boundaryFeatureCount, width)),
          transcriptOutput(linear("transcriptOutput", width, embeddingWidth)),
          cellHidden(linear("cellHidden", width, 2 * width)),
          cellOutput(linear("cellOutput", 2 * width, embeddingWidth)) {
        for (int layer = 1; layer <= options.layers; ++layer) {
            layers.push_back(
                part<Layer>("layer" + std::to_string(layer), options, layer == options.layers));
        }
        to(device);
    }

    /// The embeddings of the transcripts and of the cells.
    std::pair<Tensor, Tensor> forward(const TranscriptGraph& graph, const Job& job) {
        const std::size_t count = graph.genes.size();
        const std::size_t cellCount = graph.boundaryFeatures.rows;
        IndexRows nucleusOf;
        for (const std::int32_t cell : graph.receivesFrom) {
            nucleusOf.values.insert(nucleusOf.values.end(), cell == noLabel ? 0 : 1, cell);
            nucleusOf.endRow();
        }
        const MessageGraph neighbours(graph.neighbours, count, job);
        const MessageGraph members(groupByLabel(graph.sendsTo, cellCount), count, job);
        const MessageGraph nuclei(std::move(nucleusOf), cellCount, job);

        Tensor transcripts = (geneInput(geneFeatures) + tokens * slowInput)
                                 .index_select(0, toIndices(graph.genes, device));
        Tensor cells = cellInput(viewOf(graph.boundaryFeatures).to(device) * slowInput);
        for (const auto& layer : layers) {
            cells = cells + layer->toCells->forward(members, transcripts, cells);
            Tensor messages =
                layer->amongTranscripts->forward(neighbours, transcripts, transcripts);
            if (layer->fromNuclei) {
                messages = messages + layer->fromNuclei->forward(nuclei, cells, transcripts);
            }
            transcripts = transcripts + messages.relu();
        }
        return {transcriptOutput(transcripts), cellOutput(cellHidden(cells).relu())};
    }

    Tensor logits(const LinkTask& task, const Job& job) {
        const auto [transcripts, cells] = forward(task.graph, job);
        // Starts from the odds of the sampling, so that the products are log likelihood ratios.
        return pairProducts(transcripts, toIndices(task.transcripts, device), cells,
                            toIndices(task.cells, device)) -
               std::log(negativesPerLink);
    }

    torch::Device device;
    std::int64_t width;
    Tensor geneFeatures;
    Tensor tokens;
    torch::nn::Linear geneInput;
    torch::nn::Linear cellInput;
    std::vector<std::shared_ptr<Layer>> layers;
    torch::nn::Linear transcriptOutput;
    torch::nn::Linear cellHidden;
    torch::nn::Linear cellOutput;
};

Segger::Segger(const Matrix& geneFeatures, const SeggerOptions& options, const RunOptions& run,
               const Job& job)
    : network_(std::make_shared<Network>(geneFeatures, options, startRun(run))), options_(options),
      seed_(run.seed), job_(&job) {}

Segger::~Segger() = default;

TrainingHistory Segger::fit(std::span<const TranscriptGraph> training,
                            std::span<const TranscriptGraph> validation) {
    Random random(seed_);
    std::vector<std::uint32_t> order;
    TrainingPlan plan{
        .stage = "Training Segger",
        .history = {.scores = {{.key = "validation_auroc", .label = "Validation AUROC"},
                               {.key = "validation_f1", .label = "Validation F1"}},
                    .baselines = {{.label = "Chance AUROC", .value = 0.5}},
                    .plannedEpochs = static_cast<std::size_t>(options_.epochs)},
        .stepsPerEpoch = std::max(training.size(), fewestStepsPerEpoch),
        .learningRate = options_.learningRate,
        .weightDecay = weightDecay,
        .patience = patience};
    plan.loss = [&](std::size_t step) {
        if (step % training.size() == 0) {
            order = random.pickIndices(training.size(), training.size());
        }
        const LinkTask task = hideLinks(training[order[step % training.size()]], true, random);
        const Tensor logits = network_->logits(task, *job_);
        return task.positives > 0 ? linkLoss(logits, task.positives) : logits.sum();
    };
    plan.evaluate = [&](std::size_t) {
        const LinkQuality quality = evaluate(validation);
        return Evaluation{.scores = {quality.auroc, quality.f1}, .validation = quality.auroc};
    };
    TrainingHistory history = train(*network_, plan, *job_);
    validationAuroc_ = history.scores.front().values[history.chosenEpoch - 1];
    return history;
}

LinkQuality Segger::evaluate(std::span<const TranscriptGraph> graphs) const {
    const torch::NoGradGuard noGradients;
    Random random(seed_);
    LabelledScores scores;
    for (const TranscriptGraph& graph : graphs) {
        const LinkTask task = hideLinks(graph, false, random);
        const std::vector<float> logits = toVector(network_->logits(task, *job_));
        scores.positive.insert(scores.positive.end(), logits.begin(),
                               logits.begin() + task.positives);
        scores.negative.insert(scores.negative.end(), logits.begin() + task.positives,
                               logits.end());
    }
    // A link is called where it is likelier than for a random cell.
    return {.auroc = rankingQuality(scores).auroc,
            .f1 = f1Score(scores, -std::log(static_cast<float>(negativesPerLink)))};
}

LinkEmbeddings Segger::embed(const TranscriptGraph& graph) const {
    const torch::NoGradGuard noGradients;
    const auto [transcripts, cells] = network_->forward(graph, *job_);
    return {.transcripts = toMatrix(transcripts), .cells = toMatrix(cells)};
}

Matrix Segger::embedGenes() const {
    const std::size_t count = network_->geneFeatures.size(0);
    TranscriptGraph alone{.genes = std::vector<std::int32_t>(count),
                          .neighbours = {.offsets = std::vector<std::size_t>(count + 1)},
                          .sendsTo = std::vector(count, noLabel),
                          .receivesFrom = std::vector(count, noLabel),
                          .boundaryFeatures = Matrix(1, boundaryFeatureCount)};
    std::iota(alone.genes.begin(), alone.genes.end(), 0);
    return embed(alone).transcripts;
}

} // namespace juxta
