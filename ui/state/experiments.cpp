#include "ui/state/experiments.h"

#include "ui/state/qt_text.h"

#include <QPointer>

namespace juxta::ui {

Sweep Experiments::Request::open(const Sweep& before, const Job& job) const {
    return resumed(
        {.plan = planSweep(options, model),
         .dataset = dataset,
         .graph = std::make_shared<CellGraph>(buildCellGraph(dataset->cells, graph, run, job)),
         .run = run,
         .genes = before.genes,
         .digest = before.digest},
        store, job);
}

Experiments::Experiments(Workspace& workspace) : workspace_(&workspace) {
    connect(&loader_, &JobRunner::busyChanged, this, &Experiments::changed);
    connect(&loader_, &JobRunner::failed, this,
            [this](const QString& message) { show(nullptr, message); });
    connect(&workspace.jobs(), &JobRunner::failed, this, [this](const QString& message) {
        if (running_) {
            show(sweep_, message);
        }
    });
    // Also when another job takes the turn.
    connect(&workspace.jobs(), &JobRunner::busyChanged, this, [this] {
        running_ = false;
        Q_EMIT changed();
    });
}

Experiments::Request Experiments::request() const {
    const TissueState& state = workspace_->state();
    const std::filesystem::path& cache = workspace_->resumeFolder;
    Request now{.dataset = state.dataset,
                .options = options,
                .graph = paperGraph ? benchmarkGraph() : workspace_->graphOptions,
                .model = workspace_->interactionOptions,
                .run = workspace_->runOptions,
                .store = cache.empty() ? cache : cache.parent_path() / "experiments"};
    now.options.published = true; // It changes only what is drawn
    return now;
}

void Experiments::show(std::shared_ptr<const Sweep> sweep, const QString& problem) {
    sweep_ = std::move(sweep);
    problem_ = problem;
    Q_EMIT changed();
}

bool Experiments::canRun() const {
    return sweep_ && !sweep_->complete() && !loading() && !workspace_->jobs().busy();
}

void Experiments::follow() {
    if (running_ || request() == shown_) {
        return;
    }
    shown_ = request();
    if (shown_.dataset->cells.size() == 0 || workspace_->state().trial) {
        loader_.cancel();
        show(nullptr, workspace_->state().trial
                          ? tr("A trial is on view. Go back to the whole slide first.")
                          : tr("Experiments need cells. Segment the transcripts first."));
        return;
    }
    loader_.start([this, wanted = shown_, before = sweep_ ? *sweep_ : Sweep()](const Job& job) {
        return [this, sweep = std::make_shared<Sweep>(wanted.open(before, job))] { show(sweep); };
    });
}

void Experiments::run() {
    follow();
    if (!canRun()) {
        return;
    }
    // The job may outlive this object, but not its own runner.
    const auto publish = [self = QPointer(this), jobs = &workspace_->jobs()](const Sweep& sweep) {
        const auto deliver = [self, snapshot = std::make_shared<Sweep>(sweep)] {
            if (self) {
                self->show(snapshot);
            }
        };
        QMetaObject::invokeMethod(jobs, deliver, Qt::QueuedConnection);
    };
    workspace_->startWork([publish, workspace = workspace_, begun = sweep_,
                           store = shown_.store](const Job& job) {
        // Again, since the table of pairs may have been edited, or another window have run.
        Sweep sweep = store.empty() ? *begun : resumed(*begun, store, job);
        publish(sweep);
        return [workspace, notices = runSweep(sweep, job, [&](std::size_t) { publish(sweep); })] {
            for (const std::string& notice : notices) {
                Q_EMIT workspace->announced(qs(notice));
            }
        };
    });
    running_ = true;
    show(sweep_);
}

} // namespace juxta::ui
