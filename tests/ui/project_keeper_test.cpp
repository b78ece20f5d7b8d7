#include "ui/project_keeper.h"

#include "tests/support/project_fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/plots/training_plot.h"

#include <QMessageBox>
#include <QSpinBox>
#include <QStandardPaths>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

void settleSaves(WindowDriver& app) {
    WindowDriver::waitUntil([&] { return !app.window().keeper().busy(); }, "the saving");
}

void saveAs(WindowDriver& app, const fs::path& file) {
    app.find<QAction>("save-project-as").trigger();
    app.answerDialog(file);
    settleSaves(app);
}

std::vector<fs::path> copies() {
    std::vector<fs::path> found;
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                      "/unsaved");
    for (const QFileInfo& file : folder.entryInfoList({"*.juxta"})) {
        found.push_back(file.filesystemAbsoluteFilePath());
    }
    return found;
}

} // namespace

class ProjectKeeperTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void workComesBackInAnotherWindowAsItWas() {
        const Scratch scratch;
        writeXeniumFolder(scratch / "tissue", simulated(300), {}, quietJob);
        ui::TissueState before;
        ui::Viewport viewport;
        {
            WindowDriver app;
            app.openAt(scratch / "tissue", "segmentation");
            for (const char* button :
                 {"segment", "types", "cluster", "signalling", "find-signals", "neighbours"}) {
                app.run(button);
            }
            app.find<QSpinBox>("kp").setValue(3);
            app.run("interactions");
            app.run("train");
            WindowDriver::nudge(app.find<QSlider>("threshold"));
            app.find<QAction>("rotate").trigger();
            app.lookAt(app.state().dataset->cells.positions[150], 4);
            app.clickTissue(app.state().dataset->cells.positions[150]);
            app.settle();
            app.photograph("project-before");
            QVERIFY(app.window().windowTitle().contains("•"));
            saveAs(app, scratch / "study");
            QVERIFY(app.workspace().unsavedResults().isEmpty() && copies().empty());
            QCOMPARE(app.window().windowTitle(), "study.juxta – Juxta");
            before = app.state();
            viewport = app.view().viewport();
            app.exportTo("export-edges", scratch / "before.csv");
            app.exportTo("export-report", scratch / "report.html");
        }
        WindowDriver app;
        app.workspace().open(scratch / "study.juxta");
        app.settle();
        app.photograph("project-after");
        const ui::TissueState& state = app.state();
        app.exportTo("export-edges", scratch / "after.csv");
        QCOMPARE(readFile(scratch / "after.csv"), readFile(scratch / "before.csv"));
        QVERIFY(app.workspace().interactionsAreCurrent() &&
                app.workspace().unsavedResults().isEmpty());
        QCOMPARE(state.selection.cell, before.selection.cell);
        QCOMPARE(state.layers, before.layers);
        QCOMPARE(state.signalling->tested.size(), before.signalling->tested.size());
        QCOMPARE(app.find<QSpinBox>("kp").value(), 3);
        QCOMPARE(app.find<ui::TrainingPlot>({}).drawnEpochs(), 5);
        QCOMPARE(app.view().viewport().orientation, viewport.orientation);
        QCOMPARE_LT(distance(app.view().viewport().centre, viewport.centre), 1e-6);
        VERIFY_NEAR(app.view().viewport().scale / viewport.scale, 1, 0.15);

        app.workspace().setScoreCut(0.8);
        app.settle();
        QCOMPARE(app.workspace().cutOfOutdatedInteractions(), 0.4);
        app.find<QAction>("save-project").trigger();
        settleSaves(app);
        app.workspace().open(scratch / "study.juxta");
        app.settle();
        app.workspace().setScoreCut(0.4);
        app.settle();
        QCOMPARE(state.interactions->model.testAp, before.interactions->model.testAp);
    }

    void aRegionsResultsAreKeptWithTheWholeTissues() {
        const Scratch scratch;
        saveProject(scratch / "a.juxta", analysedProject(scratch / "tissue", 300), quietJob);
        WindowDriver app;
        app.workspace().open(scratch / "a.juxta");
        app.settle();
        const ui::TissueState& state = app.state();
        const Box box = state.bounds.grown(-30);
        app.workspace().restrictTo(
            Region{.name = "Core", .surface = {{{box.low, {box.high.x, box.low.y}, box.high}}}});
        app.settle();
        app.workspace().trainInteractions();
        app.settle();
        const std::size_t pairs = state.interactions->pairs.size();
        saveAs(app, scratch / "b.juxta");
        app.workspace().open(scratch / "b.juxta");
        app.settle();
        QVERIFY(state.restriction && state.interactions->pairs.size() == pairs);
        app.workspace().restrictTo(std::nullopt);
        app.settle();
        QVERIFY(state.segmentation && state.interactions->pairs.size() > pairs);
    }

    void unsavedResultsAreOfferedAfterACrash() {
        const Scratch scratch;
        {
            WindowDriver app;
            app.workspace().openDemo();
            app.settle();
            app.run("types");
            app.run("cluster");
            settleSaves(app);
            QCOMPARE(copies().size(), 1);
            fs::copy(copies().front(), scratch / "left");
            WindowDriver other;
            other.window().keeper().offerRecovery();
            QVERIFY(!other.asksToDiscard());
        }
        QVERIFY(copies().empty());
        // As a window that was killed leaves it.
        fs::copy(scratch / "left",
                 (QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                  "/unsaved/left.juxta")
                     .toStdString());
        WindowDriver app;
        app.window().keeper().offerRecovery();
        app.photograph("project-recovery", &app.find<QMessageBox>({}));
        WindowDriver::click(app.button("Recover"));
        app.settle();
        QCOMPARE(app.state().dataset->cells.types.names.front(), "Cluster 1");
        QCOMPARE(app.workspace().unsavedResults(), QStringList("the cell types"));

        app.window().close();
        QVERIFY(app.asksToDiscard());
        WindowDriver::click(app.button("Save the project"));
        app.answerDialog(scratch / "kept.juxta");
        settleSaves(app);
        QVERIFY(!app.window().isVisible() && copies().empty() &&
                fs::exists(scratch / "kept.juxta"));
    }

    void movedDataIsLocated() {
        const Scratch scratch;
        saveProject(scratch / "a.juxta", analysedProject(scratch / "tissue"), quietJob);
        fs::rename(scratch / "tissue", scratch / "moved");
        WindowDriver app;
        app.workspace().open(scratch / "a.juxta");
        WindowDriver::waitUntil([&] { return app.asksToDiscard(); }, "the question");
        app.photograph("project-moved", &app.find<QMessageBox>({}));
        WindowDriver::click(app.button("Locate a folder"));
        app.answerDialog(scratch / "moved");
        app.settle();
        QVERIFY(app.state().interactions);
        app.find<QAction>("save-project").trigger();
        settleSaves(app);
        QVERIFY(openProject(scratch / "a.juxta", quietJob).inUse().interactions);
    }
};

JUXTA_SUITE(ProjectKeeperTest)

} // namespace juxta::test

#include "project_keeper_test.moc"
