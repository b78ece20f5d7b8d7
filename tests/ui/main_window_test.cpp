#include "core/io/table.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/edge_model.h"

#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QSvgRenderer>

namespace juxta::test {
namespace {

void openSmallTissue(WindowDriver& app, const Scratch& scratch) {
    writeXeniumFolder(scratch / "tissue", simulated(300), {}, quietJob);
    app.workspace().open(scratch / "tissue");
    app.settle();
}

} // namespace

class MainWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDemoGoesFromTranscriptsToEdges() {
        WindowDriver app;
        app.photograph("welcome");
        WindowDriver::click(app.button("Open the demo tissue"));
        app.settle();
        const ui::TissueState& state = app.state();
        QVERIFY(state.dataset->simulated);
        QVERIFY(app.window().minimumSizeHint().width() <= 1366 &&
                app.window().minimumSizeHint().height() <= 700);
        app.photograph("demo");

        WindowDriver::click(app.find<QPushButton>("segmentation"));
        WindowDriver::click(app.find<QPushButton>("segment"));
        app.settle();
        QCOMPARE(state.dataset, state.segmentation->dataset);
        app.zoomAt(state.bounds.centre(), 6);
        app.photograph("demo-segmentation");
        app.showTab("Quality");
        app.photograph("demo-quality");

        WindowDriver::click(app.find<QPushButton>("interactions"));
        app.workspace().interactionOptions.model.epochs = 20;
        WindowDriver::click(app.find<QPushButton>("train"));
        app.settle();
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Done");
        QCOMPARE(state.interactions->embeddings.rows, state.segmentation->dataset->cells.size());
        app.photograph("demo-interactions");
        app.showTab("Scores");
        app.photograph("demo-scores");
        app.showTab("Training");
        app.workspace().setLayerVisible(ui::Layer::CellBodies, true);
        app.clickTissue(
            state.dataset->cells
                .positions[app.workspace().cellNear(state.bounds.centre(), 100).value_or(0)]);
        app.photograph("demo-neighbourhood");

        // Each set of cells keeps its own result.
        WindowDriver::click(app.find<QPushButton>("segmentation"));
        WindowDriver::click(app.button("Use the new cells"));
        QCOMPARE(state.dataset->cells.size(), 2000U);
        QVERIFY(!state.interactions);
        WindowDriver::click(app.button("Use the new cells"));
        QVERIFY(state.interactions);
        WindowDriver::click(app.find<QPushButton>("neighbours"));
        WindowDriver::nudge(app.find<QSlider>("kp-slider"));
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Out of date");
    }

    void pansZoomsHoversAndFinds() {
        const Scratch scratch;
        WindowDriver app;
        openSmallTissue(app, scratch);
        const ui::Viewport& viewport = app.view().viewport();
        const Cells& cells = app.state().dataset->cells;
        const QPointF before = viewport.toScreen(cells.positions[5]);
        app.zoomAt(cells.positions[5], 3);
        VERIFY_NEAR((viewport.toScreen(cells.positions[5]) - before).manhattanLength(), 0, 0.01);
        QTest::mousePress(&app.view(), Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(&app.view(), {130, 120});
        QTest::mouseRelease(&app.view(), Qt::LeftButton, {}, {130, 120});
        VERIFY_NEAR(
            (viewport.toScreen(cells.positions[5]) - before - QPointF(30, 20)).manhattanLength(), 0,
            0.01);
        QVERIFY(!app.state().selection.cell);
        QCOMPARE(app.colourAt(cells.positions[5]), ui::categoryColour(cells.types.codes[5]));

        const QPointF over = viewport.toScreen(cells.positions[5]);
        QMouseEvent move(QEvent::MouseMove, over, app.view().mapToGlobal(over), Qt::NoButton, {},
                         {});
        QCoreApplication::sendEvent(&app.view(), &move);
        VERIFY_CONTAINS(app.find<QLabel>("hover").text(), "Cell 6 ");

        auto& search = app.find<QLineEdit>("find");
        for (const char* name : {"epcam", "9"}) {
            search.setText(name);
            QTest::keyClick(&search, Qt::Key_Return);
        }
        QCOMPARE(app.state().colourBy, ui::ColourBy::Gene);
        QCOMPARE(app.state().dataset->expression.genes[app.state().gene], "EPCAM");
        QCOMPARE(app.state().selection.cell, 8U);

        WindowDriver::click(app.find<QPushButton>("neighbours"));
        const double reach = app.state().graph->reach;
        WindowDriver::nudge(*app.find<QWidget>("kir-reach").findChild<QSlider*>());
        app.settle();
        QCOMPARE_GT(app.state().graph->reach, reach);
        app.chooseTheme(Qt::ColorScheme::Dark);
        QCOMPARE_LT(app.colourAt(viewport.toTissue({2, 2})).lightness(), 128);
        app.photograph("dark");
    }

    void theEdgeTableIsLinkedToTheTissue() {
        const Scratch scratch;
        WindowDriver app;
        openSmallTissue(app, scratch);
        WindowDriver::click(app.find<QPushButton>("interactions"));
        app.workspace().interactionOptions.model.epochs = 10;
        WindowDriver::click(app.find<QPushButton>("train"));
        app.settle();
        app.showTab("Edges");
        auto& table = app.find<QTableView>("edges");
        const auto& model = *qobject_cast<ui::EdgeModel*>(table.model());
        const Cells& cells = app.state().dataset->cells;

        QHeaderView& header = *table.horizontalHeader();
        QTest::mouseClick(
            header.viewport(), Qt::LeftButton, {},
            {header.sectionViewportPosition(ui::columnOf(ui::EdgeField::Distance)) + 20, 8});
        for (int row = 1; row < model.rowCount(); ++row) {
            QCOMPARE_LE(edgeLength(cells, model.pairAt(row - 1).cells),
                        edgeLength(cells, model.pairAt(row).cells));
        }
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(model.index(1, 0)).center());
        QCOMPARE(app.state().selection.edge, model.pairAt(1).cells);
        app.photograph("edges");

        app.find<QComboBox>("edge-status").setCurrentText("Dropped");
        const int dropped = model.rowCount();
        WindowDriver::nudge(app.find<QSlider>("threshold"));
        QCOMPARE_GT(model.rowCount(), dropped);
        QTest::keyClicks(&app.find<QLineEdit>("edge-search"), "goblet");
        QVERIFY(model.rowCount() > 0 && model.rowCount() < dropped);
        WindowDriver::click(app.find<QPushButton>("export-shown-edges"));
        app.answerDialog(scratch / "shown");
        app.settle();
        QCOMPARE(Table(scratch / "shown.csv", quietJob).labels(7).names,
                 std::vector<std::string>{"dropped"});
        const QString about = readFile(scratch / "shown.about.txt").c_str();
        VERIFY_CONTAINS(about, "(simulated)");
        VERIFY_CONTAINS(about, "not a measurement of signalling");

        const std::uint32_t cell = model.pairAt(0).cells.first;
        WindowDriver::click(app.button("Fit the tissue"));
        app.clickTissue(cells.positions[cell]);
        QVERIFY(model.rowCount() > 0);
        for (int row = 0; row < model.rowCount(); ++row) {
            QVERIFY(model.pairAt(row).cells.first == cell ||
                    model.pairAt(row).cells.second == cell);
        }

        for (const std::string what : {"view", "plot"}) {
            for (const char* extension : {".png", ".pdf", ".svg"}) {
                app.exportTo(("export-" + what).c_str(), scratch / (what + extension));
            }
            QVERIFY(!QImage((scratch / (what + ".png")).c_str()).isNull());
            QVERIFY(readFile(scratch / (what + ".pdf")).starts_with("%PDF"));
            QVERIFY(QSvgRenderer(QString((scratch / (what + ".svg")).c_str())).isValid());
            VERIFY_CONTAINS(readFile(scratch / (what + ".svg")).c_str(), "imulated tissue<");
        }
    }

