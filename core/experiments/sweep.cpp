#include "core/experiments/sweep.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/experiments/fit_store.h"
#include "core/interactions/cost.h"
#include "core/interactions/interact.h"
#include "core/learn/device.h"

#include <atomic>
#include <condition_variable>
#include <format>
#include <mutex>
#include <thread>
#include <utility>

namespace juxta {
namespace {

std::vector<std::size_t> missingPoints(const Sweep& sweep) {
    std::vector<std::size_t> missing;
    for (std::size_t point = 0; point < sweep.fits.size(); ++point) {
        if (!sweep.fits[point]) {
            missing.push_back(point);
        }
    }
    return missing;
}

Cost costAt(const Sweep& sweep, const Condition& condition) {
    return estimateCost(*sweep.dataset, sweep.graph->options, sweep.plan.optionsAt(condition));
}

/// Fits that run side by side have one thread each, and a lone one has them all.
std::size_t fitsAtOnce(const Sweep& sweep, std::size_t missing) {
    const double room = 0.5 * installedMemory();
    const double bytes = costAt(sweep, {.share = sweep.plan.shares.front()}).bytes;
    const auto threads = static_cast<std::size_t>(threadCount());
    const std::size_t possible =
        std::min({threads, missing, static_cast<std::size_t>(room / std::max(bytes, 1.0))});
    const bool onCpu = describeDevice(sweep.run).starts_with("CPU");
    return onCpu && 2 * possible > threads ? possible : 1;
}

PreparedCells prepareFor(const Sweep& sweep, const std::vector<std::size_t>& points,
                         const Job& job) {
    InteractionOptions options = sweep.plan.optionsAt(sweep.plan.points.front().condition);
    options.model.blocks.geneGraph = std::ranges::any_of(points, [&](std::size_t point) {
        return sweep.plan.variants[sweep.plan.points[point].condition.variant].blocks.geneGraph;
    });
    return prepareCells(*sweep.dataset, options, sweep.run, job, sweep.genes);
}

Fit fitAt(const Sweep& sweep, const SweepPoint& point, const PreparedCells& prepared,
          const Job& job) {
    const Stopwatch stopwatch;
    RunOptions run = sweep.run;
    run.seed += point.repeat;
    Fit fit;
    try {
        const SplitScores scores = testOnSplit(*sweep.dataset, *sweep.graph, prepared,
                                               sweep.plan.optionsAt(point.condition), run, job);
        fit = {.model = scores.model, .baselines = scores.baselines};
        for (const TrainingHistory::Curve& curve : scores.history.scores) {
            if (curve.key == "test_ap") {
                fit.curve = curve.values;
            }
        }
    } catch (const InputError& problem) {
        fit.failure = problem.what();
    }
    fit.seconds = stopwatch.seconds();
    return fit;
}

/// Makes fits on other threads, which leaves the caller free to report.
class Fitters {
public:
    struct News {
        std::vector<std::pair<std::size_t, std::shared_ptr<const Fit>>> fits;
        bool ended = false;
        std::exception_ptr failure;
    };

    Fitters(const Sweep& sweep, const PreparedCells& prepared, std::vector<std::size_t> points)
        : points_(std::move(points)),
          thread_([this, &sweep, &prepared](const std::stop_token& stop) {
              const auto passGate = [this](std::string_view, double) {
                  const std::scoped_lock lock(gate_);
              };
              work(sweep, prepared, {.stop = stop, .onProgress = passGate});
          }) {}

    void stop() { thread_.request_stop(); }

    /// While this is held, each fit waits at its next step.
    [[nodiscard]] std::unique_lock<std::mutex> halt() { return std::unique_lock(gate_); }

