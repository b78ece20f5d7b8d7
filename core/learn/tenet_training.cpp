#include "core/learn/adamw.h"
#include "core/learn/tenet_model.h"

namespace juxta {
namespace {

/// An edge that the encoder can see is trivial to predict, so each epoch hides its targets.
constexpr double hiddenShare = 0.5;
constexpr std::size_t mostTargets = 30'000;
constexpr double weightDecay = 0.01;
constexpr double inputDropout = 0.4;
constexpr std::size_t maskShifts = 100'000;

/// Some cells with all that a step needs of them.
struct Prepared {
    CellBatch cells;
    Edges edges;
    TenetBatch inputs;
};

} // namespace

struct TenetTraining::State {
    std::shared_ptr<TenetModel> model;
    const TenetTissue* tissue;
    IndexRows neighbours;
    std::vector<Tensor> examples;
    TenetOptions options;
    Job job;
    Random random;
    AdamW optimiser;

    std::size_t epochsDone = 0;
    Prepared batch;
    Tensor masks;
    TenetBatch watched;
    MessageGraph watchedGraph{{}, 0, {}};

    void drawNextBatch() {
        if (batch.cells.cells.size() < neighbours.size()) {
            batch.cells = drawBatch(tissue->samples, random);
            batch.edges = batch.cells.edgesOf(neighbours);
            batch.inputs = model->batchOf(*tissue, batch.cells.cells, job);
        }
    }

    /// Each mask is a window on one long row of draws. That is faster than drawing anew, and
    /// keeps clear of LibTorch's generator, which all threads share.
    Tensor withDropout(const Tensor& features) {
        if (!masks.defined() || masks.numel() < features.numel() + std::int64_t{maskShifts}) {
            std::vector<float> draws(features.numel() + maskShifts);
            std::ranges::generate(
                draws, [&] { return random.chance(inputDropout) ? 0 : 1 / (1 - inputDropout); });
            masks = torch::tensor(draws).to(features.device());
        }
        return features *
               masks.narrow(0, random.below(maskShifts), features.numel()).view_as(features);
    }

    Tensor networkLoss() {
        TenetBatch inputs = batch.inputs;
        Edges visible;
        Edges targets;
        if (options.blocks.smoothing) {
            inputs.features = withDropout(inputs.features);
            for (const Edge edge : batch.edges) {
                (random.chance(hiddenShare) ? targets : visible).push_back(edge);
            }
        } else {
            visible = targets = batch.edges;
        }
        if (targets.size() > mostTargets) {
            targets = random.pick(std::move(targets), mostTargets);
        }
        const Edges negatives =
            batch.cells.uniformPairs(std::max<std::size_t>(targets.size(), 1), batch.edges, random);
        return model->loss(inputs, MessageGraph::undirected(visible, batch.cells.cells.size(), job),
                           targets, negatives, random);
    }
};

TenetTraining::TenetTraining(Tenet& tenet, const TenetTissue& tissue, const Edges& edges,
                             const PairExamples& examples, const TenetOptions& options,
                             std::uint64_t seed, const Job& job)
    : state_(std::make_unique<State>(
          State{.model = tenet.model_,
                .tissue = &tissue,
                .neighbours = adjacencyOf(edges, tissue.features->rows),
                .options = options,
                .job = {.stop = job.stop},
                .random = Random(seed),
                .optimiser = AdamW(tenet.model_->parameters(), weightDecay)})) {
    if (const auto& decoder = state_->model->pairDecoder) {
        for (const Matrix& cues : examples) {
            state_->examples.push_back(
                viewOf(cues).to(state_->model->device(), torch::kFloat, false, true));
        }
        decoder->standardiseBy(state_->examples);
    }
}

TenetTraining::~TenetTraining() = default;

double TenetTraining::epoch() {
    State& state = *state_;
    state.drawNextBatch();
    state.model->train();
    Tensor loss = state.networkLoss();
    if (state.model->pairDecoder) {
        loss = loss + state.model->pairDecoder->loss(state.examples, state.random);
    }
    state.optimiser.descend(
        loss, scheduledRate(state.options.learningRate, state.epochsDone++, state.options.epochs));
    state.model->eval();
    return loss.item<double>();
}

void TenetTraining::watch(const CellBatch& batch, const Edges& edges) {
    state_->watched = state_->model->batchOf(*state_->tissue, batch.cells, state_->job);
    state_->watchedGraph = MessageGraph::undirected(edges, batch.cells.size(), state_->job);
}

Matrix TenetTraining::embedWatched() const {
    const torch::NoGradGuard noGradients;
    return toMatrix(state_->model->encode(state_->watched, state_->watchedGraph).cells);
}

} // namespace juxta
