#include "core/base/statistics.h"
#include "tests/support/suite.h"

namespace juxta::test {

class StatisticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void ranksKnownScores() {
        const RankingQuality quality =
            rankingQuality({.positive = {0.35F, 0.8F}, .negative = {0.1F, 0.4F}});
        QCOMPARE(quality.averagePrecision, (1 + 2.0 / 3) / 2);
        QCOMPARE(quality.auroc, 0.75);
    }

    void givesTiesNoCredit() {
        const RankingQuality quality =
            rankingQuality({.positive = {1, 1}, .negative = {1, 1, 1, 1, 1, 1}});
        QCOMPARE(quality.averagePrecision, 0.25);
        QCOMPARE(quality.auroc, 0.5);
    }

    void hasNoScoreWithoutBothClasses() {
        QVERIFY(std::isnan(rankingQuality({.positive = {1}}).averagePrecision));
        QVERIFY(std::isnan(rankingQuality({.positive = {NAN}, .negative = {1}}).auroc));
    }

    void computesF1() {
        QCOMPARE(f1Score({.positive = {1, 1, -1}, .negative = {1, 1, -1}}, 0), 4.0 / 7);
    }
};

JUXTA_SUITE(StatisticsTest)

} // namespace juxta::test

#include "statistics_test.moc"
