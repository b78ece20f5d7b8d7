#pragma once

#include "core/experiments/sweep.h"
#include "ui/state/workspace.h"

namespace juxta::ui {

/// The sweep that the present data and settings describe, with the fits that the cache has of it.
/// So it is never out of date, and going back to earlier settings brings their results back.
class Experiments : public QObject {
    Q_OBJECT

public:
    explicit Experiments(Workspace& workspace);

    // The window edits these in place, and then calls follow().
    SweepOptions options;
    bool paperGraph = true; ///< Otherwise that of the Neighbours step

    /// Null without cells, and for settings that have a problem().
    [[nodiscard]] const std::shared_ptr<const Sweep>& sweep() const { return sweep_; }
    [[nodiscard]] const QString& problem() const { return problem_; }
    [[nodiscard]] bool loading() const { return loader_.busy(); }
    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] bool canRun() const;

    /// Looks the sweep up again if the data or the settings have changed, unless it is running.
    void follow();
    void run();

Q_SIGNALS:
    void changed();

private:
    struct Request {
        std::shared_ptr<const Dataset> dataset;
        SweepOptions options;
        GraphOptions graph;
        InteractionOptions model;
        RunOptions run;
        std::filesystem::path store;

        bool operator==(const Request&) const = default;
        /// Takes over the gene networks of `before`, if they still apply.
        [[nodiscard]] Sweep open(const Sweep& before, const Job& job) const;
    };

    [[nodiscard]] Request request() const;
    void show(std::shared_ptr<const Sweep> sweep, const QString& problem = {});

    Workspace* workspace_;
    Request shown_;
    std::shared_ptr<const Sweep> sweep_;
    QString problem_;
    bool running_ = false;
    JobRunner loader_; ///< Apart, so that results can be looked at during other work
};

} // namespace juxta::ui
