#include "core/base/random.h"
#include "core/cell_types/label_transfer.h"
#include "core/io/open_dataset.h"
#include "core/regions/subset.h"
#include "tests/core/cell_types/agreement.h"
#include "tests/support/suite.h"

namespace juxta::test {

class CellTypesRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void clustersResembleThePublishedTypes() {
        const Dataset merfish = openDataset(dataPath("h5ad-merfish/merfish.h5ad"), quietJob);
        QCOMPARE_GT(adjustedRandIndex(merfish.cells.types, clustersOf(merfish.expression)), 0.55);
    }

    void transfersTypesToHeldOutCells() {
        const Dataset merfish = openDataset(dataPath("h5ad-merfish/merfish.h5ad"), quietJob);
        const std::size_t count = merfish.cells.size();
        const std::vector<std::uint32_t> order = Random(1).pickIndices(count, count);
        const Dataset reference = subsetOf(merfish, std::span(order).first(count / 2));
        const Dataset heldOut = subsetOf(merfish, std::span(order).subspan(count / 2));
        QCOMPARE_GT(accuracy(heldOut.cells.types,
                             transferLabels(heldOut.expression, reference, {}, {}, quietJob).types),
                    0.87);
    }

    void takesAnAnnDataFileAsReference() {
        const auto file = dataPath("h5ad-merfish/merfish.h5ad");
        const Dataset merfish = openDataset(file, quietJob);
        QCOMPARE_GT(accuracy(merfish.cells.types,
                             transferLabels(merfish.expression, file, {}, {}, quietJob).types),
                    0.87);
    }
};

JUXTA_SUITE(CellTypesRealDataTest)

} // namespace juxta::test

#include "cell_types_real_data_test.moc"
