// The part of the workspace that segments, tries, cuts and compares.
#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/state/qt_text.h"
#include "ui/state/workspace.h"

#include <condition_variable>
#include <format>

namespace juxta::ui {
namespace {

/// Cells at the edge of the view need their neighbours.
constexpr double trialMarginUm = 30;
constexpr std::size_t mostTrialTranscripts = 1'000'000;

Dataset partForTrial(const Dataset& whole, const Box& view, const Job& job) {
    job.report("Cutting out the region");
    const Box box = view.grown(trialMarginUm);
    std::size_t count = 0;
    for (std::size_t i = 0; i < whole.transcripts->size(); ++i) {
        count += box.contains(whole.transcripts->position(i)) ? 1 : 0;
    }
    if (count > mostTrialTranscripts) {
        throw InputError(std::format("The view and its margin hold {}, and a trial takes at most "
                                     "{}. Zoom in, or segment the whole slide.",
                                     counted(count, "transcript"),
                                     withCommas(mostTrialTranscripts)));
    }
    const Outlines& seeds = seedOutlines(whole);
    if (count == 0 ||
        std::ranges::none_of(seeds.rings.values, std::bind_front(&Box::contains, view))) {
        throw InputError(std::format("There are no {} in view to try on. Move to the tissue, or "
                                     "zoom out.",
                                     count == 0 ? "transcripts" : "nuclei"));
    }
    return cropped(whole, box);
}

/// A slider that moves on cancels the job during this.
void waitForRest(const Job& job) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, job.stop, std::chrono::milliseconds(250),
                                           [] { return false; });
    job.throwIfCancelled();
}

} // namespace

Workspace::CellSet Workspace::CellSet::of(SegmentationResult result,
                                          const std::shared_ptr<const Dataset>& source,
                                          const Job& job) {
    CellSet cells = of(result.dataset, job);
    cells.source = source;
    cells.scores = std::make_shared<ScoreSummary>(ScoreSummary::of(result, job));
    cells.segmentation = std::make_shared<SegmentationResult>(std::move(result));
    return cells;
}

bool Workspace::canSegment() const {
    return opened_ && opened_->dataset->transcripts->size() > 0 &&
           seedOutlines(*opened_->dataset).size() > 0;
}

Cost Workspace::segmentationCost() const {
    return opened_ ? estimateCost(*opened_->dataset, segmentationOptions) : Cost();
}

void Workspace::startSegmenting(const QString& runName,
                                const std::function<CellSet(const Job&)>& work,
                                const std::function<void(const CellSet&)>& keep) {
    if (segmentationOptions.rule != AssignmentRule::Expansion) {
        Q_EMIT trainingStarted(runName);
    }
    start(Step::Segmentation, [=, this](const Job& job) {
        return [=, this, cells = work(job)] {
            if (const auto& model = cells.segmentation->model;
                model && !model->history.loss.empty()) {
                Q_EMIT trainingFinished(model->history);
            }
            keep(cells);
            Q_EMIT segmentationFinished();
        };
    });
}

void Workspace::segment() {
    if (!opened_) {
        return;
    }
    startSegmenting(
        "Segger",
        [dataset = opened_->dataset, earlier = segmented_.value_or(*opened_),
         options = segmentationOptions, run = runOptions, folder = resumeFolder](const Job& job) {
            // A cache that cannot be written only costs the chance to resume.
            std::error_code unusable;
            std::filesystem::create_directories(folder, unusable);
            CellSet cells = CellSet::of(juxta::segment(*dataset, options, run, job,
                                                       unusable ? std::filesystem::path() : folder),
                                        dataset, job);
            cells.inheritTypes(earlier);
            std::filesystem::remove_all(folder, unusable);
            return cells;
        },
        [this](const CellSet& cells) {
            reconstructed_.reset();
            activate(segmented_.emplace(cells), Step::Segmentation);
        });
}

void Workspace::tryRegion(const Box& view) {
    if (!opened_) {
        return;
    }
    startSegmenting(
        tr("Trial"),
        [whole = opened_->dataset, view, options = segmentationOptions,
         run = runOptions](const Job& job) {
            const auto part = std::make_shared<const Dataset>(partForTrial(*whole, view, job));
            CellSet cells = CellSet::of(segmentRegion(*whole, *part, options, run, job), part, job);
            cells.trial = Trial{.region = view, .whole = whole};
            return cells;
        },
        [this](const CellSet& cells) {
            beforeTrial_ = state_.trial ? beforeTrial_ : active_;
            activate(trial_.emplace(cells), Step::Segmentation);
        });
}

