#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/genes/normalise.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class NormaliseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void logsCountsOnceOnly() {
        const Expression once =
            logNormalised(expressionOf({"A", "B"}, {{1, 1}, {4, 0}, {2, 6}, {0, 0}}));
        QCOMPARE(once.valuesOf(0),
                 (std::vector{std::log1p(2.0F), std::log1p(4.0F), std::log1p(1.0F), 0.0F}));
        QCOMPARE(logNormalised(once).cells.values, once.cells.values);
        QCOMPARE(logNormalised(expressionOf({"A"}, {{-1}, {30}})).valuesOf(0),
                 (std::vector<float>{-1, 30}));
    }

    void manyRowsGiveTheSameOnAnyNumberOfThreads() {
        Random random(1);
        std::vector<std::vector<float>> rows(9000);
        for (auto& row : rows) {
            row = {static_cast<float>(random.below(3)), static_cast<float>(random.below(90))};
        }
        const Expression counts = expressionOf({"A", "B"}, rows);
        VERIFY_NEAR(geneStatistics(counts).mean[0], 1, 0.03);
        VERIFY_NEAR(geneStatistics(counts).variance[0], 2.0 / 3, 0.03);
        const auto resultOn = [&](int threads) {
            setThreadCount(threads);
            const Expression logged = logNormalised(counts);
            Matrix matrix = denseColumns(logged, std::array{1U, 0U});
            standardiseColumns(matrix);
            setThreadCount(0);
            return std::pair(matrix.values, geneStatistics(logged).variance);
        };
        const auto alone = resultOn(1);
        QVERIFY(resultOn(3) == alone);
        VERIFY_NEAR(dot(alone.first, alone.first), 2 * 9000, 1);
    }

    void standardisesWithoutDividingByZero() {
        Matrix matrix(2, 2);
        matrix.values = {1, 7, 5, 7};
        standardiseColumns(matrix);
        QCOMPARE(matrix.values, (std::vector<float>{-1, 0, 1, 0}));
    }
};

JUXTA_SUITE(NormaliseTest)

} // namespace juxta::test

#include "normalise_test.moc"
