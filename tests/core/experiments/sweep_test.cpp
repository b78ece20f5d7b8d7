#include "core/base/parallel.h"
#include "core/experiments/figures.h"
#include "core/experiments/folder.h"
#include "core/experiments/summary.h"
#include "core/interactions/interact.h"
#include "core/io/table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QScopeGuard>
#include <set>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

InteractionOptions quick(int epochs = 3) {
    return {.genesPerCell = 8, .model = {.epochs = epochs}};
}

Sweep sweepOf(const SweepOptions& options, const fs::path& store = {},
              const InteractionOptions& model = quick(), const Dataset& dataset = simulated(120),
              const GraphOptions& graph = benchmarkGraph(), const RunOptions& run = {}) {
    return resumed(
        {.plan = planSweep(options, model),
         .dataset = std::make_shared<Dataset>(dataset),
         .graph = std::make_shared<CellGraph>(buildCellGraph(dataset.cells, graph, run, quietJob)),
         .run = run},
        store, quietJob);
}

std::size_t newFitsOf(Sweep& sweep) {
    std::size_t count = 0;
    runSweep(sweep, quietJob, [&](std::size_t) { ++count; });
    return count;
}

std::vector<double> scoresOf(const Sweep& sweep) {
    std::vector<double> scores;
    for (const auto& fit : sweep.fits) {
        scores.insert(scores.end(), {fit->model.testAp, fit->model.nearAp, fit->curve.back(),
                                     fit->baselines.back().testAp});
    }
    return scores;
}

/// AP falls by a fifth of the false edges and a tenth of the missing ones, and rises with repeats.
void invent(Sweep& sweep, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        const auto& [at, repeat] = sweep.plan.points[index];
        const double ap = 0.9 - at.falseEdges / 5 - at.missingEdges / 10 + 0.01 * repeat;
        sweep.fits[index] = std::make_shared<Fit>(
            Fit{.model = {.testAp = ap, .nearAp = 0.55},
                .baselines = {{.key = "distance", .label = "Distance", .testAp = 1}},
                .curve = {0.4, 0.6, ap}});
    }
}

QString figureOf(const Sweep& sweep) {
    return QString::fromStdString(toSvg(sweepFigure(sweep, true, lightTheme)));
}

} // namespace

class SweepTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDefaultPlansAreThePapers() {
        QCOMPARE(benchmarkGraph(), paperGraph());
        QCOMPARE(planSweep({}, {}).points.size(), 5U * 2 * 3);
        const SweepPlan noise = planSweep({.experiment = Experiment::Noise}, {});
        std::set<Condition> first;
        for (const SweepPoint& point : std::span(noise.points).first(180)) {
            first.insert(point.condition);
        }
        QCOMPARE(first.size(), 5U * 6 * 6);
        QCOMPARE(noise.points.size(), 3 * first.size());
        QCOMPARE(noise.optionsAt(noise.points[5].condition).missingEdges, 0.5);
    }

    void listsAreSortedOrRefused() {
        QCOMPARE(planSweep({.shares = "0.7, 0.2 0.7,"}, {}).shares, (std::vector{0.2, 0.7}));
        for (const char* list : {"", "70", "0", "0.1;0.3", "nan", "half"}) {
            VERIFY_REFUSED(planSweep({.shares = list}, {}), "from 0.01 to 0.95");
        }
        VERIFY_REFUSED(planSweep({.experiment = Experiment::Noise, .noiseLevels = "-1"}, {}),
                       "noise levels");
    }

    void theAblationSwitchesOffEachPartAndThenAll() {
        const auto offIn = [](Variant variant) {
            return std::ranges::count(settingsOf(variant.blocks), "off", &Setting::text);
        };
        const auto variants = planSweep({.experiment = Experiment::Ablation}, {}).variants;
        constexpr auto parts = static_cast<std::ptrdiff_t>(sizeof(TenetBlocks));
        QCOMPARE(std::ssize(variants), parts + 3);
        for (std::ptrdiff_t part = 1; part <= parts; ++part) {
            QCOMPARE(offIn(variants[part]), 1);
        }
        QCOMPARE(variants[parts + 1].key, "no_paper_blocks");
        QCOMPARE(offIn(variants[parts + 1]), 6);
        QCOMPARE(offIn(variants.back()), parts);
        QCOMPARE(variants.back().label, "Plain GCN");
        const InteractionOptions plain{.model = {.blocks = variants.back().blocks}};
        QCOMPARE(planSweep({}, plain).variants.front().label, "Plain GCN");
    }

    void aPointScoresAsASingleFitWithItsSeed() {
        Sweep sweep = sweepOf(
            {.experiment = Experiment::Noise, .shares = "0.4", .noiseLevels = "0.2", .repeats = 2});
        runSweep(sweep, quietJob);
        InteractionOptions options = quick();
        options.testShare = 0.4;
        options.falseEdges = options.missingEdges = 0.2;
        const SplitScores alone = testOnSplit(*sweep.dataset, *sweep.graph,
                                              prepareCells(*sweep.dataset, options, {}, quietJob),
                                              options, {.seed = 2}, quietJob);
        VERIFY_NEAR(sweep.fits[1]->model.testAp, alone.model.testAp, 1e-3);
        QCOMPARE(sweep.fits[1]->baselines.back().testAp, alone.baselines.back().testAp);
        QCOMPARE_NE(sweep.fits[0]->model.testAp, sweep.fits[1]->model.testAp);
    }

    void aCancelledSweepResumesToTheSameScoresOnAnyThreads() {
        const Scratch scratch;
        const SweepOptions options{.shares = "0.3,0.6", .repeats = 2};
        const auto restore = qScopeGuard([] { setThreadCount(0); });
        setThreadCount(1);
        Sweep whole = sweepOf(options);
        runSweep(whole, quietJob);

        setThreadCount(2);
        Sweep stopped = sweepOf({.shares = options.shares, .repeats = 100}, scratch / "fits");
        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(Cancelled, runSweep(stopped, {.stop = stop.get_token()},
                                                     [&](std::size_t) { stop.request_stop(); }));
        QCOMPARE(sweepOf({.shares = options.shares, .repeats = 100}, scratch / "fits").finished(),
                 stopped.finished());
        Sweep rest = sweepOf(options, scratch / "fits");
        const std::size_t kept = rest.finished();
        QCOMPARE_GT(kept, 0U);
        QCOMPARE(newFitsOf(rest), 8 - kept);
        // LibTorch rounds its sums differently on more threads.
        QVERIFY(std::ranges::equal(scoresOf(rest), scoresOf(whole),
                                   [](double a, double b) { return std::abs(a - b) < 1e-3; }));
        QCOMPARE(scoresOf(sweepOf(options, scratch / "fits")), scoresOf(rest));
    }

    void storedFitsServeOtherPlansButNotOtherInputs() {
        const Scratch scratch;
        const fs::path store = scratch / "fits";
        const SweepOptions options{.shares = "0.5", .repeats = 1};
        InteractionOptions model = quick();
        model.pairsFile = scratch.write("pairs.csv", "ligand,receptor\nCXCL12,CXCR4\n");
        Sweep sweep = sweepOf(options, store, model);
        QCOMPARE(newFitsOf(sweep), 2U);
        QCOMPARE(sweepOf({}, store, model).finished(), 2U);
        QCOMPARE(sweepOf({.experiment = Experiment::Noise}, store, model).finished(), 1U);
        QCOMPARE(sweepOf({.experiment = Experiment::Ablation}, store, model).finished(), 2U);

        Dataset edited = simulated(120);
        edited.expression.cells.values[7].value += 1;
        InteractionOptions longer = model;
        longer.model.epochs += 1;
        QCOMPARE(sweepOf(options, store, longer).finished(), 0U);
        QCOMPARE(sweepOf(options, store, model, edited).finished(), 0U);
        QCOMPARE(sweepOf(options, store, model, simulated(120), {}).finished(), 0U);
        QCOMPARE(
            sweepOf(options, store, model, simulated(120), paperGraph(), {.seed = 2}).finished(),
            0U);

        const fs::path file = fs::directory_iterator(sweep.folder)->path();
        fs::resize_file(file, fs::file_size(file) - 9);
        QCOMPARE(sweepOf(options, store, model).finished(), 1U);
        std::ignore = scratch.write("pairs.csv", "ligand,receptor\nCCL19,CCR7\n");
        QCOMPARE(sweepOf(options, store, model).finished(), 0U);
    }

    void geneNetworksAreInferredOnceForTheSameInputs() {
        Sweep sweep = sweepOf({.shares = "0.5", .repeats = 1});
        runSweep(sweep, quietJob);
        const auto genes = sweep.genes;
        sweep.plan = planSweep({.shares = "0.6", .repeats = 1}, quick());
        sweep = resumed(sweep, {}, quietJob);
        runSweep(sweep, quietJob);
        QVERIFY(genes && sweep.genes == genes);
        sweep.plan.model.genesPerCell += 1;
        QVERIFY(!resumed(sweep, {}, quietJob).genes);
    }

    void aPointThatCannotRunIsRecordedAndTheRestGoOn() {
        const Scratch scratch;
        Sweep sweep = sweepOf({.shares = "0.01,0.5", .repeats = 1});
        runSweep(sweep, quietJob);
        VERIFY_CONTAINS(describeFailures(sweep).c_str(), "2 fits could not run");
        QCOMPARE_GT(sweep.fits[1]->model.testAp, 0);
        exportSweep(scratch / "out", sweep, true);
        VERIFY_CONTAINS(readFile(scratch / "out/shares_runs.csv").c_str(), "are needed");
        VERIFY_CONTAINS(readFile(scratch / "out/shares_figure.svg").c_str(), "could not run");
    }

    void theTableOfNoiseWaitsForTheWholeGrid() {
        const Scratch scratch;
        Sweep sweep = sweepOf({.experiment = Experiment::Noise, .shares = "0.5"});
        invent(sweep, 35);
        VERIFY_NEAR(noiseTolerance(sweep, true).front().drop, 15, 1e-9);
        QVERIFY(std::isnan(noiseTolerance(sweep, true).front().mean));
        VERIFY_CONTAINS(figureOf(sweep), "Unfinished: 35 of 108 fits");
        invent(sweep, 108);
        VERIFY_CONTAINS(figureOf(sweep), ">15.00 (83.50)<");
        exportSweep(scratch / "out", sweep, true);
        const Table summary(scratch / "out/noise_summary.csv", quietJob);
        QCOMPARE(summary.rowCount(), 2U * 36);
        VERIFY_NEAR(summary.numbers(7).front(), 0.91, 1e-9);
        VERIFY_NEAR(summary.numbers(8).front(), 0.90, 1e-9);
        VERIFY_NEAR(summary.numbers(9).front(), 0.92, 1e-9);
        VERIFY_NEAR(Table(scratch / "out/noise_tolerance.csv", quietJob).numbers(5).at(0), 83.5,
                    1e-9);
    }

    void figuresStayOnThePageAtEveryStageAndMarkPosition() {
        InteractionOptions model = quick();
        model.usePosition = true;
        const char* many = "0.05,0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,0.95";
        for (const auto experiment :
             {Experiment::Shares, Experiment::Noise, Experiment::Ablation}) {
            for (const char* list : {"0.5", many}) {
                Sweep sweep = sweepOf(
                    {.experiment = experiment, .shares = list, .noiseLevels = list}, {}, model);
                for (const std::size_t done : {0UL, 1UL, sweep.fits.size()}) {
                    invent(sweep, done);
                    const Chart chart = sweepFigure(sweep, true, darkTheme);
                    const auto inside = [&](Point at) {
                        return at.x >= 0 && at.x <= chart.width && at.y >= 0 &&
                               at.y <= chart.height;
                    };
                    const auto fits = [&](const auto& shape) {
                        if constexpr (requires { shape.at; }) {
                            return inside(shape.at);
                        } else {
                            return std::ranges::all_of(shape.points, inside);
                        }
                    };
                    QVERIFY(std::ranges::all_of(
                        chart.marks, [&](const auto& mark) { return std::visit(fits, mark); }));
                    VERIFY_CONTAINS(figureOf(sweep), "Held-out AP (uses position)");
                    QVERIFY(!figureOf(sweep).contains("ublished"));
                }
            }
        }
    }

    void aFolderKeepsResultsThatCannotBeMadeAgain() {
        const Scratch scratch;
        Sweep sweep = sweepOf({});
        QCOMPARE(claimFolder(scratch / "out", sweepOf({}, {}, quick(9))), "");
        invent(sweep, 4);
        exportSweep(scratch / "out", sweep, true);
        QCOMPARE(sweepOf({}, fitsIn(scratch / "out")).finished(), 4U);
        QCOMPARE(claimFolder(scratch / "out", sweepOf({.experiment = Experiment::Noise})), "");
        VERIFY_CONTAINS(claimFolder(scratch / "out", sweepOf({.repeats = 1})).c_str(),
                        "--repeats 3");
        VERIFY_REFUSED(claimFolder(scratch / "out", sweepOf({}, {}, quick(9))),
                       "--epochs was \"3\"");
        VERIFY_REFUSED(claimFolder(scratch / "out", sweepOf({}, {}, quick(), simulated(121))),
                       "other data");
        for (const char* text : {"", "[1]", R"({"digest": 3})", R"({"digest": {"a": []}})"}) {
            std::ignore = scratch.write("out/sweep.json", text);
            VERIFY_REFUSED(claimFolder(scratch / "out", sweep), "missing or damaged");
        }
    }
};

JUXTA_SUITE(SweepTest)

} // namespace juxta::test

#include "sweep_test.moc"