void Workspace::endTrial() {
    if (state_.trial) {
        activate(*beforeTrial_, step_);
    }
}

void Workspace::saveModel(const QString& path) {
    if (const SegmentationResult* result = lastSegmentation(); result != nullptr && result->model) {
        startExport(path, [file = toPath(path), model = result->model,
                           sources = result->dataset->sources](const Job&) {
            refuseToOverwrite(file, sources);
            juxta::saveModel(file, *model);
        });
    }
}

bool Workspace::canRevise() const {
    return state_.segmentation && (!jobs_.busy() || revising_);
}

void Workspace::setScoreCut(double cut) {
    if (!canRevise() || cut == state_.scoreCut) {
        return;
    }
    state_.scoreCut = segmentationOptions.scoreCut = cut;
    if (state_.showing == Showing::Other) {
        show(Showing::Ours);
    }
    state_.layers.insert(Layer::Transcripts);
    revise();
    Q_EMIT changed(Change::Cut);
}

void Workspace::compare(const std::string& key, Showing showing) {
    const bool atHand = key.empty() || (state_.comparison && state_.comparison->key == key);
    if (!atHand && !canRevise()) {
        return;
    }
    const bool otherKey = std::exchange(wantedKey_, key) != key;
    wantedShowing_ = key.empty() ? Showing::Ours : showing;
    if (!atHand || (otherKey && revising_ && jobs_.busy())) {
        revise();
    }
    if (atHand) {
        showComparison(key.empty() ? nullptr : state_.comparison);
    }
}

void Workspace::show(Showing showing) {
    if (!state_.segmentation) {
        return;
    }
    std::string key = wantedKey_;
    if (key.empty() && showing != Showing::Ours) {
        const auto& rows = state_.segmentation->quality;
        // Without outlines, the cells as opened may be no more than the nuclei.
        const bool provided =
            active_->source->cellOutlines.size() > 0 &&
            std::ranges::find(rows, "provided", &SegmentationQuality::key) != rows.end();
        key = provided ? "provided" : "expansion";
    }
    compare(key, showing);
}

void Workspace::showComparison(std::shared_ptr<const Comparison> comparison) {
    state_.comparison = std::move(comparison);
    state_.showing = state_.comparison ? wantedShowing_ : Showing::Ours;
    if (state_.showing != Showing::Ours) {
        state_.selection = {.transcript = state_.selection.transcript};
        state_.layers.insert(Layer::Transcripts);
    }
    Q_EMIT changed(Change::Comparison | Change::Selection);
}

void Workspace::revise() {
    const bool wasReconstructed = reconstructed_ && !state_.trial &&
                                  reconstructed_->segmentation->options.scoreCut == state_.scoreCut;
    auto work = [this, from = wasReconstructed ? *reconstructed_ : *active_, present = *active_,
                 cut = state_.scoreCut, key = wantedKey_,
                 earlier = state_.comparison](const Job& job) {
        CellSet cells = from;
        if (cut != from.segmentation->options.scoreCut) {
            job.report("Remaking the cells");
            waitForRest(job);
            cells = CellSet::of(withScoreCut(*from.segmentation, *from.source, cut, job),
                                from.source, job);
            cells.trial = from.trial;
        }
        if (cells.segmentation != present.segmentation) {
            cells.inheritTypes(present);
        }
        std::shared_ptr<const Comparison> comparison;
        if (!key.empty()) {
            job.report("Comparing segmentations");
            comparison = std::make_shared<Comparison>(
                Comparison::of(*cells.segmentation, *cells.source, key, earlier.get(), job));
        }
        return [this, cells, comparison] {
            if (cells.segmentation != state_.segmentation) {
                *active_ = cells;
                install(*active_);
                state_.selection = {.transcript = state_.selection.transcript};
                updateGraph();
                updateDomains();
                Q_EMIT changed(~Changes(Change::Tissue));
            }
            showComparison(comparison);
        };
    };
    // The job starts at once, so that nothing can be exported or trained from a preview.
    start(std::nullopt, std::move(work), true);
}

void Workspace::dropUnfinishedRevision() {
    revising_ = false;
    wantedKey_ = state_.comparison ? state_.comparison->key : "";
    if (state_.previewing()) {
        state_.scoreCut = segmentationOptions.scoreCut = state_.segmentation->options.scoreCut;
        Q_EMIT changed(Change::Cut);
    }
}

std::optional<double> Workspace::cutOfOutdatedInteractions() const {
    return reconstructed_ && state_.segmentation && !state_.trial && !state_.interactions
               ? std::optional(reconstructed_->segmentation->options.scoreCut)
               : std::nullopt;
}

} // namespace juxta::ui
