#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/figures/colouring.h"

#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSpinBox>
#include <QStatusBar>

namespace juxta::test {
namespace {

void search(WindowDriver& app, const QString& text) {
    auto& field = app.find<QLineEdit>("find");
    field.setText(text);
    QTest::keyClick(&field, Qt::Key_Return);
    app.settle();
}

/// In the legend of the Cell types step, which starts with the types.
void clickType(WindowDriver& app, int type, Qt::KeyboardModifiers keys = {}) {
    QTest::mouseClick(&app.view(), Qt::LeftButton, keys,
                      {app.view().width() - 100, 40 + 16 * type});
    app.settle();
}

Point cellOfType(WindowDriver& app, int type) {
    const Cells& cells = app.state().dataset->cells;
    return cells.positions[std::ranges::find(cells.types.codes, type) - cells.types.codes.begin()];
}

} // namespace

class TissueViewTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        writeXeniumFolder(folder / "small", simulated(300), {}, quietJob);
        writeXeniumFolder(folder / "large", simulated(6000), {}, quietJob);
    }

    void theLegendHidesAndIsolatesTypes() const {
        WindowDriver app;
        app.openAt(folder / "small", "types");
        app.settle();
        const auto isShown = [&](int type) {
            return app.colourAt(cellOfType(app, type)) == ui::categoryColour(type);
        };
        clickType(app, 2);
        QVERIFY(!isShown(2) && isShown(3));
        app.photograph("view-hidden");
        clickType(app, 2, Qt::ShiftModifier);
        QVERIFY(isShown(2) && !isShown(3));
        clickType(app, 2, Qt::ShiftModifier);
        QVERIFY(isShown(2) && isShown(3));

        app.find<QSlider>("opacity-bodies").setValue(50);
        VERIFY_NEAR(app.colourAt(cellOfType(app, 2)).red(),
                    (ui::categoryColour(2).red() + 255) / 2.0, 2);
    }

    void turnsAndFlipsMoveThePictureAndTheClicksAlike() const {
        for (const char* tissue : {"small", "large"}) {
            WindowDriver app;
            app.openAt(folder / tissue, "types");
            app.workspace().setLayerVisible(ui::Layer::Transcripts, tissue == std::string("large"));
            const Point cell = cellOfType(app, 2);
            app.lookAt(cell + Point{9, 5}, 2.5);
            for (const char* action : {"rotate", "flip-across", "rotate", "flip-down"}) {
                const QPointF middle(app.view().width() / 2.0, app.view().height() / 2.0);
                const QPointF from = app.view().viewport().toScreen(cell) - middle;
                app.find<QAction>(action).trigger();
                app.settle();
                const std::map<std::string, QPointF> expected = {
                    {"rotate", {-from.y(), from.x()}},
                    {"flip-across", {-from.x(), from.y()}},
                    {"flip-down", {from.x(), -from.y()}}};
                QCOMPARE(app.view().viewport().toScreen(cell) - middle, expected.at(action));
                // Transcripts of the same colour lie over it, and blending rounds.
                VERIFY_NEAR(app.colourAt(cell).hue(), ui::categoryColour(2).hue(), 1);
            }
            app.clickTissue(cell);
            QCOMPARE(app.state().dataset->cells.positions[app.state().selection.cell.value_or(0)],
                     cell);
        }
    }

    void aLargeSlideShowsEveryTranscriptFromAfarAndNear() const {
        WindowDriver app;
        app.openAt(folder / "large", "segmentation");
        app.settle();
        app.photograph("view-large-far");
        search(app, "cd3d, MS4A1,EPCAM");
        QCOMPARE(ui::shownGenes(app.state()).size(), 3);
        app.photograph("view-large-genes");
        const Transcripts& transcripts = *app.state().dataset->transcripts;
        std::uint32_t row = transcripts.size() / 2;
        while (transcripts.genes[row] != "MS4A1") {
            ++row;
        }
        app.lookAt(transcripts.position(row), 14);
        app.settle();
        app.photograph("view-large-near");
        QCOMPARE(app.colourAt(transcripts.position(row)), ui::geneColour(1));
        app.clickTissue(transcripts.position(row));
        QCOMPARE(app.state().selection.transcript, row);
    }

    void aGenesLimitsCanBeGiven() const {
        WindowDriver app;
        app.openAt(folder / "small", "types");
        search(app, "EPCAM");
        const ui::TissueState& state = app.state();
        const std::vector<float> values = state.dataset->expression.valuesOf(state.gene);
        const Point cell =
            state.dataset->cells.positions[std::ranges::find(values, 2) - values.begin()];
        app.find<QComboBox>("limits").setCurrentText("Values");
        app.find<QDoubleSpinBox>("high").setValue(2);
        QCOMPARE(app.colourAt(cell), ui::Theme::light().ramp(1));
        app.find<QDoubleSpinBox>("high").setValue(10);
        QCOMPARE(app.colourAt(cell), ui::Theme::light().ramp(0.2));
    }

    void keysBookmarksAndTheOverviewMoveBothViews() const {
        WindowDriver app;
        app.openAt(folder / "large", "types");
        ui::TissueView& view = app.view();
        app.lookAt(app.state().bounds.centre(), 4);
        app.find<QAction>("side-by-side").trigger();
        search(app, "EPCAM");
        app.photograph("view-two");
        const ui::Viewport& second = app.find<ui::TissueView>("second-view").viewport();
        const ui::Viewport start = view.viewport();
        app.find<QAction>("add-bookmark").trigger();
        app.find<QInputDialog>({}).accept();

        QTest::keyClick(&view, Qt::Key_Right);
        QTest::keyClick(&view, Qt::Key_Plus);
        VERIFY_NEAR(second.centre.x, start.centre.x + 60 / start.scale, 0.1);
        QCOMPARE(second.scale, 1.25 * start.scale);
        QTest::mouseClick(&view, Qt::LeftButton, {}, {view.width() - 110, view.height() - 30});
        QCOMPARE_LT(second.centre.x, start.centre.x - 100);
        app.find<QMenu>("bookmarks").actions().back()->trigger();
        QCOMPARE_LT(distance(second.centre, start.centre), 1e-6);
    }

    void theRulerMeasures() const {
        WindowDriver app;
        app.openAt(folder / "small", "types");
        app.find<QAction>("tool-ruler").trigger();
        QTest::mousePress(&app.view(), Qt::LeftButton, {}, {100, 200});
        QTest::mouseRelease(&app.view(), Qt::LeftButton, {}, {190, 320});
        const QString text = app.window().statusBar()->currentMessage();
        QVERIFY(text.endsWith(" µm"));
        VERIFY_NEAR(text.chopped(3).toDouble(), 150 / app.view().viewport().scale, 0.5);
        app.photograph("view-ruler");
    }
};

JUXTA_SUITE(TissueViewTest)

} // namespace juxta::test

#include "tissue_view_test.moc"
