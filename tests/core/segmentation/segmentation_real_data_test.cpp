#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "core/segmentation/segment.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <unordered_map>

namespace juxta::test {

class SegmentationRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void prostateBeatsTheBestExpansionAndIsCalibrated() {
        const Dataset dataset = openDataset(dataPath("xenium-prostate-nuclei"), quietJob);
        const Table table(dataPath("xenium-prostate-nuclei.truth.parquet"), quietJob);
        const Labels cells = table.labels(table.require({"truecell"}, "the truth"));
        std::unordered_map<std::uint64_t, std::string> cellOf;
        for (const std::uint64_t id : table.wholeNumbers(0)) {
            const std::string_view cell = cells[cellOf.size()];
            cellOf[id] = cell == "UNASSIGNED" ? "" : cell;
        }
        std::vector<std::string> truth;
        std::ranges::transform(dataset.transcripts->ids, std::back_inserter(truth),
                               [&](auto id) { return cellOf.at(id); });

        const auto expanded =
            segment(dataset, {.rule = AssignmentRule::Expansion}, {}, quietJob).dataset;
        VERIFY_NEAR(assignmentF1(cellIdsOfTranscripts(*expanded), truth), 0.785, 0.001);
        const SegmentationResult ours = segment(dataset, {}, {}, quietJob);
        QCOMPARE_GE(assignmentF1(cellIdsOfTranscripts(*ours.dataset), truth), 0.798);

        std::array<double, 10> counts{};
        std::array<double, 10> excess{};
        for (std::size_t row = 0; row < truth.size(); ++row) {
            const Candidates& candidates = ours.scoring->candidates[row];
            if (candidates.cell() != noLabel) {
                const auto tenth =
                    std::min<std::size_t>(9, static_cast<std::size_t>(10 * candidates.score()));
                ++counts[tenth];
                excess[tenth] += candidates.score() -
                                 (ours.candidateIds[candidates.cell()] == truth[row] ? 1 : 0);
            }
        }
        for (std::size_t tenth = 0; tenth < 10; ++tenth) {
            VERIFY_NEAR(excess[tenth] / counts[tenth], 0, 0.1);
        }
    }

    void lungRunsWithDefaults() {
        const SegmentationResult result =
            segment(openDataset(dataPath("xenium-lung-segger"), quietJob), {}, {}, quietJob);
        QCOMPARE_GT(result.dataset->cells.size(), 120U);
        QCOMPARE_GT(result.quality.back().assignedShare,
                    result.quality.front().assignedShare + 0.2);
    }
};

JUXTA_SUITE(SegmentationRealDataTest)

} // namespace juxta::test

#include "segmentation_real_data_test.moc"