    News awaitNews() {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, std::chrono::milliseconds(200),
                          [this] { return news_.ended || !news_.fits.empty(); });
        return {
            .fits = std::exchange(news_.fits, {}), .ended = news_.ended, .failure = news_.failure};
    }

private:
    void work(const Sweep& sweep, const PreparedCells& prepared, const Job& job) {
        const auto tell = [this](const auto& change) {
            const std::scoped_lock lock(mutex_);
            change(news_);
            changed_.notify_one();
        };
        const auto fitInTurn = [&](std::size_t /*worker*/) {
            try {
                for (std::size_t turn = next_++; turn < points_.size(); turn = next_++) {
                    job.throwIfCancelled();
                    const SweepPoint& point = sweep.plan.points[points_[turn]];
                    const auto fit = std::make_shared<Fit>(fitAt(sweep, point, prepared, job));
                    storeFit(sweep, point, *fit);
                    tell([&](News& news) { news.fits.emplace_back(points_[turn], fit); });
                }
            } catch (...) {
                next_ = points_.size(); // The others end with the fit in hand
                throw;
            }
        };
        try {
            parallelFor(fitsAtOnce(sweep, points_.size()), 1, job, fitInTurn);
        } catch (...) {
            tell([](News& news) { news.failure = std::current_exception(); });
        }
        tell([](News& news) { news.ended = true; });
    }

    std::vector<std::size_t> points_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex gate_;
    std::mutex mutex_;
    std::condition_variable changed_;
    News news_;
    std::jthread thread_; // Last, so that it is stopped and joined first
};

/// From the sizes alone, for one fit after the other.
double estimateFor(const Sweep& sweep, const std::vector<std::size_t>& points) {
    double seconds = 0;
    for (const std::size_t point : points) {
        seconds += costAt(sweep, sweep.plan.points[point].condition).seconds;
    }
    return seconds;
}

void makeMissingFits(Sweep& sweep, const Job& job, const std::function<void(std::size_t)>& onFit) {
    const std::vector<std::size_t> missing = missingPoints(sweep);
    if (missing.empty()) {
        return;
    }
    const PreparedCells prepared = prepareFor(sweep, missing, job);
    sweep.genes = prepared.genes ? prepared.genes : sweep.genes;
    const double planned = estimateFor(sweep, missing);
    const std::size_t atOnce = fitsAtOnce(sweep, missing.size());
    const std::size_t before = sweep.finished();
    double spent = 0;
    double done = 0;
    double left = estimateSeconds(sweep);

    Fitters fitters(sweep, prepared, missing);
    const std::stop_callback passOn(job.stop, [&] { fitters.stop(); });
    // The fitters tell of a cancellation, after the fits that they have finished.
    const Job reporter{.onProgress = job.onProgress};
    for (Fitters::News news; !news.ended;) {
        {
            const auto halted = fitters.halt(); // A job is paused by holding up its report
            reporter.report(std::format("{} of {} done, about {} left", sweep.finished(),
                                        counted(sweep.fits.size(), "fit"), roughDuration(left)),
                            sweep.finished(), sweep.fits.size());
        }
        const Stopwatch waiting;
        news = fitters.awaitNews();
        spent += waiting.seconds();
        for (const auto& [point, fit] : news.fits) {
            sweep.fits[point] = fit;
            done += estimateFor(sweep, {point});
            if (sweep.finished() >= before + atOnce) {
                left = (planned - done) * spent / done;
            }
            if (onFit) {
                onFit(point);
            }
        }
        if (news.ended && news.failure) {
            std::rethrow_exception(news.failure);
        }
    }
}

} // namespace

double estimateSeconds(const Sweep& sweep) {
    const std::vector<std::size_t> missing = missingPoints(sweep);
    std::vector<double> paces;
    for (std::size_t point = 0; point < sweep.fits.size(); ++point) {
        if (const auto& fit = sweep.fits[point]; fit && fit->failure.empty()) {
            paces.push_back(fit->seconds / estimateFor(sweep, {point}));
        }
    }
    return estimateFor(sweep, missing) *
           (paces.empty() ? 1 : median(paces) / fitsAtOnce(sweep, missing.size()));
}

std::string roughDuration(double seconds) {
    if (seconds < 85) {
        return std::format("{:.0f} s", 10 * std::max(1.0, std::round(seconds / 10)));
    }
    return seconds < 5400 ? std::format("{:.0f} min", std::max(2.0, seconds / 60))
                          : std::format("{:.1f} h", seconds / 3600);
}

std::vector<std::string> runSweep(Sweep& sweep, const Job& job,
                                  const std::function<void(std::size_t)>& onFit) {
    return runOnDevice(RunOptions(sweep.run), [&](const RunOptions& placed) {
        sweep.run = placed;
        makeMissingFits(sweep, job, onFit);
    });
}

} // namespace juxta
