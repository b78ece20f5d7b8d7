// The part of the workspace that trains TENET and works with its result.
#include "core/interactions/model_file.h"
#include "core/io/output_file.h"
#include "ui/state/qt_text.h"
#include "ui/state/workspace.h"

namespace juxta::ui {
namespace {

double distanceToSegment(Point point, Point from, Point to) {
    const double squaredLength = squaredDistance(from, to);
    const double along = squaredLength > 0 ? dot(point - from, to - from) / squaredLength : 0;
    return distance(point, from + (to - from) * std::clamp(along, 0.0, 1.0));
}

} // namespace

std::optional<Workspace::GeneSettings> Workspace::geneSettings() const {
    if (!interactionOptions.modelFile.empty()) {
        return std::nullopt;
    }
    std::error_code absent; // The run will say so
    return GeneSettings{.genesPerCell = interactionOptions.genesPerCell,
                        .pairsFile = interactionOptions.pairsFile,
                        .pairsWritten =
                            std::filesystem::last_write_time(interactionOptions.pairsFile, absent),
                        .run = runOptions};
}

void Workspace::trainInteractions() {
    endTrial();
    if (interactionOptions.trains()) {
        Q_EMIT trainingStarted("TENET");
    }
    const std::optional<GeneSettings> settings = geneSettings();
    // The graph is built again, so that it matches the settings even if its update is pending.
    start(Step::Interactions,
          [this, settings, cells = active_, dataset = state_.dataset, graph = graphOptions,
           options = interactionOptions, run = runOptions,
           stored = settings == active_->geneSettings ? active_->genes : nullptr](const Job& job) {
              const auto result = std::make_shared<InteractionResult>(
                  reconstructInteractions(*dataset, buildCellGraph(dataset->cells, graph, run, job),
                                          options, run, job, stored));
              return [this, settings, cells, result, options, run] {
                  cells->interactionOptions = options;
                  cells->interactionSeed = run.seed;
                  if (settings && result->genes) {
                      cells->genes = result->genes;
                      cells->geneSettings = *settings;
                  }
                  keepInteractions(*cells, result);
              };
          });
}

void Workspace::keepInteractions(CellSet& cells,
                                 const std::shared_ptr<const InteractionResult>& result) {
    cells.interactions = result;
    if (cells.segmentation) {
        reconstructed_ = cells;
    }
    if (&cells == active_) {
        compare({}, Showing::Ours);
        state_.interactions = result;
        state_.threshold = result->threshold;
        state_.domains = nullptr;
        state_.selection = {};
        applyStep(Step::Interactions);
        updateDomains();
        Q_EMIT changed(Change::Interactions | Change::Threshold | Change::Layers | Change::Colours |
                       Change::Selection | Change::Domains);
    }
    if (result->options.trains()) {
        Q_EMIT trainingFinished(result->history);
    } else {
        Q_EMIT modelApplied(qs(result->options.modelFile.filename().string()));
    }
}

bool Workspace::interactionsAreCurrent() const {
    return state_.interactions && state_.interactions->graphOptions == graphOptions &&
           active_->interactionOptions == interactionOptions &&
           active_->interactionSeed == runOptions.seed;
}

void Workspace::saveInteractionModel(const QString& path) {
    if (state_.interactions) {
        startExport(
            path,
            [file = toPath(path), model = state_.interactions->trained,
             sources = state_.dataset->sources](const Job&) {
                refuseToOverwrite(file, sources);
                juxta::saveModel(file, *model);
            },
            Saves::Interactions);
    }
}

void Workspace::updateDomains() {
    if (!state_.interactions) {
        domainJobs_.cancel();
        return;
    }
    domainJobs_.start([this, result = state_.interactions,
                       options = domainOptions](const Job& job) {
        return [this, domains = std::make_shared<Labels>(
                          spatialDomains(result->embeddings, options, result->run, job))] {
            state_.domains = domains;
            Q_EMIT changed(state_.colourBy == ColourBy::Domain ? Change::Domains | Change::Colours
                                                               : Changes(Change::Domains));
        };
    });
}

void Workspace::setThreshold(float threshold) {
    state_.threshold = threshold;
    Q_EMIT changed(Change::Threshold);
}

std::optional<Edge> Workspace::edgeNear(Point point, double reach) const {
    if (!state_.interactions) {
        return std::nullopt;
    }
    const std::vector<Point>& positions = state_.dataset->cells.positions;
    // An edge joins cells that are near each other, and so both are near any point on it.
    std::array<Neighbour, 48> buffer;
    const auto around = active_->index->nearest(point, buffer);
    std::optional<Edge> nearest; // Of edges in one line, that of the nearest cells
    for (std::size_t i = 0; i < around.size(); ++i) {
        for (const Neighbour& other : around.first(i)) {
            const Edge edge = Edge::between(around[i].index, other.index);
            const double away =
                distanceToSegment(point, positions[edge.first], positions[edge.second]);
            const ScoredPair* pair =
                away < reach ? findPair(state_.interactions->pairs, edge) : nullptr;
            if (pair != nullptr && pair->status(state_.threshold) != EdgeStatus::Absent) {
                nearest = edge;
                reach = away;
            }
        }
    }
    return nearest;
}

} // namespace juxta::ui
