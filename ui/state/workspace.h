#pragma once

#include "core/io/table_preview.h"
#include "core/project/project_file.h"
#include "core/spatial/point_index.h"
#include "ui/state/job_runner.h"
#include "ui/state/tissue_state.h"

class QUndoStack;

namespace juxta::ui {

/// Opens a project once more, in another way.
using Reopen = std::function<void(const ProjectOpening&)>;

enum class Step : std::uint8_t { Data, Segmentation, Types, Neighbours, Interactions, Signalling };

/// Work that an export puts in a safe place.
enum class Saves : std::uint8_t { Nothing, Segmentation, Interactions, Types };

/// What the import dialog shows.
struct ImportRequest {
    DataSource source;
    ImportOptions options;
    std::vector<std::filesystem::path>
        samples; ///< If there are several, of which `source` is the first
    Ambiguity::Question question;
    TablePreview preview;

    [[nodiscard]] Origin origin() const {
        return {.source = source, .options = options, .samples = samples};
    }
};

/// The open data, the settings, the results and the one selection that every view shares.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    // The forms edit these in place.
    SegmentationOptions segmentationOptions;
    ClusterOptions clusterOptions;
    GraphOptions graphOptions;
    InteractionOptions interactionOptions;
    DomainOptions domainOptions;
    SignallingOptions signallingOptions;
    RunOptions runOptions;
    std::map<std::string, std::string> groupOfSample; ///< By name, since a region may lack some
    /// Holds the finished tiles of a segmentation until it ends.
    std::filesystem::path resumeFolder;

    [[nodiscard]] const TissueState& state() const { return state_; }
    [[nodiscard]] bool hasData() const { return opened_.has_value(); }
    [[nodiscard]] const SegmentationResult* lastSegmentation() const {
        return segmented_ ? segmented_->segmentation.get() : nullptr;
    }
    [[nodiscard]] std::optional<std::uint32_t> cellNear(Point point, double reach) const;
    /// The nearest edge of the reconstruction, at its threshold.
    [[nodiscard]] std::optional<Edge> edgeNear(Point point, double reach) const;

    /// Opening, training and exporting take turns here.
    JobRunner& jobs() { return jobs_; }
    [[nodiscard]] bool isRunning(Step step) const;
    void startWork(JobRunner::Work work, std::optional<Step> step = {}) {
        start(step, std::move(work));
    }

    /// What is open stays open unless these succeed. They ask before discarding results.
    void open(const DataSource& source);
    void openDemo();
    /// Several as the samples of one data set.
    void openSamples(const QStringList& paths);
    /// For the import dialog, which has asked already.
    void open(const DataSource& source, const ImportOptions& options,
              const std::vector<std::filesystem::path>& samples = {});
    /// Asks how the open files are to be read. The demo has none.
    void reviewImport();
    [[nodiscard]] bool hasFiles() const { return import_.has_value(); }

    /// All that there is, with the view but for its box.
    [[nodiscard]] Project project() const;
    /// Does not ask before discarding results. Those of a recovered project count as unsaved.
    void openProject(const std::filesystem::path& file, const ProjectOpening& opening = {},
                     bool recovered = false);
    /// Its results and regions are in a file.
    void markSaved(const Project& project);

    /// The names of the trained results that were neither saved nor exported as they are now, and
    /// of a paused job.
    [[nodiscard]] QStringList unsavedResults() const;
    /// Without the regions, and without what waits on the whole tissue during a restriction.
    [[nodiscard]] QStringList unsavedOfCells() const;

    [[nodiscard]] bool canSegment() const;
    [[nodiscard]] Cost segmentationCost() const;
    void segment();
    void saveModel(const QString& path);
    /// Shows a trial until endTrial(), another step or another result. It replaces nothing.
    void tryRegion(const Box& view);
    void endTrial();

    /// Whether the cut can be moved and another comparison be made now.
    [[nodiscard]] bool canRevise() const;
    /// Transcripts follow at once, and the cells in a job. Cancelling that puts the cut back.
    void setScoreCut(double cut);
    /// The cut to go back to for the reconstruction that a change of the cut has outdated.
    [[nodiscard]] std::optional<double> cutOfOutdatedInteractions() const;
    /// With the quality row that has this key. An empty one ends the comparison.
    void compare(const std::string& key, Showing showing);
    /// Without a comparison, starts one with the cells as opened, or else with expansion.
    void show(Showing showing);
    [[nodiscard]] const std::string& comparedKey() const { return wantedKey_; }

    void updateGraph();
    void trainInteractions();
    /// Whether the reconstruction was made with the settings as they are now.
    [[nodiscard]] bool interactionsAreCurrent() const;
    void saveInteractionModel(const QString& path);
    /// From the embeddings at hand, without training.
    void updateDomains();
    [[nodiscard]] bool findingDomains() const { return domainJobs_.busy(); }

    /// Edits of types and regions. It is cleared when other cells come into use.
    [[nodiscard]] QUndoStack& undoStack() const { return *undoStack_; }

    /// Gives the cells in use other types. `typed` is a copy of their data set with those.
    void setTypes(const std::shared_ptr<const Dataset>& typed, std::vector<Colour> colours);
    /// The same for as long as the same cells are in use, whatever their types.
    [[nodiscard]] std::weak_ptr<const void> cellsKey() const {
        return active_ != nullptr ? active_->index : nullptr;
    }

    void findSignals();
    /// Whether the signals were found with the types and the settings as they are now.
    [[nodiscard]] bool signalsAreCurrent() const;
    void updatePairLevels();

