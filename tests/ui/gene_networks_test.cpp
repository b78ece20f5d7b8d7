#include "core/base/random.h"
#include "core/io/table.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/figures/gene_order.h"
#include "ui/panels/edge_model.h"
#include "ui/panels/gene_view.h"

#include <QAction>
#include <QSvgRenderer>

namespace juxta::test {
namespace {

using ui::GeneRing;

/// Even cells express only the ligand LIG, and odd ones only the receptor REC. The other genes
/// vary together in threes.
std::string tableOfSenders(int otherGenes, int offset = 0) {
    Random random(3);
    std::string text = "id,x,y,LIG,REC";
    for (int gene = 0; gene < otherGenes; ++gene) {
        text += std::format(",Gene{}", gene);
    }
    for (int cell = 0; cell < 120; ++cell) {
        text += std::format("\nc{},{},{},{},{}", cell, cell % 12 * 20, cell / 12 * 30,
                            cell % 2 == 0 ? 9 : offset, cell % 2 == 1 ? 9 : offset);
        std::size_t shared = 0;
        for (int gene = 0; gene < otherGenes; ++gene) {
            shared = gene % 3 == 0 ? random.below(30) : shared;
            text += std::format(",{}", shared + random.below(9));
        }
    }
    return text + "\n";
}

void trainOnSenders(WindowDriver& app, const Scratch& scratch, const std::string& table) {
    app.openAt(scratch.write("cells.csv", table), "interactions");
    app.workspace().interactionOptions.pairsFile =
        scratch.write("pairs.csv", "ligand,receptor\nLIG,REC\n");
    app.run("train");
}

const ui::GeneFigure& shown(WindowDriver& app) {
    const auto& view = app.find<ui::GeneView>("gene-view");
    if (!view.isVisible()) {
        throw std::runtime_error("No gene figure is in view");
    }
    return view.figure();
}

ui::PairLadder shownLadder(WindowDriver& app) {
    return shown(app).ladder.value_or(ui::PairLadder());
}

void hover(ui::GeneView& view, QPoint at) {
    QMouseEvent move(QEvent::MouseMove, at, view.mapToGlobal(at), Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(&view, &move);
}

std::ptrdiff_t countOf(const GeneRing& ring, GeneRing::Kind kind) {
    return std::ranges::count(ring.chords, kind, &GeneRing::Chord::kind);
}

} // namespace

class GeneNetworksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCellShowsItsNetworksAndExportsThem() {
        const Scratch scratch;
        WindowDriver app;
        writeXeniumFolder(scratch / "tissue", simulated(300), {}, quietJob);
        app.openAt(scratch / "tissue", "interactions");
        app.workspace().interactionOptions.model.epochs = 10;
        app.run("train");
        const InferredGenes& genes = *app.state().interactions->genes;
        QVERIFY(!app.find<QAction>("export-cell-genes").isEnabled());
        app.clickTissue(app.state().dataset->cells.positions[5]);
        QVERIFY(app.window().minimumSizeHint().height() <= 700);

        const GeneRing initial = shown(app).rings.at(0);
        QVERIFY(!initial.chords.empty());
        QCOMPARE(initial.chords.size(), genes.linksOf(5).size());
        QCOMPARE(countOf(initial, GeneRing::Kind::Negative),
                 std::ranges::count_if(genes.linksOf(5),
                                       [](auto link) { return link.partialCorrelation < 0; }));
        app.photograph("genes-initial");

        auto& view = app.find<ui::GeneView>("gene-view");
        for (std::uint32_t gene = 0; gene < initial.places.size(); ++gene) {
            hover(view, view.positionOf(gene));
            QCOMPARE(view.hoveredGene(), gene);
        }
        const GeneRing::Chord strongest = initial.chords.back();
        hover(view, view.positionOf(strongest.first));
        VERIFY_CONTAINS(view.toolTip(), "with<br>" + initial.names[strongest.second]);
        app.photograph("genes-hover");
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.positionOf(strongest.first));
        QCOMPARE(app.state().dataset->expression.genes[app.state().gene],
                 genes.chosen.names[strongest.first]);

