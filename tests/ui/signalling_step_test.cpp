#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/edge_model.h"
#include "ui/panels/result_table.h"
#include "ui/plots/chart_view.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>

namespace juxta::test {
namespace {

std::string tableOf(const Dataset& dataset, bool withTypes) {
    std::string text = withTypes ? "id,x,y,cell_type" : "id,x,y";
    for (const std::string& gene : dataset.expression.genes) {
        text += "," + gene;
    }
    for (std::size_t cell = 0; cell < dataset.cells.size(); ++cell) {
        const auto [x, y] = dataset.cells.positions[cell];
        text += std::format("\nc{},{},{}", cell, x, y);
        text += withTypes ? std::format(",{}", dataset.cells.types[cell]) : "";
        std::vector<float> values(dataset.expression.genes.size());
        for (const auto [gene, value] : dataset.expression.cells[cell]) {
            values[gene] = value;
        }
        for (const float value : values) {
            text += std::format(",{}", value);
        }
    }
    return text + "\n";
}

QString cellText(const QTableView& table, int row, const QString& heading) {
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        if (table.model()->headerData(column, Qt::Horizontal) == heading) {
            return table.model()->index(row, column).data().toString();
        }
    }
    return "No such column";
}

void clickRow(QTableView& table, int row) {
    table.scrollTo(table.model()->index(row, 0));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      {10, table.rowViewportPosition(row) + 4});
}

int chosenRow(const QTableView& table) {
    return table.selectionModel()->selectedRows().value(0).row();
}

ui::ChartView& showChart(WindowDriver& app, const QString& name) {
    auto& chooser = app.find<QComboBox>("signalling-charts-view");
    chooser.setCurrentIndex(chooser.findData(name));
    QTest::qWait(1);
    return app.find<ui::ChartView>(name);
}

/// Just inside the middle of its first side, which for a chord is on the rim.
void clickSpot(ui::ChartView& view, std::size_t item) {
    const auto spot = std::ranges::find(view.chart().spots, item, &Chart::Spot::item);
    if (!view.isVisible() || spot == view.chart().spots.end()) {
        throw std::runtime_error("A user could not click that");
    }
    const Point side = spot->outline[1] - spot->outline[0];
    const Point at =
        spot->outline[0] + side * 0.5 + Point{-side.y, side.x} * (2 / distance(side, {}));
    QTest::mouseClick(&view, Qt::LeftButton, {},
                      view.placement().map(QPointF(at.x, at.y)).toPoint());
}

float countOf(const Dataset& dataset, std::uint32_t cell, const std::string& name) {
    for (const auto [gene, value] : dataset.expression.cells[cell]) {
        if (dataset.expression.genes[gene] == name) {
            return value;
        }
    }
    return 0;
}

QString stateOf(WindowDriver& app) {
    return app.find<QLabel>("signalling-state").text();
}

} // namespace

class SignallingStepTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

    void findSignals(WindowDriver& app) const {
        app.openAt(folder / "cells.csv", "signalling");
        app.run("find-signals");
    }