    /// `edit` follows "Undo" in the menu.
    void setRegions(Regions regions, const QString& edit);
    /// These are in a file.
    void markSaved(const Regions& regions);
    /// Cuts the cells in use down to a region, which every step then takes for the cells as opened.
    /// None brings the whole tissue back, and drops the region's results. Not during a job.
    void restrictTo(const std::optional<Region>& region);

    void startExport(const QString& target, const std::function<void(const Job&)>& write,
                     Saves saves = Saves::Nothing);

    /// Switches between the cells as opened and those of the last segmentation. Each keeps its
    /// own reconstruction.
    void useSegmentedCells(bool segmented);

    /// Shows the layers and colours that suit a step.
    void showStep(Step step);
    [[nodiscard]] Step step() const { return step_; }

    void setLayerVisible(Layer layer, bool visible);
    void setColours(ColourBy colourBy, std::uint32_t gene, std::vector<std::string> moreGenes = {});
    void setDisplay(const Display& display, Changes changes = Change::Display);
    void setThreshold(float threshold);
    void select(Selection selection);

Q_SIGNALS:
    void changed(juxta::ui::Changes changes);
    void statusChanged();
    void opened(const QString& path);
    /// After opened(). `isSaved` if the file holds just what is now open.
    void projectOpened(const std::filesystem::path& file, const juxta::Box& view, bool isSaved);
    void sourceLost(const juxta::LostSource& lost, const juxta::ui::Reopen& retry,
                    const juxta::ProjectOpening& tried);
    void importAsked(const juxta::ui::ImportRequest& request);
    void discardAsked(const std::function<void()>& proceed);
    void segmentationFinished();
    void trainingStarted(const QString& model);
    void trainingFinished(const juxta::TrainingHistory& history);
    void modelApplied(const QString& file);
    void announced(const QString& message);
    void failed(const QString& message);

private:
    /// All that decides the gene networks of given cells.
    struct GeneSettings {
        int genesPerCell = 0;
        std::filesystem::path pairsFile;
        std::filesystem::file_time_type pairsWritten;
        RunOptions run;

        bool operator==(const GeneSettings&) const = default;
    };

    /// One way of dividing the tissue into cells, with what was computed from it.
    struct CellSet : CellResults {
        std::shared_ptr<const PointIndex> index;
        Box bounds;
        double cellDiameter = 1;
        std::shared_ptr<const Dataset> source; ///< That was segmented
        std::shared_ptr<const ScoreSummary> scores;
        std::optional<Trial> trial;
        std::shared_ptr<const InferredGenes> genes; ///< Outlast a run without the gene graph
        GeneSettings geneSettings;

        /// From the cells of the same id, if those were made or edited here.
        void inheritTypes(const CellSet& earlier);

        static CellSet of(const std::shared_ptr<const Dataset>& dataset, const Job& job);
        static CellSet of(SegmentationResult result, const std::shared_ptr<const Dataset>& source,
                          const Job& job);
    };

    /// An Analysis, ready to be shown.
    struct CellSets {
        QStringList unsaved;
        bool usedSegmented = false;
        std::optional<CellSet> opened;
        std::optional<CellSet> segmented;
        std::optional<CellSet> reconstructed;

        static CellSets of(const Analysis& analysis, const Job& job);
        [[nodiscard]] Analysis analysis() const;
    };

    void adoptProject(const Project& project, const CellSets& whole,
                      const std::optional<CellSets>& region);

    /// Puts the curves of a project on the plot.
    void replayHistories();
    void enterRegion(const Region& region, CellSet cells);
    void leaveRegion();

    void start(std::optional<Step> step, JobRunner::Work work, bool revision = false);
    [[nodiscard]] bool hasWorkInProgress() const;
    /// The demo, without a request. Refused during work in progress.
    void load(const std::optional<ImportRequest>& request);
    /// Says so if it is.
    bool refusesToOpen();
    void openIfAgreed(const std::function<void()>& proceed);
    void adopt(const CellSet& cells, const std::optional<ImportRequest>& request);
    /// On the worker.
    std::function<void()> prepareQuestion(ImportRequest request, const Job& job);
    void activate(CellSet& cells, Step step, Changes further = {});
    void install(CellSet& cells);
    void applyStep(Step step);

    /// None for a saved model, which brings its own genes.
    [[nodiscard]] std::optional<GeneSettings> geneSettings() const;
    void keepInteractions(CellSet& cells, const std::shared_ptr<const InteractionResult>& result);

    void startSegmenting(const QString& runName, const std::function<CellSet(const Job&)>& work,
                         const std::function<void(const CellSet&)>& keep);
    /// Brings the cells in line with the cut, and the comparison with both.
    void revise();
    void dropUnfinishedRevision();
    void showComparison(std::shared_ptr<const Comparison> comparison);

    TissueState state_;
    QUndoStack* undoStack_;
    Step step_ = Step::Data;
    std::optional<Step> running_;
    std::optional<ImportRequest> import_;
    std::optional<CellSet> opened_;
    std::optional<CellSet> segmented_;
    std::optional<CellSet> trial_;
    /// The new cells as TENET last saw them, so that a slip of the cut loses no training.
    std::optional<CellSet> reconstructed_;
    std::optional<CellSets> whole_; ///< Set aside during a restriction
    Regions savedRegions_;
    CellSet* active_ = nullptr;
    CellSet* beforeTrial_ = nullptr;
    std::set<std::weak_ptr<const void>, std::owner_less<>> exported_;

    bool revising_ = false;
    std::string wantedKey_; ///< These two reach the state once the comparison is made
    Showing wantedShowing_ = Showing::Ours;

    JobRunner graphJobs_; ///< Apart, so that the sliders answer during training
    JobRunner domainJobs_;
    JobRunner pairJobs_;
    JobRunner jobs_;
};

} // namespace juxta::ui
