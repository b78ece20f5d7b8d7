#include "core/segmentation/quality.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class QualityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mecrIsBothOverEither() {
        QCOMPARE(mecr(expressionOf({"A", "B"}, {{1, 0}, {2, 5}, {0, 1}, {0, 0}, {3, 0}}), {{0, 1}}),
                 0.25);
        QVERIFY(std::isnan(mecr(expressionOf({"A"}, {{1}}), {})));
    }

    void findsGenesThatAvoidEachOther() {
        std::vector<std::vector<float>> rows(50, {1, 0, 1});
        rows.resize(100, {0, 1, 1});
        QCOMPARE(exclusiveGenePairs(expressionOf({"A", "B", "Everywhere"}, rows)), (Edges{{0, 1}}));
    }
};

JUXTA_SUITE(QualityTest)

} // namespace juxta::test

#include "quality_test.moc"
