#include "core/base/text.h"
#include "core/io/table.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>

namespace juxta::test {
namespace {

using ui::Layer;
using ui::Showing;

void openAndSegment(WindowDriver& app, const std::filesystem::path& tissue) {
    app.openAt(tissue, "segmentation");
    app.run("segment");
}

/// One that no other covers on the screen.
std::uint32_t loneTranscript(const ui::TissueState& state,
                             const std::function<bool(std::uint32_t)>& wanted) {
    const Transcripts& transcripts = *state.dataset->transcripts;
    for (std::uint32_t row = 0; row < transcripts.size(); ++row) {
        if (!wanted(row)) {
            continue;
        }
        int close = 0;
        for (std::size_t other = 0; other < transcripts.size(); ++other) {
            close += distance(transcripts.position(row), transcripts.position(other)) < 0.6 ? 1 : 0;
        }
        if (close == 1) {
            return row;
        }
    }
    throw std::runtime_error("The tissue has no such transcript");
}

QColor colourOf(WindowDriver& app, std::uint32_t row) {
    app.workspace().setLayerVisible(Layer::Nuclei, false);
    app.workspace().setLayerVisible(Layer::CellOutlines, false);
    const Point position = app.state().dataset->transcripts->position(row);
    if (app.view().viewport().scale < 15 ||
        !app.view().viewport().visible().grown(-1).contains(position)) {
        app.lookAt(position, 16);
    }
    return app.colourAt(position);
}

QColor unassignedColour() {
    return ui::mix(ui::Theme::light().muted, ui::Theme::light().background, 0.55);
}

void press(WindowDriver& app, Qt::Key key) {
    app.window().activateWindow();
    WindowDriver::waitUntil([&] { return app.window().isActiveWindow(); }, "the keyboard");
    QTest::keyClick(&app.view(), key);
    app.settle();
}

QString figureText(WindowDriver& app, const Scratch& scratch, const std::string& name) {
    app.exportTo("export-view", scratch / (name + ".svg"));
    return readFile(scratch / (name + ".svg")).c_str();
}

} // namespace

class SegmentationReviewTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        writeXeniumFolder(folder / "tissue", simulated(200), {}, quietJob);
    }

    void theCutPreviewsAndThenRemakesTheCells() const {
        const Scratch scratch;
        WindowDriver app;
        openAndSegment(app, folder / "tissue");
        const ui::TissueState& state = app.state();
        const auto before = state.segmentation;
        app.lookAt(state.bounds.centre(), 5);
        app.photograph("cut-before");
        const std::uint32_t doubtful = loneTranscript(state, [&](std::uint32_t row) {
            return state.keptCell(row) != noLabel && before->scoring->candidates[row].score() < 0.8;
        });
        QCOMPARE_NE(colourOf(app, doubtful), unassignedColour());

        auto& slider = app.find<QSlider>("score-cut");
        const double promised = state.scores->keptShare[80];
        slider.setValue(80);
        QCOMPARE(state.segmentation, before);
        QVERIFY(!app.find<QAction>("export-assignment").isEnabled());
        QVERIFY(!app.find<QAction>("export-view").isEnabled());
        QVERIFY(slider.isEnabled());
        QCOMPARE(app.find<QLabel>("segmentation-state").text(), "Done");
        QCOMPARE(app.colourAt(state.dataset->transcripts->position(doubtful)), unassignedColour());

        app.settle();
        QCOMPARE(state.segmentation->options.scoreCut, 0.8);
        QCOMPARE(state.segmentation->scoring, before->scoring);
        QCOMPARE(app.find<QLabel>("segmentation-state").text(), "Done");
        VERIFY_NEAR(state.segmentation->quality.back().assignedShare, promised, 1e-9);
        QCOMPARE_LT(promised, before->quality.back().assignedShare);
        const auto& quality = app.find<QTreeWidget>("quality");
        QCOMPARE(quality.topLevelItem(quality.topLevelItemCount() - 1)->text(2),
                 ui::fixed(100 * promised, 1) + "%");

        app.exportTo("export-assignment", scratch / "cut.csv");
        const auto exported = Table(scratch / "cut.csv", quietJob).labels(1).texts();
        QCOMPARE(exported.size(), state.dataset->transcripts->size());
        for (std::size_t row = 0; row < exported.size(); ++row) {
            const std::int32_t shown = state.keptCell(row);
            QCOMPARE(exported[row], shown == noLabel ? "" : before->candidateIds[shown]);
        }

        for (const int end : {100, 0}) {
            slider.setValue(end);
            app.settle();
            VERIFY_NEAR(state.segmentation->quality.back().assignedShare,
                        state.scores->keptShare[end], 1e-9);
            QCOMPARE(state.segmentation->options.scoreCut, end / 100.0);
        }
        slider.setValue(10);
        app.find<QPushButton>("cancel").click(); // Before the job can end
        app.settle();
        QCOMPARE(slider.value(), 0);
        QVERIFY(!state.previewing());
    }

    void aNewCutOutdatesInteractionsWithoutLosingThem() const {
        WindowDriver app;
        openAndSegment(app, folder / "tissue");
        const ui::TissueState& state = app.state();
        auto& slider = app.find<QSlider>("score-cut");
        const int original = slider.value();
        app.workspace().interactionOptions.model.epochs = 2;
        app.workspace().trainInteractions();
        QVERIFY(!slider.isEnabled());
        app.settle();
        const auto trained = state.interactions;
        const auto graph = state.graph;

        WindowDriver::click(app.find<QPushButton>("segmentation"));
        WindowDriver::nudge(slider);
        app.settle();
        QVERIFY(trained && !state.interactions);
        QVERIFY(state.graph && state.graph != graph);
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Out of date");
        QVERIFY(!app.find<QAction>("export-edges").isEnabled());

        slider.setValue(original);
        app.settle();
        QCOMPARE(state.interactions, trained);
        QCOMPARE(app.find<QLabel>("interactions-state").text(), "Done");
    }

    void flipsAndShowsWhatMoved() const {
        const Scratch scratch;
        WindowDriver app;
        openAndSegment(app, folder / "tissue");
        const ui::TissueState& state = app.state();
        app.lookAt(state.bounds.centre(), 5);
        auto& table = app.find<QTreeWidget>("quality");
        QVERIFY(table.isVisible());
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualItemRect(table.topLevelItem(1)).center());
        app.settle();
        QCOMPARE(state.showing, Showing::Other);
        QCOMPARE(app.find<QComboBox>("compare-with").currentText(), "Expansion, 5 µm");
        app.photograph("compare-other");
        VERIFY_CONTAINS(figureText(app, scratch, "other"), ">Expansion, 5 µm<");

        const std::vector<std::int32_t>& theirs = state.segmentation->scoring->nearestNucleus;
        const auto ours = cellIdsOfTranscripts(*state.dataset);
        const auto& ids = state.segmentation->candidateIds;
        const auto gained = [&](std::size_t i) { return theirs[i] == noLabel && !ours[i].empty(); };
        const auto lost = [&](std::size_t i) { return theirs[i] != noLabel && ours[i].empty(); };
        const auto stayed = [&](std::size_t i) {
            return theirs[i] != noLabel && ours[i] == ids[theirs[i]];
        };
        std::array<std::size_t, 3> counts{};
        for (std::size_t i = 0; i < ours.size(); ++i) {
            counts[0] += gained(i) ? 1 : 0;
            counts[1] += lost(i) ? 1 : 0;
            counts[2] += theirs[i] != noLabel && !lost(i) && !stayed(i) ? 1 : 0;
        }

        WindowDriver::click(app.find<QCheckBox>("only-moved"));
        app.photograph("compare-moved");
        const QString moved = figureText(app, scratch, "moved");
        VERIFY_CONTAINS(moved, ">From Expansion, 5 µm to Juxta");
        for (std::size_t move = 0; move < counts.size(); ++move) {
            QCOMPARE(state.comparison->moves[move], counts[move]);
            VERIFY_CONTAINS(moved, ">" + ui::qs(withCommas(counts[move])) + "<");
        }
        app.chooseTheme(Qt::ColorScheme::Dark);
        app.photograph("compare-moved-dark");
        app.chooseTheme(Qt::ColorScheme::Light);

        const std::uint32_t same = loneTranscript(state, stayed);
        const std::uint32_t added = loneTranscript(state, gained);
        QCOMPARE(colourOf(app, same), ui::Theme::light().background);
        QCOMPARE(colourOf(app, added), ui::Theme::light().accent);
        press(app, Qt::Key_F);
        QCOMPARE(colourOf(app, added), unassignedColour());
        const QColor there = colourOf(app, same);
        WindowDriver::click(app.find<QPushButton>("flip"));
        QCOMPARE(state.showing, Showing::Ours);
        QCOMPARE(colourOf(app, same), there);
        QCOMPARE_NE(there, unassignedColour());
        QCOMPARE_NE(colourOf(app, added), unassignedColour());

        press(app, Qt::Key_M);
        app.find<QSlider>("score-cut").setValue(90);
        app.settle();
        QCOMPARE(state.showing, Showing::Moved);
        QCOMPARE_GT(state.comparison->moves[1], counts[1]);

        // A table holds our cells, so they come back into view before it is written.
        press(app, Qt::Key_F);
        app.exportTo("export-assignment", scratch / "ours.csv");
        QCOMPARE(state.showing, Showing::Ours);
        press(app, Qt::Key_F);
        WindowDriver::click(app.find<QPushButton>("neighbours"));
        QVERIFY(!state.comparison && state.showing == Showing::Ours);
    }

    void expansionClaimsNoScores() const {
        WindowDriver app;
        app.workspace().segmentationOptions.rule = AssignmentRule::Expansion;
        openAndSegment(app, folder / "tissue");
        QVERIFY(!app.find<QSlider>("score-cut").isVisible());
        QVERIFY(!app.find<QPushButton>("save-model").isVisible());
        app.workspace().select({.transcript = 0});
        QVERIFY(!app.find<QTreeWidget>("inspector-facts").isVisible());
        press(app, Qt::Key_M);
        QCOMPARE(app.find<QComboBox>("compare-with").currentText(), "Cells as opened");
        app.workspace().compare("expansion", Showing::Moved);
        app.settle();
        QCOMPARE(app.state().comparison->moves.back(), app.state().dataset->transcripts->size());
        QVERIFY(app.window().close());
    }

    void aClickedTranscriptShowsItsCandidates() const {
        WindowDriver app;
        openAndSegment(app, folder / "tissue");
        const ui::TissueState& state = app.state();
        const Transcripts& transcripts = *state.dataset->transcripts;
        const auto result = state.segmentation;
        const std::uint32_t row = loneTranscript(state, [&](std::uint32_t i) {
            return state.keptCell(i) != noLabel && result->scoring->candidates[i].score() < 0.7 &&
                   distance(transcripts.position(i), state.bounds.centre()) < 50;
        });
        app.lookAt(transcripts.position(row), 2);
        app.clickTissue(transcripts.position(row));
        QVERIFY(!state.selection.transcript);
        app.lookAt(transcripts.position(row), 9);
        app.clickTissue(transcripts.position(row));
        QCOMPARE(state.selection.transcript, row);
        QCOMPARE(app.find<QLabel>("inspector-title").text(),
                 ui::qs(transcripts.genes[row]) + " transcript");
        app.photograph("transcript");
        app.chooseTheme(Qt::ColorScheme::Dark);
        app.photograph("transcript-dark");

        auto& list = app.find<QTreeWidget>("inspector-facts");
        const Candidates& candidates = result->scoring->candidates[row];
        const int last = list.topLevelItemCount() - 1;
        double sum = list.topLevelItem(last)->text(1).toDouble();
        for (int rank = 0; rank < last; ++rank) {
            QCOMPARE(list.topLevelItem(rank)->text(0).section(" · ", 0, 0),
                     ui::qs(result->candidateIds[candidates.cell(rank)]));
            QCOMPARE(list.topLevelItem(rank)->text(1), ui::fixed(candidates.score(rank), 2));
            sum += candidates.score(rank);
        }
        QCOMPARE(list.topLevelItem(last)->text(0), "Background");
        VERIFY_NEAR(sum, 1, 0.006);

        app.find<QSlider>("score-cut").setValue(20);
        app.settle();
        QCOMPARE(state.selection.transcript, row);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualItemRect(list.topLevelItem(0)).center());
        app.settle();
        QCOMPARE(app.find<QLabel>("inspector-title").text(),
                 "Cell " + ui::qs(result->candidateIds[candidates.cell()]));
    }
};

JUXTA_SUITE(SegmentationReviewTest)

} // namespace juxta::test

#include "segmentation_review_test.moc"
