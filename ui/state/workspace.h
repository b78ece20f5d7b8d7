#pragma once

#include "core/io/open_dataset.h"
#include "core/io/table_preview.h"
#include "core/spatial/point_index.h"
#include "ui/state/job_runner.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

enum class Step : std::uint8_t { Data, Segmentation, Neighbours, Interactions };

/// What the import dialog shows.
struct ImportRequest {
    DataSource source;
    ImportOptions options;
    Ambiguity::Question question;
    TablePreview preview;
};

/// The open data, the settings, the results and the one selection that every view shares.
class Workspace : public QObject {
    Q_OBJECT

public:
    Workspace();

    // The forms edit these in place.
    SegmentationOptions segmentationOptions;
    GraphOptions graphOptions;
    InteractionOptions interactionOptions;
    RunOptions runOptions;

    [[nodiscard]] const TissueState& state() const { return state_; }
    [[nodiscard]] bool hasData() const { return opened_.has_value(); }
    [[nodiscard]] const SegmentationResult* lastSegmentation() const {
        return segmented_ ? segmented_->segmentation.get() : nullptr;
    }
    [[nodiscard]] std::optional<std::uint32_t> cellNear(Point point, double reach) const;

    /// Opening, training and exporting take turns here.
    JobRunner& jobs() { return jobs_; }
    [[nodiscard]] bool isRunning(Step step) const;

    /// What is open stays open unless these succeed.
    void open(const DataSource& source, const ImportOptions& options = {});
    void openDemo();
    /// Asks how the open files are to be read. The demo has none.
    void reviewImport();
    [[nodiscard]] bool hasFiles() const { return import_.has_value(); }

    void segment();
    void updateGraph();
    void trainInteractions();
    void startExport(const QString& target, const std::function<void(const Job&)>& write);

    /// Switches between the cells as opened and those of the last segmentation. Each keeps its
    /// own reconstruction.
    void useSegmentedCells(bool segmented);

    /// Shows the layers and colours that suit a step.
    void showStep(Step step);
    [[nodiscard]] Step step() const { return step_; }

    void setLayerVisible(Layer layer, bool visible);
    void setColours(ColourBy colourBy, std::uint32_t gene);
    void setThreshold(float threshold);
    void select(Selection selection);

Q_SIGNALS:
    void changed(juxta::ui::Changes changes);
    void statusChanged();
    void opened(const QString& path);
    void importAsked(const juxta::ui::ImportRequest& request);
    void trainingStarted(const QString& model);
    void trainingFinished(const juxta::TrainingHistory& history);
    void announced(const QString& message);
    void failed(const QString& message);

private:
    /// One way of dividing the tissue into cells, with what was computed from it.
    struct CellSet {
        std::shared_ptr<const Dataset> dataset;
        std::shared_ptr<const PointIndex> index;
        Box bounds;
        double cellDiameter = 1;
        std::shared_ptr<const SegmentationResult> segmentation;
        std::shared_ptr<const InteractionResult> interactions;

        static CellSet of(const std::shared_ptr<const Dataset>& dataset, const Job& job);
    };

    void start(std::optional<Step> step, JobRunner::Work work);
    /// The demo, without a request.
    void load(const std::optional<ImportRequest>& request);
    void adopt(const CellSet& cells, const std::optional<ImportRequest>& request);
    /// On the worker.
    std::function<void()> prepareQuestion(ImportRequest request, const Job& job);
    void activate(CellSet& cells, Step step, Changes further = {});
    void applyStep(Step step);

    TissueState state_;
    Step step_ = Step::Data;
    std::optional<Step> running_;
    std::optional<ImportRequest> import_;
    std::optional<CellSet> opened_;
    std::optional<CellSet> segmented_;
    CellSet* active_ = nullptr;

    JobRunner graphJobs_; ///< Apart, so that the sliders answer during training
    JobRunner jobs_;
};

} // namespace juxta::ui
