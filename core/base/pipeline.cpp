#include "core/base/pipeline.h"

#include "core/base/parallel.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <omp.h>

namespace juxta::pipeline {
namespace {

class Runner {
public:
    explicit Runner(const std::function<Part()>& next) : next_(&next) {}

    /// The leader is the thread that runs the steps.
    void work(bool leads) {
        Lock lock(mutex_);
        while (!failure_ && (!exhausted_ || (leads && !queues_.empty()))) {
            if (leads && runStep(lock)) {
                continue;
            }
            if (exhausted_ || taking_ || queues_.size() >= mostParts_) {
                changed_.wait(lock);
            } else {
                runPart(lock, leads);
            }
        }
    }

    [[nodiscard]] std::exception_ptr failure() const { return failure_; }

private:
    using Lock = std::unique_lock<std::mutex>;

    /// The steps of one part.
    struct Queue {
        std::deque<Step> steps;
        bool complete = false;
    };

    /// Returns false if the next step is not there yet.
    bool runStep(Lock& lock) {
        if (failure_ || queues_.empty()) {
            return false;
        }
        Queue& first = queues_.front();
        if (first.steps.empty()) {
            const bool complete = first.complete;
            if (complete) {
                queues_.pop_front();
                changed_.notify_all();
            }
            return complete;
        }
        Step step = std::move(first.steps.front());
        first.steps.pop_front();
        lock.unlock();
        try {
            step();
            step = nullptr;
            lock.lock();
        } catch (...) {
            lock.lock();
            failure_ = std::current_exception();
            changed_.notify_all();
        }
        return true;
    }

    void runPart(Lock& lock, bool leads) {
        Queue& queue = queues_.emplace_back();
        taking_ = true;
        lock.unlock();
        const Part part = take();
        Step last;
        try {
            if (part) {
                part([&](Step step) { add(queue, std::move(step), leads); });
            }
        } catch (...) {
            last = [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
        }
        lock.lock();
        if (last) {
            queue.steps.push_back(std::move(last));
        }
        queue.complete = true;
        changed_.notify_all();
    }

    Part take() {
        Part part;
        bool more = false;
        try {
            part = (*next_)();
            more = part != nullptr;
        } catch (...) {
            part = [thrown = std::current_exception()](const auto&) {
                std::rethrow_exception(thrown);
            };
        }
        const Lock lock(mutex_);
        taking_ = false;
        exhausted_ = !more;
        changed_.notify_all();
        return part;
    }

    void add(Queue& queue, Step step, bool leads) {
        Lock lock(mutex_);
        queue.steps.push_back(std::move(step));
        changed_.notify_all();
        while (leads && runStep(lock)) {
        }
        if (failure_) {
            throw Cancelled(); // Only ends this part, since no further step is run
        }
    }

    const std::function<Part()>* next_;
    std::size_t mostParts_ = threadCount() + 2;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Queue> queues_;
    bool taking_ = false;
    bool exhausted_ = false;
    std::exception_ptr failure_;
};

} // namespace

void run(const std::function<Part()>& next) {
    Runner runner(next);
#pragma omp parallel num_threads(threadCount())
    runner.work(omp_get_thread_num() == 0);
    if (runner.failure()) {
        std::rethrow_exception(runner.failure());
    }
}

} // namespace juxta::pipeline
