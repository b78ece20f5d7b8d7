#include "core/base/statistics.h"
#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "core/results/folders.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

SegmentationResult run(const Dataset& dataset, const SegmentationOptions& options = {}) {
    return segment(dataset, options, {}, quietJob);
}

} // namespace

class SegmentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void beatsExpansionAndThePublishedRule() {
        const Dataset tissue = simulated(500);
        const auto f1 = [&](const SegmentationResult& result) {
            return assignmentF1(cellIdsOfTranscripts(*result.dataset),
                                cellIdsOfTranscripts(tissue));
        };
        const SegmentationResult ours = run(tissue);
        const double published = f1(run(tissue, {.rule = AssignmentRule::Published}));
        QCOMPARE_GT(f1(ours), f1(run(tissue, {.rule = AssignmentRule::Expansion})) + 0.02);
        QCOMPARE_GT(f1(ours), published + 0.1);
        QCOMPARE_GT(published, 0.3);
        QCOMPARE_GT(ours.model->test.value_or(LinkQuality()).auroc, 0.85);
        QCOMPARE_GT(ours.fragmentCount, 0U);
        QCOMPARE(run(tissue, {.fragments = false}).fragmentCount, 0U);
    }

    void noFragmentTakesTheCytoplasmOfACellWithANucleus() {
        const Dataset tissue = simulated(200);
        const auto assigned = cellIdsOfTranscripts(*run(tissue, {.model = {.epochs = 2}}).dataset);
        std::vector<int> taken(tissue.cells.size());
        for (std::size_t row = 0; row < assigned.size(); ++row) {
            if (tissue.cellOfTranscript[row] != noLabel && assigned[row].starts_with("fragment-")) {
                ++taken[tissue.cellOfTranscript[row]];
            }
        }
        for (const std::int32_t cell : tissue.nuclei.owners.codes) {
            QCOMPARE_LT(taken[cell], 40);
        }
    }

    void isRepeatableAndBlindToTheGivenCells() {
        Dataset tissue = simulated(120);
        const SegmentationResult first = run(tissue, {.model = {.epochs = 2}});
        tissue.cellOfTranscript.clear();
        tissue.cells = {};
        tissue.cellOutlines = {};
        QVERIFY(run(tissue, {.model = {.epochs = 2}}).scoring->candidates ==
                first.scoring->candidates);
    }

    void writesAFolderThatOpensAsTheSameCells() {
        const Scratch scratch;
        const SegmentationResult result = run(simulated(120), {.model = {.epochs = 2}});
        writeSegmentation(scratch / "out", result, quietJob);
        const Dataset read = openDataset(scratch / "out", quietJob);
        QCOMPARE(cellIdsOfTranscripts(read), cellIdsOfTranscripts(*result.dataset));
        QCOMPARE(read.expression.cells.values, result.dataset->expression.cells.values);
        QCOMPARE(read.cellOutlines.size(), read.cells.size());
        for (std::size_t cell = 0; cell < read.cells.size(); ++cell) {
            QVERIFY(!read.expression.cells[cell].empty());
            QCOMPARE_GT(momentsOf(read.cellOutlines.rings[cell]).area, 0);
        }
    }

    void theAssignmentTableAllowsAnotherCut() {
        const Scratch scratch;
        const Dataset tissue = simulated(120);
        const SegmentationResult strict =
            withScoreCut(run(tissue, {.model = {.epochs = 2}}), tissue, 0.9, quietJob);
        writeSegmentation(scratch / "out", strict, quietJob);
        const Table table(scratch / "out/assignment.parquet", quietJob);
        QCOMPARE(table.columnNames(), (std::vector<std::string>{"transcript_id", "cell_id", "score",
                                                                "best_cell_id", "best_score"}));
        const auto cells = table.labels(1).texts();
        const auto scores = table.numbers(2);
        auto best = table.labels(3).texts();
        const auto bestScores = table.numbers(4);
        QCOMPARE(cells, cellIdsOfTranscripts(*strict.dataset));
        for (std::size_t row = 0; row < cells.size(); ++row) {
            QCOMPARE(scores[row], cells[row].empty() ? 0 : bestScores[row]);
            best[row] = bestScores[row] < 0.6 ? "" : best[row];
        }
        QVERIFY(best != cells);
        QCOMPARE(best, cellIdsOfTranscripts(*withScoreCut(strict, tissue, 0.6, quietJob).dataset));
    }

    void aCutThatLeavesNoCellStillGivesAFolder() {
        const Scratch scratch;
        const Dataset tissue = simulated(50);
        const SegmentationResult none =
            withScoreCut(run(tissue, {.rule = AssignmentRule::Expansion}), tissue, 2, quietJob);
        writeSegmentation(scratch / "out", none, quietJob);
        const Dataset read = openDataset(scratch / "out", quietJob);
        QCOMPARE(read.cells.size(), 0U);
        QCOMPARE(read.transcripts->size(), tissue.transcripts->size());
    }

    void areasFromASampleMatchThoseOfAllCells() {
        const SegmentationResult result = run(simulated(5000), {.rule = AssignmentRule::Expansion});
        const Ragged<Point>& rings = result.dataset->cellOutlines.rings;
        std::vector<double> areas(rings.size());
        for (std::size_t cell = 0; cell < areas.size(); ++cell) {
            areas[cell] = momentsOf(rings[cell]).area;
        }
        QCOMPARE_NE(result.quality.back().medianAreaUm2, median(areas));
        VERIFY_NEAR(result.quality.back().medianAreaUm2 / median(areas), 1, 0.03);
    }

    void anotherCutEqualsARunWithThatCut() {
        const Dataset tissue = simulated(120);
        const SegmentationResult usual = run(tissue, {.model = {.epochs = 2}});
        const SegmentationResult strict = run(tissue, {.scoreCut = 0.9, .model = {.epochs = 2}});
        const SegmentationResult changed = withScoreCut(usual, tissue, 0.9, quietJob);
        QCOMPARE_LT(changed.quality.back().assignedShare, usual.quality.back().assignedShare);
        QCOMPARE(changed.quality.size(), strict.quality.size());
        QCOMPARE(changed.quality.back().medianAreaUm2, strict.quality.back().medianAreaUm2);
        QCOMPARE(changed.fragmentCount, strict.fragmentCount);
        QCOMPARE(cellIdsOfTranscripts(*changed.dataset), cellIdsOfTranscripts(*strict.dataset));
        QCOMPARE(changed.dataset->summary.notices, strict.dataset->summary.notices);
    }

    void aRegionGetsTheCellsOfTheWholeSlide() {
        const Dataset tissue = simulated(200);
        const SegmentationOptions options{.rule = AssignmentRule::Expansion};
        const Point middle = tissue.cells.positions[100];
        const Box box = Box{.low = middle, .high = middle}.grown(40);
        const Dataset part = cropped(tissue, box);
        QCOMPARE_LT(part.nuclei.size(), tissue.nuclei.size() / 2);
        QCOMPARE(part.expression.cells.size(), part.cells.size());
        const auto given = cellIdsOfTranscripts(tissue);
        const auto givenInPart = cellIdsOfTranscripts(part);
        const auto whole = cellIdsOfTranscripts(*run(tissue, options).dataset);
        const auto region =
            cellIdsOfTranscripts(*segmentRegion(tissue, part, options, {}, quietJob).dataset);
        std::size_t row = 0;
        for (std::size_t transcript = 0; transcript < given.size(); ++transcript) {
            const Point position = tissue.transcripts->position(transcript);
            if (box.contains(position)) {
                QCOMPARE(givenInPart.at(row), given[transcript]);
                QVERIFY(!box.grown(-5).contains(position) || region[row] == whole[transcript]);
                ++row;
            }
        }
        QCOMPARE(row, region.size());
    }

    void severalNucleiOfACellStayOneCell() {
        Dataset tissue = simulated(50);
        const std::size_t separate =
            run(tissue, {.rule = AssignmentRule::Expansion}).dataset->cells.size();
        const Point first = tissue.nuclei.rings[0].front();
        std::vector<Point> twin(tissue.nuclei.rings[0].begin(), tissue.nuclei.rings[0].end());
        std::ranges::transform(twin, twin.begin(),
                               [&](Point vertex) { return first + (vertex - first) * -0.5; });
        tissue.nuclei.rings.addRow(twin);
        tissue.nuclei.owners.codes.push_back(tissue.nuclei.owners.codes.front());
        QCOMPARE(run(tissue, {.rule = AssignmentRule::Expansion}).dataset->cells.size(), separate);
    }

    void measuresAnotherToolLikeItsOwnCells() {
        Dataset tissue = simulated(100);
        const SegmentationOptions options{.rule = AssignmentRule::Expansion};
        const auto own = run(tissue, options).dataset;
        // The same cells, under names and in an order that say nothing of their nuclei.
        Labels renamed{.names = own->cells.ids, .codes = own->cellOfTranscript};
        for (std::size_t cell = 0; cell < renamed.names.size(); ++cell) {
            renamed.names[cell] = std::to_string(1000 - cell);
        }
        tissue.comparisons = {{.name = "Baysor", .cellOfTranscript = renamed.sorted()}};
        const SegmentationResult result = run(tissue, options);
        const auto& quality = result.quality;
        const SegmentationQuality& other = quality.at(quality.size() - 2);
        QCOMPARE(other.label, "Baysor");
        QCOMPARE(other.cells, quality.back().cells);
        QCOMPARE(other.assignedShare, quality.back().assignedShare);
        QCOMPARE(other.medianAreaUm2, quality.back().medianAreaUm2);
        const Segmented theirs = segmentationNamed(result, tissue, other.key, quietJob);
        const Segmented ours = segmentationNamed(result, tissue, "result", quietJob);
        QCOMPARE(theirs.cells, ours.cells);
        QCOMPARE(theirs.rings.values, ours.rings.values);
    }

    void copesWithAPileOnOneSpot() {
        Dataset tissue = simulated(100);
        Transcripts piled = *tissue.transcripts;
        std::fill_n(piled.x.begin(), 5000, piled.x.front());
        std::fill_n(piled.y.begin(), 5000, piled.y.front());
        tissue.transcripts = std::make_shared<Transcripts>(piled);
        QCOMPARE_GT(run(tissue, {.model = {.epochs = 2}}).quality.back().assignedShare, 0.4);
    }

    void saysWhatItLacks() {
        Dataset tissue = simulated(50);
        for (Point& vertex : tissue.nuclei.rings.values) {
            vertex.x += 5000;
        }
        VERIFY_REFUSED(run(tissue), "same coordinates");
        tissue.nuclei = {};
        VERIFY_CONTAINS(noticesIn(*run(tissue).dataset), "grown from its outlines of cells");
        tissue.inMicrometres = false;
        for (Point& vertex : tissue.cellOutlines.rings.values) {
            vertex = vertex * 5;
        }
        VERIFY_REFUSED(run(tissue), "needs micrometres");
        for (Point& vertex : tissue.cellOutlines.rings.values) {
            vertex = vertex * 0.0002;
        }
        VERIFY_REFUSED(run(tissue), "not in µm");
        tissue.cellOutlines = {};
        VERIFY_REFUSED(run(tissue), "at least two nuclei");
        VERIFY_REFUSED(run({}), "needs transcripts");
    }
};

JUXTA_SUITE(SegmentTest)

} // namespace juxta::test

#include "segment_test.moc"
