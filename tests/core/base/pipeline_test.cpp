#include "core/base/parallel.h"
#include "core/base/pipeline.h"
#include "tests/support/suite.h"

#include <atomic>
#include <numeric>
#include <thread>

namespace juxta::test {
namespace {

/// Part i runs `work(i)` and then has the steps `use(2 i)` and `use(2 i + 1)`.
void runParts(int count, const std::function<void(int)>& work,
              const std::function<void(int)>& use) {
    int taken = 0;
    pipeline::run([&]() -> pipeline::Part {
        if (taken == count) {
            return {};
        }
        return [&, part = taken++](const auto& then) {
            work(part);
            then([&use, part] { use(2 * part); });
            then([&use, part] { use(2 * part + 1); });
        };
    });
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<int>("threads");
        QTest::newRow("1") << 1;
        QTest::newRow("5") << 5;
    }

    void init() {
        QFETCH_GLOBAL(const int, threads);
        setThreadCount(threads);
    }

    void cleanup() { setThreadCount(0); }

    void stepsRunInOrderOnTheCallingThreadAndCloseBehind() {
        std::vector<int> used;
        std::atomic<int> usedParts = 0;
        std::atomic<bool> ranAhead = false;
        bool elsewhere = false;
        const auto caller = std::this_thread::get_id();
        runParts(
            500,
            [&](int part) {
                if (part > usedParts + 2 * threadCount() + 2) {
                    ranAhead = true;
                }
                std::this_thread::sleep_for(std::chrono::microseconds(part % 50 == 0 ? 2000 : 0));
            },
            [&](int step) {
                used.push_back(step);
                usedParts = step / 2;
                elsewhere = elsewhere || std::this_thread::get_id() != caller;
            });
        std::vector<int> expected(1000);
        std::iota(expected.begin(), expected.end(), 0);
        QCOMPARE(used, expected);
        QVERIFY(!elsewhere);
        QVERIFY(!ranAhead);
    }

    void throwsTheFirstFailureAfterTheStepsBeforeIt() {
        int last = -1;
        const auto failFrom20 = [](int part) {
            std::this_thread::sleep_for(std::chrono::milliseconds(part == 20 ? 5 : 0));
            if (part >= 20) {
                throw InputError("part " + std::to_string(part));
            }
        };
        QCOMPARE(refusal([&] { runParts(100, failFrom20, [&](int step) { last = step; }); }),
                 "part 20");
        QCOMPARE(last, 39);
    }

    void aFailingStepOrSourceEndsIt() {
        std::atomic<int> begun = 0;
        QCOMPARE(refusal([&] {
                     runParts(
                         1000, [&](int) { ++begun; },
                         [](int step) { throw InputError("step " + std::to_string(step)); });
                 }),
                 "step 0");
        QCOMPARE_LT(begun.load(), 20);
        QCOMPARE(
            refusal([&] { pipeline::run([]() -> pipeline::Part { throw InputError("source"); }); }),
            "source");
    }
};

JUXTA_SUITE(PipelineTest)

} // namespace juxta::test

#include "pipeline_test.moc"
