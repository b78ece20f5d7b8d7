#include "core/results/gene_tables.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class GeneTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsNameTheLandmarkOfTheirNetwork() {
        const Cells cells{.ids = {"a", "b", "c"}};
        const InferredGenes genes{
            .chosen = {.names = {"X", "Y", "Z"}},
            .landmarks = {1, 2},
            .networks = {.geneCount = 3,
                         .cells = {.offsets = {0, 0, 2}, .values = {{0, 1, 0.5F}, {1, 2, -0.25F}}}},
            .networkOfCell = {1, 0, 1}};
        const Scratch scratch;
        const auto textOf = [&](const Columns& columns) {
            writeTable(scratch / "t.csv", columns, quietJob);
            return readFile(scratch / "t.csv");
        };
        const std::string header = "cell_id,gene_a,gene_b,partial_correlation,landmark_id\n";
        const std::string ofA = "a,X,Y,0.5,c\na,Y,Z,-0.25,c\n";
        const std::string ofC = "c,X,Y,0.5,c\nc,Y,Z,-0.25,c\n";
        QCOMPARE(textOf(geneNetworkTable(cells, genes)), header + ofA + ofC);
        QCOMPARE(textOf(geneNetworkTable(cells, genes, std::array{2U, 0U})), header + ofC + ofA);
        QCOMPARE(textOf(geneNetworkTable(cells, genes, std::array{1U})), header);
        QCOMPARE(textOf(landmarkTable(cells, genes)), "cell_id,landmark_id\na,c\nb,b\nc,c\n");
    }
};

JUXTA_SUITE(GeneTablesTest)

} // namespace juxta::test

#include "gene_tables_test.moc"
