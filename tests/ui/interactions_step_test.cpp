#include "core/io/table.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/edge_model.h"
#include "ui/plots/training_plot.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSignalSpy>

namespace juxta::test {
namespace {

/// Clicks Pause at the first epoch, and returns once the job rests.
void trainAndPause(WindowDriver& app, int epochs) {
    app.workspace().interactionOptions.model.epochs = epochs;
    QObject::connect(
        &app.workspace().jobs(), &ui::JobRunner::epochFinished, &app.window(),
        [&app] { QTest::mouseClick(&app.find<QPushButton>("pause"), Qt::LeftButton); },
        Qt::SingleShotConnection);
    WindowDriver::click(app.find<QPushButton>("train"));
    WindowDriver::waitUntil([&] { return app.find<QLabel>("halt").text() == "Paused"; },
                            "the pause");
}

std::vector<float> scoresOf(const InteractionResult& result) {
    std::vector<float> scores(result.pairs.size());
    std::ranges::transform(result.pairs, scores.begin(), &ScoredPair::score);
    return scores;
}

QString legendText(WindowDriver& app, const Scratch& scratch, const std::string& name) {
    app.exportTo("export-view", scratch / (name + ".svg"));
    return readFile(scratch / (name + ".svg")).c_str();
}

} // namespace

class InteractionsStepTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        writeXeniumFolder(folder / "tissue", simulated(200), {}, quietJob);
        writeXeniumFolder(folder / "other", simulated(150, 8), {}, quietJob);
    }

    void aPauseChangesNoResult() const {
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        trainAndPause(app, 60);
        const QSignalSpy epochs(&app.workspace().jobs(), &ui::JobRunner::epochFinished);
        QTest::qWait(300);
        QVERIFY(epochs.isEmpty() && app.busy());
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Paused");
        app.photograph("paused");
        WindowDriver::click(app.button("Resume"));
        app.settle();
        QVERIFY(!epochs.isEmpty());
        const std::vector<float> afterPause = scoresOf(*app.state().interactions);
        app.run("train");
        QCOMPARE(scoresOf(*app.state().interactions), afterPause);
    }

    void aPausedJobCanBeCancelledReplacedOrClosed() const {
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        trainAndPause(app, 5000);
        app.run("cancel");
        QVERIFY(!app.state().interactions && !app.find<QLabel>("error").isVisible());

        trainAndPause(app, 5000);
        app.workspace().open(folder / "other");
        QVERIFY(app.asksToDiscard());
        WindowDriver::click(app.button("Discard"));
        app.settle();
        QCOMPARE(app.state().dataset->cells.size(), 150U);

        app.run("interactions");
        trainAndPause(app, 5000);
        QVERIFY(!app.window().close() && app.asksToDiscard());
        WindowDriver::click(app.button("Discard"));
        WindowDriver::waitUntil([&] { return !app.busy(); }, "the job to stop");
        QVERIFY(!app.window().isVisible());
    }

    void domainsColourTheTissueAndFollowTheirNumber() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        const ui::TissueState& state = app.state();
        const auto& colourBy = app.find<QComboBox>("colour-by");
        const QModelIndex entry = colourBy.model()->index(colourBy.findText("Domain"), 0);
        QVERIFY(!entry.flags().testFlag(Qt::ItemIsEnabled));
        app.workspace().interactionOptions.model.epochs = 10;
        app.run("train");
        QVERIFY(entry.flags().testFlag(Qt::ItemIsEnabled));
        const auto result = state.interactions;

        app.find<QSpinBox>("domains").setValue(4);
        app.settle();
        QCOMPARE(state.interactions, result);
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Done");
        QCOMPARE(colourBy.currentText(), "Domain");
        QCOMPARE(state.domains->names.size(), 4U);
        const auto& positions = state.dataset->cells.positions;
        const auto cell = app.workspace().cellNear(state.bounds.centre(), 100).value_or(0);
        QCOMPARE(app.colourAt(positions[cell]), ui::categoryColour(state.domains->codes[cell]));
        app.photograph("domains");
        VERIFY_CONTAINS(legendText(app, scratch, "domains"), ">Domain 4<");
        app.clickTissue(positions[cell]);
        VERIFY_CONTAINS(app.find<QLabel>("inspector-subtitle").text(),
                        ui::qs((*state.domains)[cell]));
        app.exportTo("export-domains", scratch / "domains.csv");
        const Table table(scratch / "domains.csv", quietJob);
        QCOMPARE(table.labels(table.require({"domain"}, "")).texts(), state.domains->texts());

        app.openAt(folder / "other", "interactions");
        WindowDriver::click(app.button("Discard"));
        app.settle();
        QVERIFY(!state.domains && !app.find<QAction>("export-domains").isEnabled());
    }

    void geneNetworksAreKeptUntilTheirSettingsChange() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        InteractionOptions& options = app.workspace().interactionOptions;
        options.model.epochs = 1;
        const auto train = [&] {
            app.run("train");
            return app.state().interactions->genes;
        };
        const auto first = train();
        options.model.blocks.geneGraph = false;
        QVERIFY(!train());
        options.model.blocks.geneGraph = true;
        app.workspace().graphOptions.kp = 3;
        QCOMPARE(train(), first);

        options.genesPerCell = 10;
        QCOMPARE(train()->chosen.names.size(), 10U);
        const auto& names = first->chosen.names;
        const std::string onePair = std::format("ligand,receptor\n{},{}\n", names[0], names[1]);
        options.pairsFile = scratch.write("pairs.csv", onePair);
        QCOMPARE(train()->chosen.pairs.size(), 1U);
        std::ignore =
            scratch.write("pairs.csv", onePair + std::format("{},{}\n", names[2], names[3]));
        const auto last = train();
        QCOMPARE(last->chosen.pairs.size(), 2U);
        app.workspace().runOptions.seed = 2;
        QVERIFY(train() != last);
    }

    void foldsAndASingleSplitEachReadRight() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        VERIFY_CONTAINS(app.find<QLabel>("interaction-cost").text(), "GiB of memory");
        auto& share = app.find<QDoubleSpinBox>("test-share");
        QCOMPARE(share.text(), "In folds");
        app.photograph("before-interactions");
        app.run("train");
        const auto& scores = app.find<QTreeWidget>("scores");
        QCOMPARE(scores.findItems("Range of 5 folds", Qt::MatchContains).size(), 1);
        QVERIFY(!legendText(app, scratch, "folds").contains("training pairs"));
        app.showTab("Scores");
        app.photograph("scores-of-folds");

        app.showTab("Edges");
        auto& table = app.find<QTableView>("edges");
        const auto& model = *qobject_cast<ui::EdgeModel*>(table.model());
        QVERIFY(!table.isColumnHidden(ui::columnOf(ui::EdgeField::Spread)) &&
                table.isColumnHidden(ui::columnOf(ui::EdgeField::Split)));
        table.sortByColumn(ui::columnOf(ui::EdgeField::Spread), Qt::DescendingOrder);
        QCOMPARE_GT(model.pairAt(0).spread, 0);
        for (int row = 1; row < model.rowCount(); ++row) {
            QCOMPARE_GE(model.pairAt(row - 1).spread, model.pairAt(row).spread);
        }
        app.workspace().select({.cell = 5});
        const auto& neighbours = app.find<QTreeWidget>("inspector-neighbours");
        VERIFY_CONTAINS(neighbours.topLevelItem(0)->text(3), "±");
        app.photograph("edges-of-folds");

        const auto folded = app.state().interactions;
        VERIFY_CONTAINS(app.find<QLabel>("threshold-reason").text(),
                        ui::qs(folded->thresholdReason));
        WindowDriver::nudge(app.find<QSlider>("threshold"));
        QVERIFY(app.state().threshold != folded->threshold);
        app.run("reset-threshold");
        QCOMPARE(app.state().threshold, folded->threshold);

        share.setValue(0.3);
        app.run("train");
        QVERIFY(scores.findItems("folds", Qt::MatchContains).isEmpty());
        VERIFY_CONTAINS(legendText(app, scratch, "split"), "Includes training pairs");
        app.showTab("Edges");
        QVERIFY(table.isColumnHidden(ui::columnOf(ui::EdgeField::Spread)) &&
                !table.isColumnHidden(ui::columnOf(ui::EdgeField::Split)));
        app.workspace().select({.cell = 5});
        QVERIFY(!neighbours.topLevelItem(0)->text(3).contains("±"));
    }

    void aSavedModelIsAppliedToAnotherSample() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        app.workspace().interactionOptions.folds = 2;
        app.run("train");
        app.workspace().interactionOptions.folds = 3; // The model brings its own
        QVERIFY(!app.workspace().unsavedResults().isEmpty());
        app.run("save-tenet");
        app.answerDialog(scratch / "first");
        app.settle();
        QVERIFY(app.workspace().unsavedResults().isEmpty());

        app.openAt(folder / "other", "interactions");
        app.run("apply-tenet");
        app.answerDialog(scratch / "first.tenet");
        app.settle();
        QCOMPARE(app.state().interactions->embeddings.rows, 150U);
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Done");
        QVERIFY(app.find<QTreeWidget>("scores").isVisible());
        QCOMPARE(app.find<QPushButton>("train").text(), "Apply the saved model");
        app.showTab("Training");
        QVERIFY(app.find<QLabel>("model-applied").isVisible() &&
                !app.find<ui::TrainingPlot>({}).isVisible());
        app.workspace().select({.cell = 5});
        app.showTab("Refined");
        app.photograph("model-applied");

        app.run("forget-tenet");
        app.run("train");
        QCOMPARE(app.waitForEpochs(1), 5);
    }

    void aDivergenceLosesNothing() const {
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        app.run("train");
        const auto before = app.state().interactions;
        app.workspace().interactionOptions.model.learningRate = 1e30;
        app.run("train");
        VERIFY_CONTAINS(app.find<QLabel>("error").text(), "diverged");
        QCOMPARE(app.state().interactions, before);
        QVERIFY(app.state().domains && app.find<QAction>("export-edges").isEnabled());
        app.photograph("diverged");
    }
};

JUXTA_SUITE(InteractionsStepTest)

} // namespace juxta::test

#include "interactions_step_test.moc"
