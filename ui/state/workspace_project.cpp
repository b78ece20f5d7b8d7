// The part of the workspace that becomes a project, and comes back from one.
#include "ui/figures/saved_view.h"
#include "ui/state/qt_text.h"
#include "ui/state/release.h"
#include "ui/state/workspace.h"

namespace juxta::ui {
namespace {

/// In the order of Step.
constexpr std::array<std::string_view, 6> stepKeys = {"data",       "segmentation", "types",
                                                      "neighbours", "interactions", "signalling"};

} // namespace

Workspace::CellSets Workspace::CellSets::of(const Analysis& analysis, const Job& job) {
    const auto prepared = [&](const CellResults& results) {
        CellSet cells = CellSet::of(results.dataset, job);
        static_cast<CellResults&>(cells) = results;
        if (results.segmentation) {
            cells.source = analysis.opened.dataset;
            cells.scores =
                std::make_shared<ScoreSummary>(ScoreSummary::of(*results.segmentation, job));
        }
        return cells;
    };
    CellSets sets{.usedSegmented = analysis.usesSegmented, .opened = prepared(analysis.opened)};
    if (analysis.segmented) {
        sets.segmented = prepared(*analysis.segmented);
    }
    if (analysis.beforeCut) {
        const bool same =
            sets.segmented && sets.segmented->segmentation == analysis.beforeCut->segmentation;
        sets.reconstructed = same ? sets.segmented : prepared(*analysis.beforeCut);
    }
    return sets;
}

Analysis Workspace::CellSets::analysis() const {
    return {.opened = opened.value_or(CellSet()),
            .segmented = segmented,
            .beforeCut = reconstructed,
            .usesSegmented = usedSegmented};
}

Project Workspace::project() const {
    const CellSet* inUse = state_.trial ? beforeTrial_ : active_;
    const Analysis present = CellSets{.usedSegmented = inUse != nullptr && inUse->segmentation,
                                      .opened = opened_,
                                      .segmented = segmented_,
                                      .reconstructed = reconstructed_}
                                 .analysis();
    Project project{.settings = {.segmentation = segmentationOptions,
                                 .clustering = clusterOptions,
                                 .graph = graphOptions,
                                 .interactions = interactionOptions,
                                 .domains = domainOptions,
                                 .signalling = signallingOptions,
                                 .run = runOptions},
                    .whole = whole_ ? whole_->analysis() : present,
                    .regions = state_.regions,
                    .groupOfSample = groupOfSample,
                    .view = savedViewOf(state_)};
    project.view.step = stepKeys[static_cast<int>(step_)];
    if (state_.trial && inUse != nullptr && inUse->interactions) {
        project.view.threshold = inUse->interactions->threshold;
    }
    if (import_) {
        project.origin = import_->origin();
    }
    if (state_.restriction) {
        project.restriction = {.region = *state_.restriction, .analysis = present};
    }
    return project;
}

void Workspace::markSaved(const Project& project) {
    for (const Analysis& analysis :
         {project.whole, project.restriction.value_or(Project::Restriction()).analysis}) {
        for (const CellResults& cells :
             {analysis.opened, analysis.segmented.value_or(CellResults()),
              analysis.beforeCut.value_or(CellResults())}) {
            exported_.insert({cells.dataset, cells.segmentation, cells.interactions});
        }
    }
    markSaved(project.regions);
    if (whole_ && project.restriction) {
        whole_->unsaved.clear();
    }
    Q_EMIT statusChanged();
}

void Workspace::openProject(const std::filesystem::path& file, const ProjectOpening& opening,
                            bool recovered) {
    if (refusesToOpen()) {
        return;
    }
    start(Step::Data, [=, this](const Job& job) -> std::function<void()> {
        try {
            const Project project = juxta::openProject(file, job, opening);
            return [=, this, whole = CellSets::of(project.whole, job),
                    region = project.restriction
                                 ? std::optional(CellSets::of(project.restriction->analysis, job))
                                 : std::nullopt] {
                adoptProject(project, whole, region);
                const bool isSaved = !recovered && !opening.withoutResults;
                if (isSaved) {
                    markSaved(project);
                } else if (whole_) {
                    whole_->unsaved << tr("the whole tissue's results");
                }
                Q_EMIT opened(isSaved ? qs(std::filesystem::absolute(file).string()) : QString());
                replayHistories();
                Q_EMIT projectOpened(file, project.view.box, isSaved);
            };
        } catch (const LostSource& lost) {
            return [=, this] {
                Q_EMIT sourceLost(
                    lost,
                    [=, this](const ProjectOpening& other) { openProject(file, other, recovered); },
                    opening);
            };
        }
    });
}

void Workspace::adoptProject(const Project& project, const CellSets& whole,
                             const std::optional<CellSets>& region) {
    if (hasData()) {
        releaseInBackground(std::pair(this->project(), state_), this);
    }
    const StepSettings& settings = project.settings;
    segmentationOptions = settings.segmentation;
    clusterOptions = settings.clustering;
    graphOptions = settings.graph;
    interactionOptions = settings.interactions;
    domainOptions = settings.domains;
    signallingOptions = settings.signalling;
    runOptions.seed = settings.run.seed;
    groupOfSample = project.groupOfSample;
    import_.reset();
    if (const auto& origin = project.origin) {
        import_ = {
            .source = origin->source, .options = origin->options, .samples = origin->samples};
    }
    savedRegions_.clear();
    exported_.clear();

    const CellSets& shown = region ? *region : whole;
    whole_ = region ? std::optional(whole) : std::nullopt;
    opened_ = shown.opened;
    segmented_ = shown.segmented;
    reconstructed_ = shown.reconstructed;
    state_ = {.regions = project.regions, .bounds = whole.opened.value_or(CellSet()).bounds};
    if (project.restriction) {
        state_.restriction = project.restriction->region;
    }
    const std::size_t step = std::ranges::find(stepKeys, project.view.step) - stepKeys.begin();
    {
        // The views hear of the tissue once, when it looks as it did.
        const QSignalBlocker quiet(this);
        step_ = step < stepKeys.size() ? static_cast<Step>(step) : Step::Data;
        useSegmentedCells(shown.usedSegmented && segmented_);
    }
    applyView(state_, project.view);
    state_.threshold = state_.interactions ? project.view.threshold : 0;
    Q_EMIT changed(~Changes());
}

void Workspace::replayHistories() {
    const auto& model = state_.segmentation ? state_.segmentation->model : nullptr;
    for (const auto& [name, history] :
         {std::pair("Segger", model ? model->history : TrainingHistory()),
          std::pair("TENET",
                    state_.interactions ? state_.interactions->history : TrainingHistory())}) {
        if (!history.loss.empty()) {
            Q_EMIT trainingStarted(name);
            Q_EMIT trainingFinished(history);
        }
    }
}

} // namespace juxta::ui
