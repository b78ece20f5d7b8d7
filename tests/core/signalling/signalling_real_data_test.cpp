#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "core/signalling/signalling.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

SignallingResult analyse(const Dataset& tissue) {
    return analyseSignalling(tissue, buildCellGraph(tissue.cells, {}, {}, quietJob),
                             {.pairsFile = dataPath("lr-celltalkdb/celltalk_mouse_lr_pair.txt")},
                             {}, quietJob);
}

} // namespace

class SignallingRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ependymalCellsLineTheVentricle() {
        const SignallingResult result =
            analyse(openDataset(dataPath("h5ad-merfish/merfish.h5ad"), quietJob));
        QCOMPARE(result.levels->panel.pairs.size(), 19);
        const TypePair best =
            *std::ranges::max_element(result.typePairs, {}, [](const TypePair& pair) {
                return std::isnan(pair.z) ? 0 : pair.z;
            });
        QCOMPARE(result.types.names[best.first], "Ependymal");
        QCOMPARE(best.second, best.first);
    }

    void realValuesInRandomPlacesGiveHonestPValues() {
        Dataset tissue = openDataset(dataPath("h5ad-visium-cortex/cortex.h5ad"), quietJob);
        tissue.cells.positions = Random(1).pick(tissue.cells.positions, tissue.cells.size());
        const SignallingResult result = analyse(tissue);
        QCOMPARE(result.levels->panel.pairs.size(), 786);
        QCOMPARE(result.found, 0);
        const auto shareBelow = [&](double limit) {
            return static_cast<double>(std::ranges::count_if(
                       result.tested,
                       [&](const Signal& signal) { return signal.pValue < limit; })) /
                   result.tested.size();
        };
        QVERIFY(shareBelow(0.05) > 0.03 && shareBelow(0.05) < 0.06);
        QCOMPARE_LT(shareBelow(0.001), 0.0015);
    }

    void scaledValuesStillGiveTypePairs() {
        const SignallingResult result =
            analyse(openDataset(dataPath("seqfish/seqfish_dataframe.csv"), quietJob));
        VERIFY_CONTAINS(result.levels->obstacle.c_str(), "scaled");
        QVERIFY(result.tested.empty());
        QCOMPARE(result.typePairs.size(), 6);
        std::size_t contacts = 0;
        for (const TypePair& pair : result.typePairs) {
            QVERIFY(std::isfinite(pair.z));
            contacts += pair.contacts;
        }
        QCOMPARE(contacts, result.edges.size());
    }
};

JUXTA_SUITE(SignallingRealDataTest)

} // namespace juxta::test

#include "signalling_real_data_test.moc"
