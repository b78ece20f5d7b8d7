#include "core/io/xenium.h"
#include "core/simulation/cell_types.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/result_table.h"
#include "ui/plots/chart_view.h"
#include "ui/plots/embedding_view.h"

#include <QAction>
#include <QColorDialog>
#include <QComboBox>
#include <QInputDialog>
#include <QLineEdit>

namespace juxta::test {
namespace {

ui::CellTyping& typingOf(WindowDriver& app) {
    return ui::CellTyping::of(app.workspace());
}

void settleTypes(WindowDriver& app) {
    app.settle();
    WindowDriver::waitUntil(
        [&] {
            return !typingOf(app).findingMarkers() &&
                   !app.find<ui::EmbeddingView>("embedding").drawing();
        },
        "the markers and the embedding");
}

void showView(WindowDriver& app, const QString& name) {
    auto& chooser = app.find<QComboBox>("types-pane-view");
    chooser.setCurrentIndex(chooser.findData(name));
    settleTypes(app);
}

void clickType(WindowDriver& app, int row, Qt::KeyboardModifiers keys = {}) {
    auto& list = app.find<QTreeWidget>("type-list");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, keys,
                      list.visualItemRect(list.topLevelItem(row)).center());
}

void rename(WindowDriver& app, int row, const QString& name) {
    clickType(app, row);
    WindowDriver::click(app.find<QPushButton>("rename-type"));
    auto* editor = app.find<QTreeWidget>("type-list").viewport()->findChildren<QLineEdit*>().back();
    QTest::keyClicks(editor, name);
    QTest::keyClick(editor, Qt::Key_Return);
    settleTypes(app);
}

/// The row of the type that has this among its best markers.
int rowMarkedBy(WindowDriver& app, const std::vector<std::string>& genes) {
    auto& list = app.find<QTreeWidget>("type-list");
    std::vector<int> shared(list.topLevelItemCount());
    for (int row = 0; row < std::ssize(shared); ++row) {
        for (const QString& gene : list.topLevelItem(row)->text(2).split(", ")) {
            shared[row] += static_cast<int>(std::ranges::count(genes, gene.toStdString()));
        }
    }
    return static_cast<int>(std::ranges::max_element(shared) - shared.begin());
}

} // namespace

class TypesStepTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        Dataset tissue = simulated(600);
        writeXeniumFolder(folder / "typed", tissue, {}, quietJob);
        tissue.cells.types = {};
        writeXeniumFolder(folder / "untyped", tissue, {}, quietJob);
    }

    void clustersAreNamedMergedAndRecolouredWithUndo() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "untyped", "types");
        const ui::TissueState& state = app.state();
        const auto types = [&] { return state.dataset->cells.types; };
        app.photograph("types-none");
        app.run("cluster");
        settleTypes(app);
        const Labels clusters = types();
        QCOMPARE_GE(clusters.names.size(), 5);
        QCOMPARE(app.workspace().unsavedResults(), QStringList("the cell types"));

        rename(app, 0, "<b>=T");
        QCOMPARE(types().names.front(), "<b>=T");
        clickType(app, 1);
        clickType(app, 2, Qt::ControlModifier);
        const std::vector<std::uint32_t> both = state.selection.group->cells;
        app.photograph("types-list");
        app.run("merge-types");
        QCOMPARE(types().names.size(), clusters.names.size() - 1);
        QCOMPARE(std::ranges::count(types().codes, 1), std::ssize(both));

        clickType(app, 1);
        app.run("recolour-type");
        auto& picker = app.find<QColorDialog>({});
        picker.setCurrentColor(QColor(0x123456));
        picker.accept();
        app.workspace().select({});
        app.settle();
        QCOMPARE(app.colourAt(state.dataset->cells.positions[both.front()]), QColor(0x123456));

        const Labels edited = types();
        app.exportTo("export-types", scratch / "types.csv");
        QVERIFY(app.workspace().unsavedResults().isEmpty());
        QCOMPARE(openDataset(folder / "untyped", quietJob, {.annotations = scratch / "types.csv"})
                     .cells.types.texts(),
                 edited.texts());

        auto& undo = app.find<QAction>("undo");
        for (int step = 0; step < 3; ++step) {
            undo.trigger();
        }
        QCOMPARE(types().texts(), clusters.texts());
        QCOMPARE(state.typeColours, paletteColours(clusters.names.size()));
        undo.trigger();
        settleTypes(app);
        QVERIFY(types().empty() && !undo.isEnabled());
        for (int step = 0; step < 4; ++step) {
            app.find<QAction>("redo").trigger();
        }
        QCOMPARE(types().texts(), edited.texts());
        QCOMPARE(state.typeColours[1], 0x123456U);
    }

    void markersAndTheEmbeddingAreLinkedToTheTissue() const {
        WindowDriver app;
        app.openAt(folder / "typed", "types");
        const ui::TissueState& state = app.state();
        const Labels given = state.dataset->cells.types;
        showView(app, "markers");
        auto& chart = app.find<ui::ChartView>("markers");
        const Chart::Spot spot = chart.chart().spots.front();
        const Point centre = (spot.outline[0] + spot.outline[2]) * 0.5;
        QTest::mouseClick(&chart, Qt::LeftButton, {},
                          chart.placement().map(QPointF(centre.x, centre.y)).toPoint());
        QVERIFY(state.colourBy == ui::ColourBy::Gene && state.gene == spot.item);
        app.photograph("types-markers");
        app.workspace().setColours(ui::ColourBy::CellType, 0);

        showView(app, "embedding");
        app.run("embed");
        settleTypes(app);
        QCOMPARE(state.dataset->cells.types.texts(), given.texts());
        app.photograph("types-embedding");
        auto& view = app.find<ui::EmbeddingView>("embedding");
        const ui::Embedding& embedding = *typingOf(app).embedding();
        const QPoint at = view.viewport().toScreen(embedding.places.front()).toPoint();
        QTest::mouseClick(&view, Qt::LeftButton, {}, at);
        QCOMPARE(given[state.selection.cell.value_or(0)], given[embedding.cells.front()]);
        QVERIFY(state.selection.cell && view.isVisible());

        const QRect box(at - QPoint(25, 25), at + QPoint(25, 25));
        QTest::mousePress(&view, Qt::LeftButton, {}, box.topLeft());
        for (const QPoint corner : {box.topRight(), box.bottomRight(), box.bottomLeft()}) {
            QTest::mouseMove(&view, corner);
        }
        QTest::mouseRelease(&view, Qt::LeftButton, {}, box.bottomLeft());
        std::vector<std::uint32_t> inside;
        for (std::size_t row = 0; row < embedding.cells.size(); ++row) {
            if (QRectF(box.topLeft(), box.bottomRight())
                    .contains(view.viewport().toScreen(embedding.places[row]))) {
                inside.push_back(embedding.cells[row]);
            }
        }
        QVERIFY(state.selection.group);
        QCOMPARE(state.selection.group->cells, inside);
        app.chooseTheme(Qt::ColorScheme::Dark);
        settleTypes(app);
        app.photograph("types-lasso-dark");

        showView(app, "cell_types");
        app.run("type-from-cells");
        app.find<QInputDialog>({}).setTextValue("Mine");
        app.find<QInputDialog>({}).accept();
        auto& search = app.find<QLineEdit>("find");
        QTest::keyClicks(&search, "mine");
        QTest::keyClick(&search, Qt::Key_Return);
        QVERIFY(state.selection.group);
        QCOMPARE(state.selection.group->cells, inside);
    }

    void typesOutlastAMoveOfTheLowestScore() const {
        WindowDriver app;
        app.openAt(folder / "untyped", "segmentation");
        app.run("segment");
        app.run("types");
        app.run("cluster");
        const Cells before = app.state().dataset->cells;
        app.workspace().setScoreCut(0.8);
        app.settle();
        const Cells& after = app.state().dataset->cells;
        QCOMPARE(app.state().segmentation->options.scoreCut, 0.8);
        QCOMPARE(after.types.texts(),
                 before.types.rowsAt(matchNames(after.ids, before.ids)).texts());
    }

    void theDemosTranscriptsLeadToANamedSignalOnTheTissue() {
        WindowDriver app;
        const ui::TissueState& state = app.state();
        WindowDriver::click(app.button("Open the demo"));
        app.settle();
        app.run("segmentation");
        app.run("segment");
        app.run("types");
        app.run("cluster");
        settleTypes(app);
        QVERIFY(state.segmentation && state.dataset->cells.types.names.front() == "Cluster 1");
        for (const SimulatedType type : {SimulatedType::Fibroblast, SimulatedType::Macrophage}) {
            const TypeDescription& known = simulatedTypes()[static_cast<int>(type)];
            rename(app, rowMarkedBy(app, known.genes), known.name.c_str());
        }
        app.photograph("journey-types");

        app.run("signalling");
        app.run("find-signals");
        auto& table = app.find<ui::ResultTable>("signals");
        const QModelIndexList rows = table.model()->match(
            table.model()->index(0, 2), Qt::DisplayRole, "CSF1", 1, Qt::MatchExactly);
        QCOMPARE(rows.size(), 1);
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualRect(rows.front()).center());
        app.settle();
        app.photograph("journey-signal");
        const auto lit = state.selection.contacts;
        QVERIFY(lit && lit->contacts.size() > 50);
        const Cells& cells = state.dataset->cells;
        for (const Evidence& evidence : lit->contacts) {
            QCOMPARE(cells.types[evidence.contact.sender], "Fibroblast");
            QCOMPARE(cells.types[evidence.contact.receiver], "Macrophage");
            QCOMPARE(state.signalling->levels->panel.receptorOf(evidence.pair), "CSF1R");
        }
        const Scratch scratch;
        app.exportTo("export-view", scratch / "journey.svg");
        VERIFY_CONTAINS(readFile(scratch / "journey.svg").c_str(), "CSF1R");
    }
};

JUXTA_SUITE(TypesStepTest)

} // namespace juxta::test

#include "types_step_test.moc"