private Q_SLOTS:
    void initTestCase() const {
        const Dataset tissue = signallingTissue();
        std::ignore = folder.write("cells.csv", tableOf(tissue, true));
        std::ignore = folder.write("untyped.csv", tableOf(signallingTissue({.cells = 100}), false));
    }

    void aRowLightsExactlyItsContacts() const {
        WindowDriver app;
        app.openAt(folder / "cells.csv", "signalling");
        VERIFY_CONTAINS(app.find<QLabel>("measured-pairs").text(), "both sides of");
        app.photograph("signalling-ready");
        app.run("find-signals");
        QCOMPARE(stateOf(app), "Done");
        auto& table = app.find<ui::ResultTable>("signals");
        QVERIFY(table.isVisible() && app.find<ui::ChartView>("signal-dots").isVisible());
        QCOMPARE(app.window().size(), QSize(1366, 768));
        QTest::keyClicks(&app.find<QLineEdit>("signal-search"), "cxcr4 cxcl");
        QCOMPARE(table.model()->rowCount(), 1);
        QCOMPARE(cellText(table, 0, "Sender") + cellText(table, 0, "Receiver"), "BC");
        QCOMPARE(cellText(table, 0, "Spill-over"), "Not seen");
        clickRow(table, 0);

        const Dataset& dataset = *app.state().dataset;
        std::vector<Contact> expected;
        for (const Edge edge : app.state().graph->proximal) {
            std::ranges::copy_if(bothWays(edge), std::back_inserter(expected), [&](Contact way) {
                return dataset.cells.types[way.sender] == "B" &&
                       dataset.cells.types[way.receiver] == "C" &&
                       countOf(dataset, way.sender, "CXCL12") > 0 &&
                       countOf(dataset, way.receiver, "CXCR4") > 0;
            });
        }
        QVERIFY(expected.size() > 100);
        QVERIFY(std::ranges::is_permutation(app.state().selection.contacts->contacts, expected, {},
                                            &Evidence::contact));
        app.photograph("signalling-lit");
        app.exportTo("export-view", folder / "lit.svg");
        const QString figure = readFile(folder / "lit.svg").c_str();
        VERIFY_CONTAINS(figure, "CXCL12 → CXCR4");
        VERIFY_CONTAINS(figure, QString("%1 active contacts").arg(expected.size()));

        // The head is at the receiver: beside the shaft there is ink at that end alone.
        const Point from = dataset.cells.positions[expected[40].sender];
        const Point to = dataset.cells.positions[expected[40].receiver];
        app.lookAt(from, 3);
        app.photograph("signalling-near");
        app.lookAt(from, 12);
        const Point along = (to - from) * (1 / (distance(from, to) * app.view().viewport().scale));
        const Point aside = Point{-along.y, along.x} * 2.4;
        QCOMPARE_LT(app.colourAt(to - along * 17 + aside).lightness(), 128);
        QCOMPARE_GT(app.colourAt(from + along * 17 + aside).lightness(), 128);

        app.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&app.window()));
        QTest::keyClick(&app.window(), Qt::Key_Escape);
        QVERIFY(!app.state().selection.contacts);
        QCOMPARE(chosenRow(table), -1);
    }

    void theRowAndTheDotFollowEachOther() const {
        WindowDriver app;
        findSignals(app);
        auto& table = app.find<ui::ResultTable>("signals");
        auto& dots = app.find<ui::ChartView>("signal-dots");
        const SignallingResult& result = *app.state().signalling;
        QCOMPARE(table.model()->rowCount(), result.found);
        clickSpot(dots, 2);
        QCOMPARE(chosenRow(table), 2);
        const QImage third = dots.grab().toImage();
        clickRow(table, 0);
        QVERIFY(dots.grab().toImage() != third);
        clickRow(table, 2);
        QVERIFY(dots.grab().toImage() == third);

        const QString ligand = cellText(table, 2, "Ligand");
        table.sortByColumn(2, Qt::AscendingOrder);
        QCOMPARE(cellText(table, chosenRow(table), "Ligand"), ligand);
        WindowDriver::click(app.find<QCheckBox>("all-signals"));
        QCOMPARE(table.model()->rowCount(), result.tested.size());
        QCOMPARE(cellText(table, 0, "Ligand"), "AREG");
        QCOMPARE(cellText(table, chosenRow(table), "Ligand"), ligand);
        app.chooseTheme(Qt::ColorScheme::Dark);
        app.photograph("signalling-dark");
        app.chooseTheme(Qt::ColorScheme::Light);

        QTest::keyClicks(&app.find<QLineEdit>("signal-search"), "VEGFA");
        WindowDriver::click(app.find<QPushButton>("export-shown-signals"));
        app.answerDialog(folder / "shown.csv");
        app.settle();
        QCOMPARE(QString(readFile(folder / "shown.csv").c_str()).count("VEGFA"),
                 table.model()->rowCount());
        QVERIFY(readFile(folder / "shown.csv").find("AREG") == std::string::npos);
        QTest::keyClicks(&app.find<QLineEdit>("signal-search"), "?");
        VERIFY_CONTAINS(app.find<QLabel>("signals-explanation").text(), "No row matches");

        app.find<QAction>("export-signalling").trigger();
        std::filesystem::create_directory(folder / "all");
        app.answerDialog(folder / "all");
        app.settle();
        for (const char* name : {"signalling.csv", "signals.svg", "co_occurrence/4-d.svg"}) {
            QVERIFY2(std::filesystem::exists(folder / "all" / name), name);
        }
    }

    void squaresAndChordsLightTheirTypesInEitherNetwork() const {
        WindowDriver app;
        app.openAt(folder.write("small.csv", tableOf(signallingTissue({.cells = 400}), true)),
                   "signalling");
        app.run("find-signals");
        const auto litAreOf = [&](const char* first, const char* second) {
            const Labels& types = app.state().dataset->cells.types;
            return std::ranges::all_of(app.state().selection.contacts->contacts,
                                       [&](const Evidence& lit) {
                                           return types[lit.contact.sender] == first &&
                                                  types[lit.contact.receiver] == second;
                                       });
        };
        auto& map = showChart(app, "type-pairs");
        auto& network = app.find<QComboBox>("type-pairs-network");
        QVERIFY(!network.isVisible());
        clickSpot(map, 2);
        QVERIFY(litAreOf("A", "C") && !app.state().selection.contacts->directed);
        QCOMPARE(app.state().selection.contacts->contacts.size(),
                 app.state().signalling->typePairs[2].contacts);
        clickSpot(showChart(app, "type-chords"), 6);
        QVERIFY(litAreOf("B", "D"));
        auto& around = showChart(app, "co-occurrence");
        app.find<QComboBox>("centre-type").setCurrentText("C");
        QCOMPARE(around.chart().title, "Types around C");

        app.run("interactions");
        app.run("train");
        app.run("signalling");
        showChart(app, "type-pairs");
        QVERIFY(network.isVisible());
        network.setCurrentIndex(1);
        for (const float threshold : {app.state().threshold, 0.F}) {
            app.workspace().setThreshold(threshold);
            WindowDriver::waitUntil([&] { return !map.chart().spots.empty(); }, "the count");
            QVERIFY(!app.state().selection.contacts);
            clickSpot(map, 0);
            const auto& codes = app.state().dataset->cells.types.codes;
            QCOMPARE(
                std::ssize(app.state().selection.contacts->contacts),
                std::ranges::count_if(app.state().interactions->pairs, [&](const ScoredPair& pair) {
                    return pair.score >= threshold && codes[pair.cells.first] == 0 &&
                           codes[pair.cells.second] == 0;
                }));
        }
        app.photograph("signalling-reconstructed");
    }

    void aRenameCarriesOverAndOtherChangesOutdate() const {
        WindowDriver app;
        findSignals(app);
        auto& table = app.find<ui::ResultTable>("signals");
        auto& fdr = app.find<QDoubleSpinBox>("fdr");
        fdr.setValue(0.01);
        QCOMPARE(stateOf(app), "Out of date");
        fdr.setValue(0.05);
        QCOMPARE(stateOf(app), "Done");

        auto renamed = std::make_shared<Dataset>(*app.state().dataset);
        renamed->cells.types.names[1] = "<b>";
        app.workspace().setTypes(renamed, {0x111111, 0x123456, 0x333333, 0x444444});
        app.settle();
        QCOMPARE(stateOf(app), "Done");
        QTest::keyClicks(&app.find<QLineEdit>("signal-search"), "CXCL12 <b>");
        QCOMPARE(cellText(table, 0, "Sender"), "<b>");
        VERIFY_CONTAINS(toSvg(app.find<ui::ChartView>("signal-dots").chart()).c_str(), "#123456");

        auto merged = std::make_shared<Dataset>(*renamed);
        merged->cells.types = {.names = {"All"},
                               .codes = std::vector<std::int32_t>(merged->cells.size())};
        app.workspace().setTypes(merged, {0x111111});
        app.settle();
        QCOMPARE(stateOf(app), "Out of date");
        VERIFY_CONTAINS(app.find<QLabel>("signals-explanation").text(), "Out of date");
        clickRow(table, 0);
        app.exportTo("export-view", folder / "stale.svg");
        VERIFY_CONTAINS(readFile(folder / "stale.svg").c_str(), "To C");
    }

    void whatIsMissingIsExplained() const {
        WindowDriver app;
        app.openAt(folder / "untyped.csv", "signalling");
        QVERIFY(!app.find<QPushButton>("find-signals").isVisible());
        app.photograph("signalling-untyped");
        app.run("go-to-types");
        QCOMPARE(app.workspace().step(), ui::Step::Types);

        app.openAt(folder / "cells.csv", "signalling");
        auto& field = app.find<QLineEdit>("signalling-pairs");
        field.setText((folder / "absent.csv").c_str());
        app.settle();
        VERIFY_CONTAINS(app.find<QLabel>("measured-pairs").text(), "absent.csv");
        QVERIFY(!app.find<QLabel>("error").isVisible());
        field.setText(folder.write("pairs.csv", "ligand,receptor\nWNT5A,FZD4\n").c_str());
        QCOMPARE(app.find<QLineEdit>("pairs").text(), field.text());
        app.run("find-signals");
        QVERIFY(!app.find<ui::ResultTable>("signals").isVisible());
        VERIFY_CONTAINS(app.find<QLabel>("signals-explanation").text(), "has both its ligand");
        app.photograph("signalling-obstacle");
        QCOMPARE(showChart(app, "type-pairs").chart().spots.size(), 16U);
        app.clickTissue(app.state().dataset->cells.positions[900]);
        QVERIFY(app.find<QLabel>("evidence-note").isVisible());
        VERIFY_CONTAINS(app.find<QLabel>("evidence-note").text(), "has both its ligand");

        app.run("signalling-pairs-public");
        QVERIFY(app.find<QWidget>("CellTalkDB-mouse.txt").isVisible());
        QVERIFY(app.window().findChild<QWidget*>("MERFISH.h5ad") == nullptr);
    }

    void anEdgeShowsItsPairsInTheInspectorAndTheTable() const {
        WindowDriver app;
        app.openAt(folder.write("small.csv", tableOf(signallingTissue({.cells = 400}), true)),
                   "neighbours");
        const auto clickNeighbour = [&] {
            const auto& list = app.find<QTreeWidget>("inspector-neighbours");
            QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                              list.visualItemRect(list.topLevelItem(0)->child(0)).center());
            app.settle();
            return list.topLevelItem(0)->child(0)->text(0);
        };
        app.clickTissue(app.state().dataset->cells.positions[210]);
        app.settle();
        const QString beside = clickNeighbour();
        const auto all =
            evidenceOn(*app.state().pairLevels, app.state().selection.edge.value_or(Edge()));
        const auto& list = app.find<QTreeWidget>("evidence");
        QVERIFY(list.isVisible());
        QCOMPARE(list.topLevelItemCount(), all.size());
        const QTreeWidgetItem& first = *list.topLevelItem(0);
        QCOMPARE(first.text(0), all[0].contact.sender == 210 ? "Sends" : "Receives");
        QVERIFY(
            first.text(1).startsWith(app.state().pairLevels->panel.ligandOf(all[0].pair).c_str()));
        VERIFY_CONTAINS(beside, first.text(0) + " " + first.text(1) + ", " + first.text(2));
        app.photograph("evidence");

        app.run("interactions");
        app.run("train");
        app.showTab("Edges");
        auto& table = app.find<QTableView>("edges");
        const auto& model = *qobject_cast<ui::EdgeModel*>(table.model());
        const auto strongestOn = [&](int row) {
            const auto evidence = evidenceOn(*app.state().pairLevels, model.pairAt(row).cells);
            return evidence.empty() ? Evidence() : evidence.front();
        };
        table.sortByColumn(ui::columnOf(ui::EdgeField::Strength), Qt::DescendingOrder);
        WindowDriver::waitUntil(
            [&] {
                std::vector<float> strengths(model.rowCount());
                std::ranges::generate(
                    strengths, [&, row = 0]() mutable { return strongestOn(row++).strength; });
                return std::ranges::is_sorted(strengths, std::greater());
            },
            "the sort");
        QCOMPARE(cellText(table, 0, "Strength"), ui::fixed(strongestOn(0).strength, 2));
        QCOMPARE(cellText(table, 0, "Way"),
                 strongestOn(0).contact.sender == model.pairAt(0).cells.first ? "A → B" : "B → A");
        clickRow(table, 0);
        QCOMPARE(list.topLevelItem(0)->text(1), cellText(table, 0, "Strongest pair"));
        app.photograph("evidence-edges");
    }

    void eachSegmentationKeepsItsOwnAndIsComparedWithTheOther() const {
        writeXeniumFolder(folder / "slide", simulated(1500), {}, quietJob);
        WindowDriver app;
        app.openAt(folder / "slide", "segmentation");
        const auto asOpened = app.state().pairLevels;
        app.workspace().segmentationOptions.rule = AssignmentRule::Expansion;
        app.workspace().segment();
        WindowDriver::waitUntil([&] { return app.state().segmentation != nullptr; }, "the cells");
        QVERIFY(app.state().pairLevels != asOpened);
        app.settle();
        app.run("signalling");
        app.run("find-signals");
        const auto result = app.state().signalling;
        QCOMPARE(result->otherName, "the cells as opened");
        QCOMPARE_GT(result->found, 0U);
        QCOMPARE(cellText(app.find<ui::ResultTable>("signals"), 0, "In both"),
                 result->tested[0].otherFdr <= 0.05 ? "Yes" : "No");
        clickRow(app.find<ui::ResultTable>("signals"), 0);
        app.photograph("signalling-both");
        app.workspace().useSegmentedCells(false);
        QVERIFY(!app.state().signalling && !app.state().pairLevels);
        QVERIFY(!app.find<ui::ChartView>("signal-dots").isVisible());
        app.workspace().useSegmentedCells(true);
        QCOMPARE(app.state().signalling, result);
    }
};

JUXTA_SUITE(SignallingStepTest)

} // namespace juxta::test

#include "signalling_step_test.moc"
