#include "core/io/table.h"
#include "core/io/xenium.h"
#include "core/regions/region_file.h"
#include "core/regions/subset.h"
#include "tests/support/fixtures.h"
#include "tests/support/region_fixtures.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/result_table.h"
#include "ui/plots/chart_view.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QToolBar>

namespace juxta::test {
namespace {

struct RegionsWindow : WindowDriver {
    Scratch scratch;

    explicit RegionsWindow(const Dataset& tissue) {
        writeXeniumFolder(scratch / "tissue", tissue, {}, quietJob);
        workspace().open(scratch / "tissue");
        settle();
        window().activateWindow();
        waitUntil([this] { return window().isActiveWindow(); }, "the keyboard");
    }

    void choose(const char* tool) {
        auto& action = find<QAction>(tool);
        click(*qobject_cast<QAbstractButton*>(find<QToolBar>({}).widgetForAction(&action)));
    }
    QPoint pixelOf(Point point) { return view().viewport().toScreen(point).toPoint(); }
    void pressAndMove(const std::vector<Point>& way) {
        QTest::mousePress(&view(), Qt::LeftButton, {}, pixelOf(way.front()));
        for (const Point point : way) {
            QTest::mouseMove(&view(), pixelOf(point));
        }
    }
    void drag(const char* tool, const std::vector<Point>& way) {
        choose(tool);
        pressAndMove(way);
        QTest::mouseRelease(&view(), Qt::LeftButton, {}, pixelOf(way.back()));
        settle();
    }
    void key(Qt::Key key) { QTest::keyClick(&view(), key); }
    void clickRow(QAbstractItemView& table, int row) {
        QTest::qWait(1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(table.model()->index(row, 0)).center());
    }
    void rename(const QString& name) {
        click(find<QPushButton>("rename-region"));
        auto* editor = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        QTest::keyClicks(editor, name);
        QTest::keyClick(editor, Qt::Key_Return);
        settle();
    }
    /// The left half, with a margin.
    void drawLeftHalf() {
        const Box all = state().bounds;
        drag("tool-rectangle", {all.low, {all.centre().x, all.high.y}});
    }
};

} // namespace

class RegionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachToolDrawsARegionAndSelectsItsCells() {
        RegionsWindow app(signallingTissue());
        const ui::TissueState& state = app.state();
        // Cells lie within 3 of the multiples of 10, so that a pixel more or less changes nothing.
        app.drag("tool-rectangle", {{45, 45}, {100, 100}, {145, 245}});
        QCOMPARE(state.regions.at(0).name, "Region 1");
        QCOMPARE(state.selection.group->cells.size(), 10U * 20);
        QVERIFY(app.find<QAction>("tool-pan").isChecked());
        const QTreeWidget& list = app.find<QTreeWidget>("region-list");
        QVERIFY(list.isVisible());
        QTRY_COMPARE(list.topLevelItem(0)->text(1), "200");
        VERIFY_NEAR(list.topLevelItem(0)->text(2).toDouble(), 0.02, 0.001);

        app.drag("tool-lasso",
                 {{205, 45}, {405, 45}, {405, 145}, {305, 145}, {305, 195}, {205, 195}});
        QCOMPARE(state.selection.group->cells.size(), 250U);

        app.key(Qt::Key_P);
        for (const Point corner : std::vector<Point>{{205, 255}, {405, 255}, {20, 400}}) {
            app.clickTissue(corner);
        }
        app.key(Qt::Key_Backspace);
        const double scale = app.view().viewport().scale;
        app.zoomAt({300, 300}, 1);
        QCOMPARE_GT(app.view().viewport().scale, scale);
        app.clickTissue({405, 355});
        app.photograph("regions-drawing");
        QTest::mouseDClick(&app.view(), Qt::LeftButton, {}, app.pixelOf({205, 355}));
        QCOMPARE(state.regions.at(2).surface.at(0).at(0).size(), 4U);
        QCOMPARE(state.selection.group->cells.size(), 200U);

        app.choose("tool-polygon");
        for (const Point corner : std::vector<Point>{{100, 300}, {150, 300}, {120, 400}}) {
            app.clickTissue(corner);
        }
        app.key(Qt::Key_Return);
        QCOMPARE(state.regions.at(3).name, "Region 4");

        app.key(Qt::Key_Escape);
        app.view().fitTissue();
        WindowDriver::click(app.find<QPushButton>("data"));
        VERIFY_NEAR(app.colourAt(boundsOf(state.regions[0].surface).low + Point{50, 0}).lightness(),
                    ui::Theme::current().text.lightness(), 10); // Smoothing lightens it
        app.exportTo("export-view", app.scratch / "regions.svg");
        VERIFY_CONTAINS(readFile(app.scratch / "regions.svg").c_str(), "Region 3");
    }

