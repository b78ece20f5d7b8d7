#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QLineEdit>
#include <QMessageBox>

namespace juxta::test {

class SegmentationStepTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        writeXeniumFolder(folder / "tissue", simulated(200), {}, quietJob);
    }

    void aTrialReplacesNothing() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "segmentation");
        const ui::TissueState& state = app.state();
        const auto opened = state.dataset;
        VERIFY_CONTAINS(app.find<QLabel>("segmentation-cost").text(), "GiB of memory");
        app.photograph("before-segmentation");

        app.lookAt(state.bounds.centre(), 9);
        const Box box = app.view().viewport().visible().grown(30);
        app.run("try-region");
        QVERIFY(state.trial && state.segmentation);
        std::size_t inside = 0;
        for (std::size_t i = 0; i < opened->transcripts->size(); ++i) {
            inside += box.contains(opened->transcripts->position(i)) ? 1 : 0;
        }
        QCOMPARE(state.dataset->transcripts->size(), inside);
        QCOMPARE_LT(inside, opened->transcripts->size());
        QCOMPARE(app.workspace().lastSegmentation(), nullptr);
        QCOMPARE(app.find<QLabel>("segmentation-state").text(), "");
        QVERIFY(app.find<QTreeWidget>("quality").isVisible());
        QCOMPARE(app.find<QTreeWidget>("quality").findItems("This trial", {}).size(), 1);
        app.photograph("trial");
        app.exportTo("export-view", scratch / "trial.svg");
        VERIFY_CONTAINS(readFile(scratch / "trial.svg").c_str(), ">Trial on a region<");
        app.run("end-trial");
        QCOMPARE(state.dataset, opened);
        QVERIFY(!app.find<QPushButton>("end-trial").isVisible());

        app.run("segment");
        const auto whole = state.segmentation;
        app.run("try-region");
        app.run("try-region");
        app.find<QSlider>("score-cut").setValue(70);
        app.settle();
        QVERIFY(state.trial);
        QCOMPARE(state.segmentation->options.scoreCut, 0.7);
        QCOMPARE(app.workspace().lastSegmentation(), whole.get());
        for (const QAction* entry : app.window().findChildren<QAction*>()) {
            if (const QString name = entry->objectName(); name.startsWith("export-")) {
                QCOMPARE(entry->isEnabled(), name == "export-view" || name == "export-plot");
            }
        }
        app.lookAt(state.bounds.centre(), 3);
        app.chooseTheme(Qt::ColorScheme::Dark);
        app.photograph("trial-dark");

        app.run("neighbours");
        QVERIFY(!state.trial && state.graph);
        QCOMPARE(state.segmentation, whole);
        QCOMPARE(state.scoreCut, whole->options.scoreCut);
        QCOMPARE(app.find<QLabel>("segmentation-state").text(), "Done");
    }

    void aTrialSaysWhyItCannotRun() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "segmentation");
        app.lookAt(app.state().bounds.high + Point{15, 15}, 60);
        app.run("try-region");
        VERIFY_CONTAINS(app.find<QLabel>("error").text(), "in view to try on");
        QVERIFY(!app.state().trial);

        const QByteArray rows = QByteArray("FOS,1.5,2.5\n").repeated(1'000'001);
        std::ignore = scratch.write("pile/transcripts.csv",
                                    ("feature_name,x_location,y_location\n" + rows).toStdString());
        std::filesystem::copy(folder / "tissue/nucleus_boundaries.parquet", scratch / "pile");
        app.openAt(scratch / "pile", "segmentation");
        app.run("try-region");
        VERIFY_CONTAINS(app.find<QLabel>("error").text(), "1,000,001 transcripts");

        // So many are searched on a worker, and can still be picked.
        app.lookAt({1.5, 2.5}, 20);
        app.clickTissue({1.5, 2.5});
        QCOMPARE(app.find<QLabel>("inspector-title").text(), "FOS transcript");
    }

    void aSavedModelSegmentsWithoutTraining() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "segmentation");
        app.run("segment");
        const auto trained = app.state().dataset;
        WindowDriver::click(app.find<QPushButton>("save-model"));
        app.answerDialog(scratch / "mine");
        app.settle();
        QCOMPARE(app.find<QLabel>("error").text(), "");

        app.find<QLineEdit>("model").setText((scratch / "mine.segger").c_str());
        QCOMPARE(app.find<QLabel>("segmentation-state").text(), "Out of date");
        int epochs = 0;
        connect(&app.workspace().jobs(), &ui::JobRunner::epochFinished, &app.window(),
                [&] { ++epochs; });
        app.run("segment");
        QCOMPARE(app.find<QLabel>("segmentation-state").text(), "Done");
        QCOMPARE(epochs, 0);
        QCOMPARE_GT(assignmentF1(cellIdsOfTranscripts(*app.state().dataset),
                                 cellIdsOfTranscripts(*trained)),
                    0.9);
    }

    void onlyAnUnfinishedRunLeavesItsFolder() const {
        WindowDriver app;
        app.openAt(folder / "tissue", "segmentation");
        app.workspace().segmentationOptions.model.epochs = 1000;
        WindowDriver::click(app.find<QPushButton>("segment"));
        app.waitForEpochs(1);
        app.run("cancel");
        QVERIFY(std::filesystem::exists(app.workspace().resumeFolder));
        app.workspace().segmentationOptions.model.epochs = 1;
        app.run("segment");
        QVERIFY(app.state().segmentation);
        QVERIFY(!std::filesystem::exists(app.workspace().resumeFolder));
    }

    void asksBeforeDiscardingATrainedResult() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "segmentation");
        app.run("segment");
        const auto result = app.state().segmentation;
        QVERIFY(!app.window().close());
        QVERIFY(app.asksToDiscard());
        app.photograph("discard", &app.find<QMessageBox>({}));
        WindowDriver::click(*app.find<QMessageBox>({}).button(QMessageBox::Cancel));
        QVERIFY(app.window().isVisible() && !app.asksToDiscard());

        app.exportTo("export-view", scratch / "view.png");
        app.workspace().open(folder / "tissue");
        QVERIFY(app.asksToDiscard() && !app.busy());
        QCOMPARE(app.state().segmentation, result);
        WindowDriver::click(app.button("Discard"));
        app.settle();
        QVERIFY(!app.state().segmentation);

        app.run("segmentation");
        app.run("segment");
        app.exportTo("export-assignment", scratch / "assignment.parquet");
        QVERIFY(app.workspace().unsavedResults().isEmpty());
        app.workspace().interactionOptions.model.epochs = 2;
        app.workspace().trainInteractions();
        app.settle();
        app.window().close();
        QVERIFY(app.asksToDiscard());
        QCOMPARE(app.find<QMessageBox>({}).text(), "Discard the interactions?");
        WindowDriver::click(app.button("Discard"));
        QVERIFY(!app.window().isVisible());
    }
};

JUXTA_SUITE(SegmentationStepTest)

} // namespace juxta::test

#include "segmentation_step_test.moc"