        app.showTab("Refined");
        const GeneRing refined = shown(app).rings.at(0);
        QCOMPARE(refined.places, initial.places);
        QCOMPARE(countOf(refined, GeneRing::Kind::Kept) + countOf(refined, GeneRing::Kind::New),
                 std::ssize(initial.chords));
        app.chooseTheme(Qt::ColorScheme::Dark);
        app.photograph("genes-refined-dark");

        app.exportTo("export-cell-genes", scratch / "cell.csv");
        const Table table(scratch / "cell.csv", quietJob);
        QCOMPARE(table.rowCount(), refined.chords.size());
        QCOMPARE(table.labels(0).names, std::vector<std::string>{"6"});
        VERIFY_NEAR(table.numbers(4).front(), refined.chords.back().value, 1e-5);
        app.exportTo("export-gene-networks", scratch / "all.parquet");
        QCOMPARE(Table(scratch / "all.parquet", quietJob).rowCount(),
                 genes.networks.cells.values.size());
        for (const std::string extension : {".png", ".pdf", ".svg"}) {
            app.exportTo("export-gene-figure", scratch / ("networks" + extension));
        }
        QVERIFY(!QImage((scratch / "networks.png").c_str()).isNull());
        QVERIFY(readFile(scratch / "networks.pdf").starts_with("%PDF"));
        QVERIFY(QSvgRenderer(QString((scratch / "networks.svg").c_str())).isValid());
        VERIFY_CONTAINS(readFile(scratch / "networks.svg").c_str(), "Simulated tissue");

        // The large view follows the selection, and outlasts the result.
        app.run("enlarge-genes");
        auto& large = app.find<ui::GeneView>("large-gene-view");
        app.workspace().select({.cell = 6});
        VERIFY_CONTAINS(large.figure().rings.at(1).title, "Cell 7");
        app.photograph("genes-large-dark", large.window());
        app.workspace().select({.edge = app.state().graph->proximal.front()});
        QVERIFY(large.figure().ladder && large.figure().rings.size() == 2);
        app.photograph("genes-pair-dark");
        app.exportTo("export-pair-figure", scratch / "pair.png");
        app.workspace().open(scratch / "tissue", {});
        app.settle();
        QVERIFY(large.figure().empty());
    }