    void escapeAndSlipsLeaveNothing() {
        RegionsWindow app(signallingTissue());
        app.clickTissue(app.state().dataset->cells.positions[500]);
        const Point centre = app.view().viewport().centre;
        app.choose("tool-lasso");
        app.pressAndMove({{50, 50}, {200, 50}, {200, 200}});
        app.key(Qt::Key_Escape);
        QTest::mouseMove(&app.view(), app.pixelOf({50, 200}));
        QTest::mouseRelease(&app.view(), Qt::LeftButton, {}, app.pixelOf({50, 200}));
        app.clickTissue({300, 300});
        app.drag("tool-rectangle", {{50, 50}, {300, 50}});
        QVERIFY(app.state().regions.empty());
        QCOMPARE(app.state().selection.cell, 500U);
        QCOMPARE(app.view().viewport().centre, centre);

        app.key(Qt::Key_Escape);
        QVERIFY(app.find<QAction>("tool-pan").isChecked() && app.state().selection.cell);
        app.key(Qt::Key_Escape);
        QVERIFY(!app.state().selection.cell);
    }

    void regionsAreRenamedDeletedSavedAndOpened() {
        RegionsWindow app(signallingTissue());
        const Regions& regions = app.state().regions;
        app.drawLeftHalf();
        app.rename("Hilar <b>plaque");
        app.drag("tool-rectangle", {{300, 50}, {400, 150}});
        app.rename("Hilar <b>plaque");
        QCOMPARE(regions.at(0).name, "Hilar <b>plaque");
        QCOMPARE(regions.at(1).name, "Region 1");
        QCOMPARE(app.find<QTreeWidget>("region-list").topLevelItem(1)->text(0), "Region 1");

        const Regions drawn = regions;
        app.run("delete-region");
        app.run("delete-region");
        QVERIFY(regions.empty() && !app.find<QWidget>("regions").isVisible());
        app.find<QAction>("undo").trigger();
        app.find<QAction>("undo").trigger();
        QVERIFY(regions == drawn);

        QCOMPARE(app.workspace().unsavedResults(), QStringList("the regions"));
        WindowDriver::click(app.find<QPushButton>("regions-save"));
        app.answerDialog(app.scratch / "mine");
        app.workspace().open(app.scratch / "tissue");
        app.settle();
        QVERIFY(!app.asksToDiscard() && regions.empty());
        for (int time = 0; time < 2; ++time) {
            app.find<QAction>("open-regions").trigger();
            app.answerDialog(app.scratch / "mine.geojson");
            app.settle();
            QVERIFY(regions == drawn && app.workspace().unsavedResults().isEmpty());
        }

        writeRegions(app.scratch / "far.geojson", {rectangle("Far", {{9e3, 9e3}, {1e4, 1e4}})}, {});
        app.find<QAction>("open-regions").trigger();
        app.answerDialog(app.scratch / "far.geojson");
        app.settle();
        VERIFY_CONTAINS(app.find<QLabel>("error").text(), "no region on this tissue");
    }

    void regionsFromQuPathAreAskedForTheirImage() {
        RegionsWindow app(signallingTissue());
        QImage image(50, 50, QImage::Format_RGB32);
        image.fill(Qt::gray);
        QVERIFY(image.save((app.scratch / "stain.png").c_str()));
        app.workspace().open(app.scratch / "tissue",
                             {.image = app.scratch / "stain.png", .imageUmPerPixel = 10});
        app.settle();
        app.find<QAction>("open-regions").trigger();
        app.answerDialog(app.scratch.write("drawn.geojson", R"([
            {"properties": {"objectType": "annotation"},
             "geometry": {"type": "Polygon", "coordinates": [[[1,1],[20,1],[20,30],[1,1]]]}},
            {"properties": {"objectType": "annotation", "name": "Ruler"},
             "geometry": {"type": "LineString", "coordinates": [[1,1],[20,1]]}}])"));
        app.settle();
        app.photograph("regions-units", &app.find<QInputDialog>({}));
        app.find<QInputDialog>({}).accept();
        app.settle();
        QCOMPARE(boundsOf(app.state().regions.at(0).surface).high, (Point{200, 300}));
        QVERIFY(app.find<QLabel>("region-file-notices").isVisible());
        VERIFY_CONTAINS(app.find<QLabel>("region-file-notices").text(), "Ruler");

        app.exportTo("save-regions-in-pixels", app.scratch / "back.geojson");
        const RegionFile back = readRegions(app.scratch / "back.geojson", quietJob);
        VERIFY_NEAR(boundsOf(back.regions.at(0).surface).high.y, 30, 1e-9);
    }

