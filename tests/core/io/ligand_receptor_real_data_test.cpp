#include "core/io/ligand_receptor_table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class LigandReceptorRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Distinct pairs, and those with a complex, as counted with pandas.
    void opensEveryTable_data() {
        QTest::addColumn<int>("pairs");
        QTest::addColumn<int>("complexes");
        QTest::newRow("lr-celltalkdb/celltalk_human_lr_pair.txt") << 3398 << 0;
        QTest::newRow("lr-celltalkdb/celltalk_mouse_lr_pair.txt") << 2033 << 0;
        QTest::newRow("lr-cellchatdb/human-interaction_input_CellChatDB.csv.gz") << 1938 << 928;
        QTest::newRow("lr-cellchatdb/mouse-interaction_input_CellChatDB.csv.gz") << 2019 << 946;
        QTest::newRow("lr-cellphonedb/interaction_input.csv") << 1881 << 904;
        QTest::newRow("lr-cellphonedb") << 1881 << 904;
        QTest::newRow("lr-liana/omni_resource.csv") << 4624 << 1097;
    }

    void opensEveryTable() {
        QFETCH(const int, pairs);
        QFETCH(const int, complexes);
        const LigandReceptorTable table =
            readLigandReceptors(dataPath(QTest::currentDataTag()), quietJob);
        QCOMPARE(std::ssize(table.pairs), pairs);
        QCOMPARE(std::ranges::count_if(table.pairs,
                                       [](const LigandReceptor& pair) {
                                           return pair.ligand.size() + pair.receptor.size() > 2;
                                       }),
                 complexes);
    }

    void leavesOutTheSmallMoleculesOfCellPhoneDb() {
        QCOMPARE(readLigandReceptors(dataPath("lr-cellphonedb"), quietJob).notices,
                 std::vector<std::string>{
                     "Left out 1,029 pairs whose ligand is a small molecule and no gene."});
    }
};

JUXTA_SUITE(LigandReceptorRealDataTest)

} // namespace juxta::test

#include "ligand_receptor_real_data_test.moc"