    void arrowsRunFromLigandToReceptor() {
        const Scratch scratch;
        WindowDriver app;
        trainOnSenders(app, scratch, tableOfSenders(6));
        const auto& positions = app.state().dataset->cells.positions;
        app.workspace().select({.cell = 41});
        const auto& list = app.find<QTreeWidget>("inspector-neighbours");
        QTest::qWait(1);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.findItems("c40", {}, 1).value(0)).center());
        app.settle();
        ui::PairLadder ladder = shownLadder(app);
        QCOMPARE(ladder.cells, (std::array<QString, 2>{"c41", "c40"}));
        QCOMPARE(ladder.names[ladder.rungs[1].at(0).genes.ligand], "LIG");
        QVERIFY(!ladder.rungs[0].at(0).expressed && ladder.rungs[1].at(0).expressed);
        VERIFY_CONTAINS(app.find<QLabel>("gene-words").text(), "Score ");

        app.workspace().select({});
        app.showTab("Edges");
        app.workspace().setThreshold(1);
        app.lookAt(positions[64], 4);
        app.clickTissue((positions[64] + positions[65]) * 0.5);
        QCOMPARE(app.state().selection.edge, Edge::between(64, 65));
        ladder = shownLadder(app);
        QVERIFY(ladder.rungs[0].at(0).expressed && !ladder.rungs[1].at(0).expressed);
        auto& table = app.find<QTableView>("edges");
        const auto& model = *qobject_cast<ui::EdgeModel*>(table.model());
        QCOMPARE(model.pairAt(table.selectionModel()->selectedRows().at(0).row()).cells,
                 Edge::between(64, 65));

        table.selectRow(table.currentIndex().row() == 0 ? 1 : 0);
        QCOMPARE(shownLadder(app).cells[1],
                 "c" + QString::number(model.pairAt(table.currentIndex().row()).cells.second));
        app.workspace().select({.cell = 3});
        QCOMPARE(shown(app).rings.size(), 1U);
    }

    void whatCannotBeDrawnIsExplained() {
        const Scratch scratch;
        WindowDriver app;
        const ui::Selection pair = {.edge = Edge::between(40, 41)};
        trainOnSenders(app, scratch, tableOfSenders(6, -1));
        app.workspace().select(pair);
        VERIFY_CONTAINS(shown(app).words, "cannot say whether a gene is expressed");
        QVERIFY(!shownLadder(app).rungs[0].at(0).expressed);

        app.workspace().interactionOptions.pairsFile.clear();
        app.run("train");
        app.workspace().select(pair);
        VERIFY_CONTAINS(shown(app).words, "No listed ligand is among the 8 genes");
        QVERIFY(!app.find<QAction>("export-pair-figure").isEnabled());
        app.photograph("genes-no-pair");

        app.workspace().interactionOptions.model.blocks.geneGraph = false;
        app.run("train");
        app.workspace().select({.cell = 3});
        VERIFY_CONTAINS(shown(app).words, "no gene graph");
        QVERIFY(!app.find<QAction>("export-gene-networks").isEnabled());
    }

    void anExportNamesAllOfManyGenes() {
        const Scratch scratch;
        WindowDriver app;
        app.workspace().interactionOptions.genesPerCell = 150;
        trainOnSenders(app, scratch, tableOfSenders(148));
        app.workspace().select({.cell = 3});
        app.photograph("genes-many");
        app.exportTo("export-gene-figure", scratch / "many-genes.svg");
        const QString drawing = readFile(scratch / "many-genes.svg").c_str();
        QCOMPARE(shown(app).rings.at(0).names.size(), 150);
        for (const QString& name : shown(app).rings.at(0).names) {
            QCOMPARE(drawing.count(">" + name + "<"), 2);
        }
    }

    void aBorrowedNetworkNamesItsLandmark() {
        InferredGenes genes{
            .chosen = {.names = {"A", "B"}}, .landmarks = {1}, .networkOfCell = {0, 0}};
        genes.networks.geneCount = 2;
        genes.networks.cells.endRow();
        ui::TissueState state{
            .dataset = std::make_shared<Dataset>(Dataset{.cells = {.ids = {"p", "q"}}}),
            .interactions = std::make_shared<InteractionResult>(
                InteractionResult{.genes = std::make_shared<InferredGenes>(genes)}),
            .selection = {.cell = 0}};
        VERIFY_CONTAINS(ui::GeneFigure::compact(state, ui::GenePage::Initial).words,
                        "Cell p has the initial network of cell q");
        state.selection.cell = 1;
        QVERIFY(!ui::GeneFigure::compact(state, ui::GenePage::Initial).words.contains("landmark"));
    }

    void linkedGenesSitTogether() {
        GeneNetworks networks{.geneCount = 6};
        networks.cells.values = {{.first = 0, .second = 4, .partialCorrelation = 0.5},
                                 {.first = 1, .second = 5, .partialCorrelation = -0.4F},
                                 {.first = 0, .second = 5, .partialCorrelation = 0.1F}};
        networks.cells.endRow();
        const std::vector<std::uint32_t> places = ui::placesOfGenes(networks);
        QCOMPARE(std::set(places.begin(), places.end()),
                 (std::set<std::uint32_t>{0, 1, 2, 3, 4, 5}));
        for (const GeneNetworks::Link link : networks.cells.values) {
            QCOMPARE(std::abs(static_cast<int>(places[link.first] - places[link.second])), 1);
        }
    }
};

JUXTA_SUITE(GeneNetworksTest)

} // namespace juxta::test

#include "gene_networks_test.moc"