    void aRegionIsComparedWithTheRestOrAnother() {
        RegionsWindow app(signallingTissue({.gradient = 5}));
        const ui::TissueState& state = app.state();
        app.drag("tool-rectangle", {{245, 45}, {405, 405}});
        app.drag("tool-rectangle", {{5, 45}, {205, 405}});
        app.run("regions-compare");
        QCOMPARE(app.find<QLabel>("regions-heading").text(),
                 "Region 2 (720 cells) against the rest (1,280 cells)");
        QCOMPARE(app.find<ui::ChartView>("region-composition").chart().spots.size(), 4U);
        app.photograph("regions-composition");

        app.find<QComboBox>("other-region").setCurrentText("Region 1");
        app.run("regions-compare");
        VERIFY_CONTAINS(app.find<QLabel>("regions-heading").text(), "against Region 1 (576 cells)");
        app.find<QComboBox>("regions-result-view").setCurrentText("Genes");
        app.find<QComboBox>("region-genes-type").setCurrentText("A");
        auto& genes = app.find<ui::ResultTable>("region-genes");
        app.clickRow(genes, 0);
        QCOMPARE(state.colourBy, ui::ColourBy::Gene);
        QCOMPARE(genes.model()->index(0, 0).data().toString().toStdString(),
                 state.dataset->expression.genes[state.gene]);
        QCOMPARE_LT(state.gene, 2 * tissuePairs.size()); // Only these follow the gradient
        app.photograph("regions-genes");
        WindowDriver::click(app.find<QPushButton>("regions-result-export"));
        app.answerDialog(app.scratch / "genes.csv");
        app.settle();
        QCOMPARE(Table(app.scratch / "genes.csv", quietJob).labels(1).names,
                 std::vector<std::string>{"A"});

        app.chooseTheme(Qt::ColorScheme::Dark);
        app.find<QComboBox>("regions-result-view").setCurrentText("Signals");
        app.clickRow(app.find<ui::ResultTable>("region-signals"), 0);
        QCOMPARE_GT(state.selection.contacts->contacts.size(), 50U);
        const Cells& cells = state.dataset->cells;
        for (const Evidence& evidence : state.selection.contacts->contacts) {
            const auto [sender, receiver] = evidence.contact;
            QCOMPARE_LT(distance(cells.positions[sender], cells.positions[receiver]), 20);
            QCOMPARE(cells.types.codes[receiver], (cells.types.codes[sender] + 1) % 4);
        }
        QVERIFY(ui::allLayers()[static_cast<int>(ui::Layer::Contacts)].shown(state));
        app.photograph("regions-signals-dark");
        app.find<QComboBox>("regions-result-view").setCurrentText("Composition");
        app.photograph("regions-composition-dark");
        QCOMPARE_LE(app.window().minimumSizeHint().height(), 700);
        app.chooseTheme(Qt::ColorScheme::Light);

        QVERIFY(!app.find<QLabel>("regions-outdated").isVisible());
        const auto retyped = std::make_shared<Dataset>(*state.dataset);
        std::ranges::reverse(retyped->cells.types.codes);
        app.workspace().setTypes(retyped, state.typeColours);
        QVERIFY(app.find<QLabel>("regions-outdated").isVisible());
    }

    void everyStepWorksOnTheRegionAloneAndTheWholeWaits() {
        RegionsWindow app(simulated(400));
        const ui::TissueState& state = app.state();
        ui::Workspace& workspace = app.workspace();
        workspace.segmentationOptions.model.epochs = 2;
        workspace.interactionOptions.model.epochs = 3;
        WindowDriver::click(app.find<QPushButton>("segmentation"));
        app.run("segment");
        const auto entire = state.dataset;
        app.drawLeftHalf();
        const auto inside = state.selection.group->cells;
        app.run("regions-compare");

        app.run("restrict");
        QCOMPARE(state.dataset->cells.ids, take(entire->cells.ids, inside));
        VERIFY_CONTAINS(app.find<QLabel>("restriction").text(), "only Region 1");
        QVERIFY(!app.find<QLabel>("regions-heading").isVisible());
        QVERIFY(workspace.unsavedResults().contains("the segmentation"));
        app.photograph("regions-restricted");
        app.run("end-restriction");
        QVERIFY(!app.asksToDiscard() && state.dataset == entire && state.segmentation);
        QVERIFY(app.find<QLabel>("regions-heading").isVisible());

        app.run("restrict");
        app.run("segment");
        VERIFY_NEAR(state.dataset->cells.size(), inside.size(), 0.1 * inside.size());
        WindowDriver::click(app.find<QPushButton>("interactions"));
        WindowDriver::click(app.find<QPushButton>("train"));
        QVERIFY(!app.find<QPushButton>("end-restriction").isEnabled());
        app.settle();
        QCOMPARE(state.interactions->embeddings.rows, state.dataset->cells.size());
        app.photograph("regions-restricted-interactions");
        app.exportTo("export-edges", app.scratch / "edges.csv");
        VERIFY_CONTAINS(readFile(app.scratch / "edges.about.txt").c_str(), "Region 1");
        workspace.findSignals();
        app.settle();
        QCOMPARE(state.signalling->types.codes.size(), state.dataset->cells.size());

        app.run("end-restriction");
        QCOMPARE(app.find<QMessageBox>({}).text(), "Discard the segmentation of this region?");
        WindowDriver::click(app.button("Discard"));
        app.settle();
        QVERIFY(state.dataset == entire && !state.restriction && !state.interactions &&
                !state.signalling);

        app.showTab("Regions");
        app.run("restrict");
        workspace.open(app.scratch / "tissue", {});
        app.settle();
        QVERIFY(!state.restriction && workspace.unsavedResults().isEmpty());
        QCOMPARE(state.dataset->cells.size(), 400U);
    }
};

JUXTA_SUITE(RegionsTest)

} // namespace juxta::test

#include "regions_test.moc"
