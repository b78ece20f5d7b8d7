#include "ui/state/job_runner.h"

#include "core/base/stopwatch.h"
#include "ui/state/qt_text.h"

#include <mutex>
#include <utility>

namespace juxta::ui {

void JobRunner::start(Work work) {
    if (busy()) {
        cancel();
        next_ = std::move(work);
        return;
    }
    worker_ = std::jthread([this, work = std::move(work)](const std::stop_token& stop) mutable {
        // What the work holds may take long to free, and finish() would wait for that.
        auto deliver = attempt(std::exchange(work, nullptr), stop);
        QMetaObject::invokeMethod(
            this, [this, deliver = std::move(deliver)] { finish(deliver); }, Qt::QueuedConnection);
    });
    Q_EMIT busyChanged(true);
}

void JobRunner::cancel() {
    next_ = nullptr;
    worker_.request_stop();
    setPaused(false);
}

void JobRunner::setPaused(bool paused) {
    if (paused == paused_ || (paused && (!busy() || stopping()))) {
        return;
    }
    {
        const std::scoped_lock lock(pauseMutex_);
        paused_ = paused;
    }
    resumed_.notify_all();
    Q_EMIT pausedChanged(paused);
}

void JobRunner::waitWhilePaused(const std::stop_token& stop) {
    std::unique_lock lock(pauseMutex_);
    if (!paused_) {
        return;
    }
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (paused_) {
                Q_EMIT halted();
            }
        },
        Qt::QueuedConnection);
    resumed_.wait(lock, stop, [this] { return !paused_; });
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

std::function<void()> JobRunner::attempt(const Work& work, const std::stop_token& stop) {
    const auto post = [this](auto call) {
        QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
    };
    const auto fail = [this](const QString& message) {
        return [this, message] { Q_EMIT failed(message); };
    };
    Stopwatch sinceReport;
    std::string lastStage;
    const auto onProgress = [&](std::string_view stage, double fraction) {
        constexpr double secondsBetweenReports = 0.05;
        if (stage != lastStage || sinceReport.seconds() > secondsBetweenReports) {
            lastStage = stage;
            sinceReport = {};
            post([this, text = qs(stage), fraction] { Q_EMIT progressed(text, fraction); });
        }
        waitWhilePaused(stop);
    };
    const auto onEpoch = [&](const TrainingHistory& history) {
        post([this, history] { Q_EMIT epochFinished(history); });
    };
    try {
        return work({.stop = stop, .onProgress = onProgress, .onEpoch = onEpoch});
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const InputError& problem) {
        return fail(qs(problem.what()));
    } catch (const std::bad_alloc&) {
        return fail(tr("There is not enough memory for this. Close other programs, or use a part "
                       "of the data."));
    } catch (const std::exception& failure) {
        return fail(tr("Juxta failed: %1").arg(qs(failure.what()).section('\n', 0, 0)));
    }
}

void JobRunner::finish(const std::function<void()>& deliver) {
    const bool cancelled = stopping();
    worker_.join();
    setPaused(false);
    if (next_) {
        start(std::exchange(next_, nullptr));
    } else if (deliver && !cancelled) {
        deliver();
    }
    if (!busy()) {
        Q_EMIT busyChanged(false);
    }
}

} // namespace juxta::ui
