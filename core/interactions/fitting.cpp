#include "core/interactions/fitting.h"

#include "core/base/parallel.h"
#include "core/data/random_pairs.h"
#include "core/interactions/learning_curves.h"
#include "core/interactions/pair_cues.h"
#include "core/interactions/pair_examples.h"
#include "core/interactions/reconstruction.h"
#include "core/learn/divergence.h"

namespace juxta {
namespace {

/// One fold in training.
class FoldFit {
public:
    /// `learner` is null without the pair decoder.
    FoldFit(FoldModel& model, const Study& study, std::size_t fold, const AxisLearner* learner,
            const Job& job)
        : model_(&model), study_(&study), split_(&study.splits[fold]),
          trainedOn_(knownWithout(validationRule(*split_), *split_, study, job)),
          training_(model.tenet, study.tissue, trainedOn_.all(),
                    learner != nullptr ? pairExamples(study, *split_, *learner, job)
                                       : PairExamples(),
                    study.options.model, study.run.seed + fold, job),
          validationAxes_(axesOf(trainedOn_, learner, job)),
          curves_(study, *split_, model.axes = axesOf(split_->known, learner, job), training_,
                  job) {}

    /// The value of each curve if they are wanted, and then the loss.
    std::vector<double> epoch(bool withCurves) {
        const double loss = training_.epoch();
        std::vector<double> values =
            withCurves ? curves_.measure(model_->tenet, training_) : std::vector<double>();
        values.push_back(loss);
        return values;
    }

    /// Calibrates the model, and returns its scores of the plausible validation pairs.
    LabelledScores validate(const Job& job) {
        const HoldOutRule isValidation = validationRule(*split_);
        LabelledPairs plausible;
        for (const ScoredPair& pair :
             plausiblePairs(*study_->cells, *study_->graph, [&](Edge pair) {
                 return isValidation(pair) && !split_->isHeldOut(pair);
             })) {
            (pair.range == Range::Unlinked ? plausible.negative : plausible.positive)
                .push_back(pair.cells);
        }
        // A single split is the paper's benchmark, where an edge stands against a random pair.
        LabelledPairs standard = plausible;
        if (!study_->options.inFolds()) {
            Random random(study_->run.seed + 2);
            standard.negative = randomPairs(study_->cells->bySample(), plausible.positive.size(),
                                            split_->known.all(), random);
        }
        Edges pairs = merged(plausible.positive, plausible.negative);
        pairs.insert(pairs.end(), standard.negative.begin(), standard.negative.end());
        sortUnique(pairs);

        const PairScores logits = validationLogits(std::move(pairs), job);
        model_->calibration = calibrate(scorePairs(standard, logits));
        return scorePairs(plausible, [&](Edge pair) { return model_->calibration(logits(pair)); });
    }

private:
    /// Hides only a slice of the validation edges at a time. Held-out pairs are scored with them
    /// all in sight, and a thinner graph would shift the scores.
    [[nodiscard]] PairScores validationLogits(Edges pairs, const Job& job) const {
        constexpr double widestSlice = 0.025;
        const double share = validationRule(*split_).share.to;
        const int slices =
            study_->options.inFolds() ? static_cast<int>(std::ceil(share / widestSlice - 1e-9)) : 1;
        PairScores logits{.pairs = std::move(pairs)};
        logits.values.resize(logits.pairs.size());
        for (int slice = 0; slice < slices; ++slice) {
            const HoldOutRule isHidden = split_->isHeldOut.inner(
                {.from = share * slice / slices, .to = share * (slice + 1) / slices});
            PairCues cues(slices == 1 ? logits.pairs : filtered(logits.pairs, isHidden),
                          knownWithout(isHidden, *split_, *study_, job), study_->tissue,
                          study_->options.model.blocks, job);
            const std::vector<float> values = cues.logits(model_->tenet, validationAxes_, job);
            for (std::size_t i = 0; i < values.size(); ++i) {
                logits.values[logits.placeOf(cues.pairs()[i])] = values[i];
            }
        }
        return logits;
    }

    [[nodiscard]] NeighbourAxes axesOf(const ShownEdges& edges, const AxisLearner* learner,
                                       const Job& job) const {
        return learner != nullptr
                   ? learner->learn(adjacencyOf(edges.all(), study_->cells->size()), job)
                   : NeighbourAxes();
    }

    FoldModel* model_;
    const Study* study_;
    const EdgeSplit* split_;
    ShownEdges trainedOn_; ///< Without the validation pairs
    TenetTraining training_;
    NeighbourAxes validationAxes_;
    LearningCurves curves_;
};

std::vector<std::unique_ptr<FoldFit>> startFolds(InteractionModel& model, const Study& study,
                                                 const Job& job) {
    job.report("Describing pairs");
    const auto learner = study.options.model.blocks.pairDecoder
                             ? std::make_unique<AxisLearner>(*study.tissue.features, study.run, job)
                             : nullptr;
    std::vector<std::unique_ptr<FoldFit>> fits(model.folds.size());
    forEachFold(study, "Describing pairs", job, [&](std::size_t fold, const Job& silent) {
        fits[fold] =
            std::make_unique<FoldFit>(model.folds[fold], study, fold, learner.get(), silent);
    });
    return fits;
}

} // namespace

TrainingHistory fitFolds(InteractionModel& model, const Study& study, TrainingHistory history,
                         const Job& job) {
    const auto fits = startFolds(model, study, job);
    history.plannedEpochs = study.options.model.epochs;
    while (history.loss.size() < history.plannedEpochs) {
        job.report("Training TENET", history.loss.size(), history.plannedEpochs);
        std::vector<std::vector<double>> values(fits.size());
        parallelFor(fits.size(), 1, job, [&](std::size_t fold) {
            values[fold] = fits[fold]->epoch(!history.scores.empty());
        });
        const auto mean = [&](std::size_t column) {
            return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                         [&](const auto& row) { return row[column]; }) /
                   fits.size();
        };
        for (std::size_t curve = 0; curve < history.scores.size(); ++curve) {
            history.scores[curve].values.push_back(mean(curve));
        }
        history.loss.push_back(mean(history.scores.size()));
        requireConvergence(history.loss);
        if (job.onEpoch) {
            job.onEpoch(history);
        }
    }
    history.chosenEpoch = history.plannedEpochs;

    std::vector<LabelledScores> validation(fits.size());
    forEachFold(study, "Calibrating scores", job, [&](std::size_t fold, const Job& silent) {
        validation[fold] = fits[fold]->validate(silent);
    });
    model.threshold = chooseThreshold(pooled(validation));
    return history;
}

} // namespace juxta
