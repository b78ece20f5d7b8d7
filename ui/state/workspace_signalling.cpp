// The part of the workspace that measures ligand-receptor pairs and finds signals.
#include "ui/figures/lit_contacts.h"
#include "ui/state/workspace.h"

namespace juxta::ui {
namespace {

struct NamedCells {
    std::string name;
    std::shared_ptr<const Dataset> dataset;
};

/// With `other`, or else with a segmentation that came with the data, if there is one.
void compareIfPossible(SignallingResult& result, const Dataset& dataset, const NamedCells& other,
                       const Job& job) {
    try {
        if (other.dataset && other.dataset->cells.size() > 0) {
            compareWithSegmentation(result, dataset.cells, *other.dataset, other.name, job);
        } else if (!dataset.comparisons.empty()) {
            const Dataset cells = cellsOf(dataset, dataset.comparisons.front());
            compareWithSegmentation(result, dataset.cells, cells, cells.name, job);
        }
    } catch (const InputError& problem) {
        // Nobody asked for it, and so it must not cost the result.
        result.notices.push_back(
            std::string("The signals were not tested in the other segmentation. ") +
            problem.what());
    }
}

} // namespace

void Workspace::updatePairLevels() {
    // Both steps use one table of pairs, which the forms keep in the options of Interactions.
    signallingOptions.pairsFile = interactionOptions.pairsFile;
    const bool hadLevels = std::exchange(state_.pairLevels, nullptr) != nullptr;
    if (state_.dataset->cells.size() == 0 || state_.trial) {
        pairJobs_.cancel();
        return;
    }
    pairJobs_.start(
        [this, dataset = state_.dataset, file = signallingOptions.pairsFile](const Job& job) {
            auto levels = std::make_shared<PairLevels>();
            try {
                *levels = measurePairs(dataset->expression, file, job);
            } catch (const InputError& problem) {
                // No banner, since the name of the file may be half typed.
                levels->obstacle = problem.what();
            }
            return [this, levels] {
                state_.pairLevels = levels;
                Q_EMIT changed(Change::Signalling);
            };
        });
    if (hadLevels) {
        Q_EMIT changed(Change::Signalling);
    }
}

void Workspace::findSignals() {
    endTrial();
    if (state_.dataset->cells.types.empty()) {
        return;
    }
    signallingOptions.pairsFile = interactionOptions.pairsFile;
    NamedCells other;
    if (state_.segmentation && opened_) {
        other = {"the cells as opened", opened_->dataset};
    } else if (segmented_) {
        other = {"the new cells", segmented_->dataset};
    }
    start(Step::Signalling,
          [this, other, index = active_->index, dataset = state_.dataset, graph = graphOptions,
           options = signallingOptions, run = runOptions](const Job& job) {
              // The graph is built again, so that it matches the settings even if its update is
              // pending.
              const auto result = std::make_shared<SignallingResult>(analyseSignalling(
                  *dataset, buildCellGraph(dataset->cells, graph, run, job, NearbyPairs::Omitted),
                  options, run, job));
              if (!result->tested.empty()) {
                  compareIfPossible(*result, *dataset, other, job);
              }
              return [this, index, result] {
                  // Other cells may have come into use meanwhile.
                  for (std::optional<CellSet>* set : {&opened_, &segmented_}) {
                      if (*set && (*set)->index == index) {
                          (*set)->signalling = renamedTo(result, (*set)->dataset->cells.types);
                      }
                  }
                  if (active_->index == index) {
                      compare({}, Showing::Ours);
                      state_.signalling = active_->signalling;
                      if (result->options.pairsFile == signallingOptions.pairsFile) {
                          pairJobs_.cancel();
                          state_.pairLevels = result->levels; // The file may have been edited
                      }
                      state_.selection = {};
                      applyStep(Step::Signalling);
                      Q_EMIT changed(Change::Signalling | Change::Layers | Change::Colours |
                                     Change::Selection);
                  }
              };
          });
}

bool Workspace::signalsAreCurrent() const {
    const auto& result = state_.signalling;
    if (!result) {
        return false;
    }
    GraphOptions proximal = graphOptions;
    proximal.kirReach = result->graphOptions.kirReach; // Intermediate edges play no part
    return result->options == signallingOptions && result->graphOptions == proximal &&
           result->run.seed == runOptions.seed &&
           result->types.codes == state_.dataset->cells.types.codes;
}

} // namespace juxta::ui
