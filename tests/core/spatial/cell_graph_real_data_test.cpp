#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class CellGraphRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Uneven density is where an approximate search goes astray.
    void bothIndexesAgreeOnABrain() {
        const Cells cells = openDataset(dataPath("xenium-v1-brain-cells"), quietJob).cells;
        GraphOptions options = paperGraph();
        const Edges exact = buildCellGraph(cells, options, {}, quietJob).proximal;
        QCOMPARE(exact.size(), 106'570U);
        options.index = SpatialIndex::Hnsw;
        QVERIFY(buildCellGraph(cells, options, {}, quietJob).proximal == exact);
    }
};

JUXTA_SUITE(CellGraphRealDataTest)

} // namespace juxta::test

#include "cell_graph_real_data_test.moc"
