#include "core/io/open_dataset.h"
#include "core/io/other_segmentation.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class OtherSegmentationRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The counts are those of a merge in pandas.
    void joinsBaysorToItsBundle() {
        Dataset dataset = openDataset(dataPath("xenium-v3-ileum-bundle"), quietJob);
        const OtherSegmentation other =
            readOtherSegmentation(dataPath("baysor-ileum"), dataset, quietJob);
        QCOMPARE(other.name, "Baysor");
        QCOMPARE(other.cellOfTranscript.names.size(), 18U);
        QCOMPARE(std::ranges::count(other.cellOfTranscript.codes, noLabel), 531 - 518);
        VERIFY_CONTAINS(noticesIn(dataset), "540 rows, 531 matched a transcript by gene and");
    }

    void refusesItForAnotherTissue() {
        Dataset dataset = openDataset(dataPath("xenium-lung-segger"), quietJob);
        VERIFY_REFUSED(readOtherSegmentation(dataPath("baysor-ileum"), dataset, quietJob),
                       "same tissue");
    }
};

JUXTA_SUITE(OtherSegmentationRealDataTest)

} // namespace juxta::test

#include "other_segmentation_real_data_test.moc"
