#pragma once

#include "core/base/job.h"

#include <QObject>
#include <condition_variable>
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

    /// The job waits at its next report of progress, until it is resumed or cancelled.
    void setPaused(bool paused);
    [[nodiscard]] bool paused() const { return paused_; }

Q_SIGNALS:
    void busyChanged(bool busy);
    void pausedChanged(bool paused);
    /// The paused job has come to rest.
    void halted();
    void progressed(const QString& stage, double fraction);
    void epochFinished(const juxta::TrainingHistory& history);
    void failed(const QString& message);

private:
    std::function<void()> attempt(const Work& work, const std::stop_token& stop);
    void finish(const std::function<void()>& deliver);
    /// On the worker.
    void waitWhilePaused(const std::stop_token& stop);

    Work next_;
    bool paused_ = false; ///< Written under the mutex, by the runner's thread alone
    std::mutex pauseMutex_;
    std::condition_variable_any resumed_;
    std::jthread worker_; // Last, so that it is stopped and joined first
};

} // namespace juxta::ui
