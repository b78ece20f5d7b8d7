#pragma once

#include "core/base/job.h"

#include <QObject>
#include <thread>

namespace juxta::ui {

/// Runs one job at a time on a worker thread. Signals arrive on the runner's own thread.
class JobRunner : public QObject {
    Q_OBJECT

public:
    /// Runs on the worker, and returns what to do with its result back on the runner's thread.
    using Work = std::function<std::function<void()>(const Job&)>;

    /// A job that is still running is cancelled, and this one follows it.
    void start(Work work);
    void cancel();
    [[nodiscard]] bool busy() const { return worker_.joinable(); }
    [[nodiscard]] bool stopping() const { return worker_.get_stop_token().stop_requested(); }

Q_SIGNALS:
    void busyChanged(bool busy);
    void progressed(const QString& stage, double fraction);
    void epochFinished(const juxta::TrainingHistory& history);
    void failed(const QString& message);

private:
    std::function<void()> attempt(const Work& work, const std::stop_token& stop);
    void finish(const std::function<void()>& deliver);

    Work next_;
    std::jthread worker_; // Last, so that it is stopped and joined first
};

} // namespace juxta::ui
