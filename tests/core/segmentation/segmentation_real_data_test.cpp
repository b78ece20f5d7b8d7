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
    void prostateBeatsTheBestExpansion() {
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

        const auto f1 = [&](const SegmentationOptions& options) {
            return assignmentF1(
                cellIdsOfTranscripts(*segment(dataset, options, {}, quietJob).dataset), truth);
        };
        VERIFY_NEAR(f1({.rule = AssignmentRule::Expansion}), 0.785, 0.001);
        QCOMPARE_GE(f1({}), 0.798);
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