    void badInputLeavesTheOpenDataOpen() {
        const Scratch scratch;
        WindowDriver app;
        openSmallTissue(app, scratch);
        const auto before = app.state().dataset;
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(
            scratch.write("bad.csv", "id,x,y,A\n1,0,0,1\n2,<b>,0,1\n").c_str())});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &dropped, {}, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, {}, {});
        QCoreApplication::sendEvent(&app.window(), &enter);
        QCoreApplication::sendEvent(&app.window(), &drop);
        app.settle();
        const QLabel& error = app.find<QLabel>("error");
        QVERIFY(error.isVisible());
        VERIFY_CONTAINS(error.text(), "bad.csv, line 3, column \"x\": \"<b>\" is not a number");
        QCOMPARE(error.textFormat(), Qt::PlainText);
        QCOMPARE(app.state().dataset, before);
        app.photograph("error");
    }

    void neitherOpeningNorAFailedRunLosesATraining() {
        const Scratch scratch;
        WindowDriver app;
        openSmallTissue(app, scratch);
        app.workspace().interactionOptions.model.epochs = 5;
        app.workspace().trainInteractions();
        app.workspace().openDemo();
        app.settle();
        VERIFY_CONTAINS(app.find<QLabel>("error").text(), "work in progress");
        QVERIFY(app.state().interactions);

        app.workspace().interactionOptions.pairsFile = scratch / "absent.csv";
        app.workspace().trainInteractions();
        app.settle();
        QCOMPARE(app.find<QListWidget>("runs").count(), 1);
        QCOMPARE(app.waitForEpochs(1), 5);
    }

    void aListedNeighbourCanBeClicked() {
        const Scratch scratch;
        WindowDriver app;
        openSmallTissue(app, scratch);
        app.workspace().select({.cell = 5});
        auto& list = app.find<QTreeWidget>("inspector-neighbours");
        const QString name = list.topLevelItem(0)->text(1).section(' ', 0, 0);
        const QPoint row = list.visualItemRect(list.topLevelItem(0)).center();
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, row);
        app.settle();
        QCOMPARE(app.state().selection.cell, 5U);
        QCOMPARE(app.state().selection.partner(), name.toUInt() - 1);
        QTest::mouseDClick(list.viewport(), Qt::LeftButton, {}, row);
        app.workspace().select({.cell = 6}); // Empties the list before the click is handled
        app.settle();
        QCOMPARE(app.find<QLabel>("inspector-title").text(), "Cell " + name);
    }

    void opensSeparateTables() {
        const Scratch scratch;
        WindowDriver app;
        WindowDriver::click(app.button("Open separate tables"));
        auto& dialog = *app.window().findChild<QDialog*>();
        const auto fields = dialog.findChildren<QLineEdit*>();
        fields[0]->setText(scratch.write("e.csv", "cell,A\np,1\nq,2\n").c_str());
        fields[1]->setText(scratch.write("c.csv", "cell,x,y\nq,0,0\np,1,1\n").c_str());
        dialog.accept();
        app.settle();
        QCOMPARE(app.state().dataset->expression.valuesOf(0), (std::vector<float>{2, 1}));
    }
};

JUXTA_SUITE(MainWindowTest)

} // namespace juxta::test

#include "main_window_test.moc"
