#include "core/io/table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

namespace juxta::test {
namespace {

/// The rows of the inspector's list that have a range, as cell indices.
std::set<std::uint32_t> listed(WindowDriver& app, const QString& range) {
    std::set<std::uint32_t> cells;
    for (const QTreeWidgetItem* item :
         app.find<QTreeWidget>("inspector-neighbours").findItems(range, Qt::MatchExactly)) {
        cells.insert(item->data(0, Qt::UserRole).toUInt());
    }
    return cells;
}

/// By brute force: the k nearest of a cell, and the cells that have it among theirs.
std::set<std::uint32_t> proximalCells(const std::vector<Point>& positions, std::uint32_t cell,
                                      int k) {
    const auto isAmongNearest = [&](std::size_t from, std::size_t to) {
        return std::ranges::count_if(positions, [&](Point other) {
                   return distance(positions[from], other) <
                          distance(positions[from], positions[to]);
               }) <= k;
    };
    std::set<std::uint32_t> cells;
    for (std::uint32_t other = 0; other < positions.size(); ++other) {
        if (other != cell && (isAmongNearest(cell, other) || isAmongNearest(other, cell))) {
            cells.insert(other);
        }
    }
    return cells;
}

} // namespace

class UiRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seqFishFromOpeningToExport() {
        const Scratch scratch;
        WindowDriver app;
        WindowDriver::click(app.button("Open a file"));
        app.answerDialog(dataPath("seqfish/seqfish_dataframe.csv"));
        app.settle();
        const ui::TissueState& state = app.state();
        const std::vector<Point>& positions = state.dataset->cells.positions;
        QCOMPARE(positions.size(), 1597U);

        constexpr std::uint32_t cell = 811;
        app.zoomAt(positions[cell], 9);
        app.clickTissue(positions[cell]);
        QCOMPARE(app.find<QLabel>("inspector-title").text(), "Cell 812");
        QCOMPARE(listed(app, "Kp"), proximalCells(positions, cell, 2));
        const CellGraph expected = buildCellGraph(state.dataset->cells, {}, {}, quietJob);
        const IndexRows intermediate = adjacencyOf(expected.intermediate, positions.size());
        QVERIFY(!intermediate[cell].empty());
        QVERIFY(std::ranges::equal(listed(app, "Kir"), intermediate[cell]));
        QCOMPARE(app.colourAt(positions[cell]), ui::figure2::query);
        QCOMPARE(app.colourAt(positions[*listed(app, "Kp").begin()]), ui::figure2::proximal);
        QCOMPARE(app.colourAt(positions[intermediate[cell].front()]), ui::figure2::intermediate);
        app.photograph("seqfish-neighbourhood");

        for (int step = 0; step < 3; ++step) {
            WindowDriver::nudge(app.find<QSlider>("kp-slider"));
        }
        app.settle();
        QCOMPARE(listed(app, "Kp"), proximalCells(positions, cell, 5));
        QCOMPARE(state.graph->proximal.size(), 4703U);

        WindowDriver::click(app.find<QPushButton>("interactions"));
        WindowDriver::click(app.find<QPushButton>("train"));
        const int early = app.waitForEpochs(1);
        app.clickTissue(positions[cell + 1]);
        QCOMPARE(app.find<QLabel>("inspector-title").text(), "Cell 813");
        QCOMPARE_GT(app.waitForEpochs(early + 1), early);
        QVERIFY(app.busy());
        app.settle();
        QCOMPARE_GT(state.interactions->model.testAp, 0.9);
        WindowDriver::click(app.button("Fit the tissue"));
        app.clickTissue(state.bounds.low);
        app.photograph("seqfish-reconstruction");

        app.clickTissue(positions[cell]);
        app.photograph("seqfish-genes");
        app.showTab("Pair");
        app.workspace().select(
            {.cell = cell, .edge = Edge::between(cell, *listed(app, "Kp").begin())});
        VERIFY_CONTAINS(app.find<QLabel>("gene-words").text(), "scaled");
        app.photograph("seqfish-pair");
        app.workspace().select({});

        app.showTab("Edges");
        app.exportTo("export-edges", scratch / "edges.csv");
        QCOMPARE(Table(scratch / "edges.csv", quietJob).rowCount(),
                 app.find<QTableView>("edges").model()->rowCount());
        app.exportTo("export-view", scratch / "view.svg");
        VERIFY_CONTAINS(readFile(scratch / "view.svg").c_str(), ">Reconstruction<");
    }

    void prostateFromOpeningToExport() {
        const Scratch scratch;
        WindowDriver app;
        WindowDriver::click(app.button("Open a folder"));
        app.answerDialog(dataPath("xenium-prostate-nuclei"));
        app.settle();
        WindowDriver::click(app.find<QPushButton>("segment"));
        const int early = app.waitForEpochs(1);
        const double scale = app.view().viewport().scale;
        app.zoomAt({2080, 2160}, 7);
        QCOMPARE_GT(app.view().viewport().scale, scale);
        QVERIFY(app.busy());
        QCOMPARE_GT(app.waitForEpochs(early + 1), early);
        app.settle();

        const ui::TissueState& state = app.state();
        QVERIFY(state.segmentation);
        QCOMPARE(state.dataset->cellOutlines.size(), state.dataset->cells.size());
        QCOMPARE(app.find<QTreeWidget>("quality").topLevelItemCount(), 4);
        app.photograph("prostate-segmentation");
        app.exportTo("export-assignment", scratch / "assignment.parquet");
        QCOMPARE(Table(scratch / "assignment.parquet", quietJob).labels(1).texts(),
                 cellIdsOfTranscripts(*state.dataset));
        app.exportTo("export-view", scratch / "view.png");
        VERIFY_NEAR(QImage((scratch / "view.png").c_str()).width(), 183 / 25.4 * 450, 2);

        WindowDriver::click(app.find<QPushButton>("neighbours"));
        WindowDriver::click(app.button("Fit the tissue"));
        app.clickTissue(state.dataset->cells.positions[100]);
        QCOMPARE(listed(app, "Kp"), proximalCells(state.dataset->cells.positions, 100, 2));
    }
};

JUXTA_SUITE(UiRealDataTest)

} // namespace juxta::test

#include "ui_real_data_test.moc"
