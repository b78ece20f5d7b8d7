#include "ui/state/workspace.h"

#include "core/io/import_guesses.h"
#include "core/simulation/simulate.h"
#include "ui/figures/extent.h"
#include "ui/figures/lit_contacts.h"
#include "ui/state/qt_text.h"
#include "ui/state/release.h"

#include <QStandardPaths>
#include <QUndoStack>

namespace juxta::ui {

Workspace::CellSet Workspace::CellSet::of(const std::shared_ptr<const Dataset>& dataset,
                                          const Job& job) {
    const std::vector<Point>& positions = dataset->cells.positions;
    CellSet set;
    set.dataset = dataset;
    set.index = std::make_shared<PointIndex>(positions);
    set.typeColours = paletteColours(dataset->cells.types.names.size());
    const Extent extent = extentOf(*dataset, *set.index, job);
    set.bounds = extent.bounds;
    set.cellDiameter = extent.cellDiameter;
    return set;
}

Workspace::Workspace() : undoStack_(new QUndoStack(this)) {
    if (const QString cache = QStandardPaths::writableLocation(QStandardPaths::CacheLocation);
        !cache.isEmpty()) {
        resumeFolder = toPath(cache) / "unfinished-segmentation";
    }
    connect(&jobs_, &JobRunner::busyChanged, this, [this](bool busy) {
        if (!busy) {
            dropUnfinishedRevision();
        }
    });
    connect(&jobs_, &JobRunner::pausedChanged, this, &Workspace::statusChanged);
    for (JobRunner* runner : {&jobs_, &graphJobs_, &domainJobs_, &pairJobs_}) {
        connect(runner, &JobRunner::failed, this, &Workspace::failed);
        connect(runner, &JobRunner::busyChanged, this, &Workspace::statusChanged);
    }
    // Connected before any view, so that each sees signalling in line with the change.
    connect(this, &Workspace::changed, this, [this](Changes changes) {
        if (changes.testFlag(Change::Types)) {
            state_.signalling = active_->signalling =
                renamedTo(active_->signalling, state_.dataset->cells.types);
            state_.selection.contacts = nullptr;
        }
        if (changes.testAnyFlags(Change::Cells | Change::Types) && !state_.pairLevels) {
            updatePairLevels();
        }
    });
    connect(this, &Workspace::statusChanged, this, [this] {
        if (signallingOptions.pairsFile != interactionOptions.pairsFile) {
            updatePairLevels();
        }
    });
}

std::optional<std::uint32_t> Workspace::cellNear(Point point, double reach) const {
    std::array<Neighbour, 1> buffer;
    const auto found =
        active_ != nullptr ? active_->index->nearest(point, buffer) : std::span<Neighbour>();
    return !found.empty() && found[0].squaredDistance <= reach * reach
               ? std::optional(found[0].index)
               : std::nullopt;
}

bool Workspace::isRunning(Step step) const {
    return step == Step::Neighbours ? graphJobs_.busy() : jobs_.busy() && running_ == step;
}

void Workspace::start(std::optional<Step> step, JobRunner::Work work, bool revision) {
    running_ = step;
    revising_ = revision;
    jobs_.start(std::move(work));
}

void Workspace::open(const DataSource& source, const ImportOptions& options,
                     const std::vector<std::filesystem::path>& samples) {
    if (const auto* file = std::get_if<std::filesystem::path>(&source);
        file != nullptr && isProject(*file) && samples.size() < 2) {
        openProject(*file);
        return;
    }
    ImportRequest request{.source = source, .options = options, .samples = samples};
    request.options.guesses = std::make_shared<ImportOptions::Guesses>();
    load(request);
}

void Workspace::open(const DataSource& source) {
    openIfAgreed([this, source] { open(source, {}); });
}

void Workspace::openSamples(const QStringList& paths) {
    std::vector<std::filesystem::path> samples(paths.size());
    std::ranges::transform(paths, samples.begin(), toPath);
    std::ranges::sort(samples);
    openIfAgreed([this, samples] { open(samples.front(), {}, samples); });
}

void Workspace::openDemo() {
    openIfAgreed([this] { load(std::nullopt); });
}

bool Workspace::hasWorkInProgress() const {
    return jobs_.busy() && !jobs_.stopping() && !jobs_.paused() && running_ != Step::Data;
}

void Workspace::openIfAgreed(const std::function<void()>& proceed) {
    if (hasWorkInProgress() || unsavedResults().isEmpty()) {
        proceed();
    } else {
        Q_EMIT discardAsked(proceed);
    }
}

QStringList Workspace::unsavedOfCells() const {
    const auto unsaved = [this](const std::optional<CellSet>& cells) {
        // What a saved model gave is soon had again.
        return cells && cells->interactions && cells->interactions->options.trains() &&
               !exported_.contains(cells->interactions);
    };
    QStringList names;
    if (segmented_ && segmented_->segmentation->options.rule != AssignmentRule::Expansion &&
        !exported_.contains(segmented_->segmentation)) {
        names << tr("the segmentation");
    }
    if (unsaved(opened_) || unsaved(reconstructed_)) {
        names << tr("the interactions");
    }
    const auto hasOurTypes = [this](const std::optional<CellSet>& cells) {
        return cells && cells->typesAreOurs && !exported_.contains(cells->dataset);
    };
    if (hasOurTypes(opened_) || hasOurTypes(segmented_)) {
        names << tr("the cell types");
    }
    if (jobs_.paused() && running_ != Step::Data) {
        names << tr("the paused job");
    }
    return names;
}

void Workspace::reviewImport() {
    if (import_ && !jobs_.busy()) {
        ImportRequest request = *import_;
        const auto* tables = std::get_if<SeparateTables>(&request.source);
        request.question = {
            .file = tables != nullptr ? tables->coordinates
                                      : std::get<std::filesystem::path>(request.source),
            .problem = tr("will be opened again with these settings, which discards its results.")
                           .toStdString()};
        start(Step::Data,
              [this, request](const Job& job) { return prepareQuestion(request, job); });
    }
}

std::function<void()> Workspace::prepareQuestion(ImportRequest request, const Job& job) {
    request.preview = previewTable(request.question.file, job);
    request.options.guesses = std::make_shared<ImportOptions::Guesses>(
        guessImport(request.source, request.options, request.question, request.preview, job));
    return [this, request = std::move(request)] { Q_EMIT importAsked(request); };
}

bool Workspace::refusesToOpen() {
    if (hasWorkInProgress()) {
        Q_EMIT failed(tr("Opening other data would lose the work in progress. Wait for it to "
                         "finish, or cancel it in the status bar."));
    }
    return hasWorkInProgress();
}

void Workspace::load(const std::optional<ImportRequest>& request) {
    if (refusesToOpen()) {
        return;
    }
    start(Step::Data, [this, request](const Job& job) -> std::function<void()> {
        try {
            const auto dataset = std::make_shared<Dataset>(request ? request->origin().read(job)
                                                                   : simulateTissue({}, {}, job));
            return [this, request, cells = CellSet::of(dataset, job)] { adopt(cells, request); };
        } catch (const Ambiguity& ambiguity) {
            ImportRequest again = request.value_or(ImportRequest());
            again.question = ambiguity.question();
            return prepareQuestion(std::move(again), job);
        }
    });
}

void Workspace::adopt(const CellSet& cells, const std::optional<ImportRequest>& request) {
    if (hasData()) {
        releaseInBackground(std::pair(project(), state_), this);
    }
    const Dataset& dataset = *cells.dataset;
    import_ = request;
    state_ = {.bounds = cells.bounds};
    segmented_.reset();
    reconstructed_.reset();
    whole_.reset();
    savedRegions_.clear();
    groupOfSample.clear();
    exported_.clear();
    // Lengths chosen for other data may be in other units.
    for (Length* length :
         {&graphOptions.kirReach, &graphOptions.maxLength, &signallingOptions.patchWidth}) {
        *length = length->rule == Length::Rule::Given ? Length() : *length;
    }
    const Step first = dataset.transcripts->size() > 0 ? Step::Segmentation : Step::Neighbours;
    activate(opened_.emplace(cells), dataset.cellOutlines.size() > 0 ? Step::Data : first,
             Change::Tissue);
    const auto* path = request && request->samples.size() < 2
                           ? std::get_if<std::filesystem::path>(&request->source)
                           : nullptr;
    Q_EMIT opened(path != nullptr ? qs(std::filesystem::absolute(*path).string()) : QString());
}

void Workspace::install(CellSet& cells) {
    active_ = &cells;
    undoStack_->clear();
    // The gene stays the same by name, since a vendor's matrix and transcripts may list others.
    const auto& before = state_.dataset->expression.genes;
    const std::int32_t gene = before.empty() ? noLabel
                                             : matchNames(std::span(before).subspan(state_.gene, 1),
                                                          cells.dataset->expression.genes)
                                                   .front();
    state_.gene = gene == noLabel ? 0 : gene;
    state_.dataset = cells.dataset;
    state_.typeColours = cells.typeColours;
    state_.signalling = cells.signalling;
    state_.cellDiameter = cells.cellDiameter;
    state_.segmentation = cells.segmentation;
    state_.scores = cells.scores;
    state_.trial = cells.trial;
    if (cells.segmentation) {
        state_.scoreCut = segmentationOptions.scoreCut = cells.segmentation->options.scoreCut;
    }
    state_.interactions = cells.interactions;
    state_.threshold = cells.interactions ? cells.interactions->threshold : 0;
    state_.graph = nullptr;
    state_.pairLevels = nullptr;
    state_.domains = nullptr;
    if (state_.colourBy == ColourBy::Domain && !cells.interactions) {
        state_.colourBy = ColourBy::CellType;
    }
}

void Workspace::activate(CellSet& cells, Step step, Changes further) {
    if (revising_) {
        jobs_.cancel();
    }
    install(cells);
    if (!cells.trial) {
        trial_.reset();
    }
    wantedKey_.clear();
    state_.comparison = nullptr;
    state_.showing = Showing::Ours;
    state_.selection = {};
    applyStep(step);
    updateGraph();
    updateDomains();
    Q_EMIT changed(~Changes(Change::Tissue) | further);
}

void Workspace::useSegmentedCells(bool segmented) {
    if (std::optional<CellSet>& cells = segmented ? segmented_ : opened_) {
        activate(*cells, step_);
    }
}

void Workspace::updateGraph() {
    if (state_.dataset->cells.size() == 0 || state_.trial) {
        graphJobs_.cancel();
        return;
    }
    graphJobs_.start(
        [this, dataset = state_.dataset, options = graphOptions, run = runOptions](const Job& job) {
            return [this, graph = std::make_shared<CellGraph>(
                              buildCellGraph(dataset->cells, options, run, job))] {
                state_.graph = graph;
                Q_EMIT changed(Change::Graph);
            };
        });
}

void Workspace::startExport(const QString& target, const std::function<void(const Job&)>& write,
                            Saves saves) {
    // In the order of Saves.
    const std::array<std::weak_ptr<const void>, 4> results = {
        {{}, state_.segmentation, state_.interactions, state_.dataset}};
    start(std::nullopt,
          [this, target, write, saved = results[static_cast<int>(saves)]](const Job& job) {
              job.report("Exporting");
              write(job);
              return [this, target, saved] {
                  exported_.insert(saved);
                  Q_EMIT announced(tr("Saved %1").arg(target));
              };
          });
}

void Workspace::applyStep(Step step) {
    using enum Layer;
    step_ = step;
    const Dataset& dataset = *state_.dataset;
    const bool byMolecule = step == Step::Segmentation && dataset.transcripts->size() > 0;
    if (byMolecule || dataset.cells.size() == 0) {
        state_.layers = {Transcripts, Nuclei, CellOutlines};
    } else if (step == Step::Data && dataset.cellOutlines.size() > 0) {
        state_.layers = {CellBodies, Nuclei};
    } else if (step == Step::Types) {
        state_.layers = {dataset.cellOutlines.size() > 0 ? CellBodies : CellCentres};
    } else {
        state_.layers = {CellCentres, step == Step::Interactions && state_.interactions
                                          ? Reconstruction
                                          : Network};
    }
    state_.layers.insert({Image, Layer::Regions});
    const bool byDomain = state_.colourBy == ColourBy::Domain && step == Step::Interactions;
    if (state_.colourBy != ColourBy::Gene && !byDomain) {
        const bool byCell =
            byMolecule || (dataset.cells.types.empty() && state_.layers.contains(CellBodies));
        state_.colourBy = byCell ? ColourBy::Cell : ColourBy::CellType;
    }
}

void Workspace::showStep(Step step) {
    if (step != Step::Segmentation) {
        endTrial();
        compare({}, Showing::Ours);
    }
    applyStep(step);
    Q_EMIT changed(Change::Layers | Change::Colours);
}

void Workspace::setLayerVisible(Layer layer, bool visible) {
    if (visible) {
        state_.layers.insert(layer);
    } else {
        state_.layers.erase(layer);
    }
    Q_EMIT changed(Change::Layers);
}

void Workspace::setDisplay(const Display& display, Changes changes) {
    const bool hides = display.hiddenTypes != state_.display.hiddenTypes;
    state_.display = display;
    Q_EMIT changed(hides ? changes | Change::Colours : changes);
}

void Workspace::setColours(ColourBy colourBy, std::uint32_t gene,
                           std::vector<std::string> moreGenes) {
    state_.display.moreGenes = std::move(moreGenes);
    state_.colourBy = colourBy;
    state_.gene = gene;
    // Confidence belongs to transcripts, and would show nothing without them.
    if (colourBy == ColourBy::Confidence) {
        state_.layers.insert(Layer::Transcripts);
    }
    Q_EMIT changed(Change::Colours | Change::Layers);
}

void Workspace::select(Selection selection) {
    if (state_.showing == Showing::Other && (selection.cell || selection.edge)) {
        show(Showing::Ours);
    }
    state_.selection = std::move(selection);
    Q_EMIT changed(Change::Selection);
}

} // namespace juxta::ui
