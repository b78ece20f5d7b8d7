#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/result_table.h"

#include <QComboBox>
#include <QMimeData>
#include <QTableWidget>

namespace juxta::test {
namespace {

/// Six folders, of which the last three have planted signals.
void dropSamples(WindowDriver& app, const Scratch& scratch) {
    QList<QUrl> urls;
    for (std::uint64_t mouse = 1; mouse <= 6; ++mouse) {
        const auto folder = scratch / std::format("study/mouse{}", mouse);
        writeXeniumFolder(
            folder,
            signallingTissue({.cells = 1500, .planted = mouse > 3 ? 1U : 0U, .seed = mouse}), {},
            quietJob);
        urls << QUrl::fromLocalFile(folder.c_str());
    }
    QMimeData dropped;
    dropped.setUrls(urls);
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &dropped, {}, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &dropped, {}, {});
    QCoreApplication::sendEvent(&app.window(), &enter);
    QCoreApplication::sendEvent(&app.window(), &drop);
    app.settle();
}

} // namespace

class SamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void droppedSamplesAreGroupedByTypingAndCompared() {
        WindowDriver app;
        const Scratch scratch;
        dropSamples(app, scratch);
        const ui::TissueState& state = app.state();
        const Labels& samples = state.dataset->cells.samples;
        QCOMPARE(samples.names.size(), 6U);
        QVERIFY(std::ranges::all_of(state.graph->proximal, [&](Edge edge) {
            return samples.codes[edge.first] == samples.codes[edge.second];
        }));
        auto& table = app.find<QTableWidget>("sample-groups");
        QVERIFY(!table.isVisible());
        app.showTab("Samples");
        QVERIFY(!app.find<QPushButton>("samples-compare").isEnabled());
        app.photograph("samples-empty");

        app.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&app.window()));
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualItemRect(table.item(0, 2)).center());
        for (int row = 0; row < 6; ++row) {
            // Their letters are shortcuts of the tools.
            QTest::keyClicks(QApplication::focusWidget(), row < 3 ? "healthy" : "plaque");
            QTest::keyClick(QApplication::focusWidget(), row < 5 ? Qt::Key_Tab : Qt::Key_Return);
            QTest::qWait(1);
        }
        app.run("samples-compare");
        QCOMPARE(app.find<QLabel>("samples-heading").text(),
                 "plaque (3 samples) against healthy (3 samples)");
        app.photograph("samples-composition");

        app.find<QComboBox>("samples-result-view").setCurrentText("Genes");
        app.find<QComboBox>("group-genes-type").setCurrentText("A");
        auto& genes = app.find<ui::ResultTable>("group-genes");
        QTest::qWait(1);
        const QModelIndex first = genes.model()->index(0, 0);
        QTest::mouseClick(genes.viewport(), Qt::LeftButton, {}, genes.visualRect(first).center());
        QCOMPARE(state.colourBy, ui::ColourBy::Gene);
        QCOMPARE(state.dataset->expression.genes[state.gene], "PDGFB");
        QCOMPARE_GT(first.siblingAtColumn(1).data().toDouble(), 0.5);
        app.photograph("samples-genes");

        app.chooseTheme(Qt::ColorScheme::Dark);
        app.find<QComboBox>("samples-result-view").setCurrentText("Signals");
        QCOMPARE(app.find<ui::ResultTable>("group-signals").model()->index(0, 2).data(), "PDGFB");
        app.photograph("samples-signals-dark");
        app.chooseTheme(Qt::ColorScheme::Light);
    }

    void groupsComeFromATableAndOneSampleEachGivesNoTest() {
        WindowDriver app;
        const Scratch scratch;
        dropSamples(app, scratch);
        app.showTab("Samples");
        WindowDriver::click(app.find<QPushButton>("load-groups"));
        app.answerDialog(scratch.write("groups.csv", "sample,group\nmouse5,wild\nmouse2,mutant\n"));
        app.settle();
        QCOMPARE(app.find<QTableWidget>("sample-groups").item(1, 2)->text(), "mutant");
        app.run("samples-compare");
        QCOMPARE(app.find<QLabel>("samples-heading").text(),
                 "mutant (1 sample) against wild (1 sample)");
        VERIFY_CONTAINS(app.find<QLabel>("samples-notices").text(), "sample");
        app.photograph("samples-unreplicated");

        app.workspace().open(scratch / "study/mouse1");
        app.settle();
        QVERIFY(!app.find<QWidget>("samples").isVisible());
    }
};

JUXTA_SUITE(SamplesTest)

} // namespace juxta::test

#include "samples_test.moc"
