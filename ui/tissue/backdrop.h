#pragma once

#include "ui/figures/layers.h"
#include "ui/state/job_runner.h"

#include <QTimer>

namespace juxta::ui {

/// From this scale on, a click can mean one transcript.
constexpr double transcriptPickScale = 3;

/// Paints the heavy layers of a large tissue into pictures on a worker, so that a frame costs the
/// same whatever they hold. An overview lies under the detail, for moves that outrun it.
class Backdrop : public QObject {
    Q_OBJECT

public:
    Backdrop();

    void clear();
    /// The layer is drawn anew for the next request.
    void invalidate(Layer layer);
    /// Cheap, and does nothing if it is asked the same again.
    void request(const LayerContext& context, std::size_t layers);

    struct Detail {
        Picture picture;
        Box covered;
        std::vector<Drawing> legends; ///< For each layer, without its shapes
        std::shared_ptr<const Transcripts> transcripts;
        std::vector<std::uint32_t>
            rows; ///< Of those that are covered, if they are few enough to pick
    };

    [[nodiscard]] const Detail& detail() const { return detail_; }
    [[nodiscard]] const Picture& overview() const { return overview_; }
    [[nodiscard]] bool busy() const { return jobs_.busy() || pause_.isActive(); }

Q_SIGNALS:
    void detailChanged();
    void overviewChanged();
    void failed(const QString& message);

private:
    struct Scene {
        TissueState state;
        Theme theme;
        Viewport viewport;
        double density = 1;
        std::vector<Picture> pictures;
        std::size_t layers = 0;
        /// Those that do not depend on the viewport are kept from one picture to the next.
        std::vector<std::shared_ptr<const Drawing>> drawings;

        Detail paint(const Job& job);
    };

    void refine();
    void paintOverview();

    Scene scene_;
    bool changed_ = true;
    bool overviewIsStale_ = true;
    Detail detail_;
    Picture overview_;
    QTimer pause_;
    JobRunner jobs_;
};

} // namespace juxta::ui
