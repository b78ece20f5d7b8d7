#include "core/segmentation/quality.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class QualityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mecrIsBothOverEither() {
        const Labels genes{.names = {"A", "B"}, .codes = {0, 0, 0, 1, 1, 0, 1}};
        const std::vector<std::int32_t> cells = {0, 1, 1, 1, 2, 4, noLabel};
        QCOMPARE(mecr(genes, cells, 5, {{0, 1}}), 0.25);
        QVERIFY(std::isnan(mecr(genes, cells, 5, {})));
    }

    void findsGenesThatAvoidEachOther() {
        Labels genes{.names = {"A", "B", "Everywhere"}};
        std::vector<std::int32_t> cells;
        for (std::int32_t cell = 0; cell < 100; ++cell) {
            genes.codes.insert(genes.codes.end(), {cell / 50, 2});
            cells.insert(cells.end(), {cell, cell});
        }
        QCOMPARE(exclusiveGenePairs(genes, cells, 100), (Edges{{0, 1}}));
    }
};

JUXTA_SUITE(QualityTest)

} // namespace juxta::test

#include "quality_test.moc"
