#include "core/signalling/significance.h"

#include "core/base/random.h"
#include "tests/support/suite.h"

namespace juxta::test {

class SignificanceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void falseDiscoveryRatesHaveKnownValues() {
        const std::vector<double> rates =
            falseDiscoveryRates(std::array{0.04, 0.01, double{NAN}, 0.03, 0.5});
        QCOMPARE(rates[1], 0.04);
        QCOMPARE(rates[3], 0.16 / 3);
        QCOMPARE(rates[0], 0.16 / 3);
        QCOMPARE(rates[4], 0.5);
        QVERIFY(std::isnan(rates[2]));
    }

    void theTailReachesBeyondTheShuffles() {
        // The sum of 4 exponential draws passes 20 with a chance of 3.2e-6.
        Random random(1);
        std::gamma_distribution gamma(4.0);
        Shuffled far(20);
        Shuffled more(20);
        Shuffled middle(3.672); // The median
        for (int shuffle = 0; shuffle < 5000; ++shuffle) {
            const double value = gamma(random.engine());
            (shuffle < 100 ? far : more).add(value);
            middle.add(value);
        }
        far.merge(more);
        QCOMPARE_LT(std::abs(far.mean() - 4), 0.1);
        QCOMPARE_LT(std::abs(far.z() - 8), 0.4);
        QCOMPARE_LT(std::abs(std::log10(far.pValue() / 3.2e-6)), 0.5);
        QCOMPARE_LT(std::abs(middle.pValue() - 0.5), 0.03);
    }

    void shufflesThatChangeNothingProveNothing() {
        Shuffled same(7);
        for (int shuffle = 0; shuffle < 200; ++shuffle) {
            same.add(7 - 1e-7 * (shuffle % 3));
        }
        QCOMPARE(same.z(), 0);
        QCOMPARE(same.pValue(), 1);
    }

    void smallCountsFollowPoisson() {
        QCOMPARE(countPValue(0, 3, 3), 2 * std::exp(-3.0));
        QCOMPARE(countPValue(2, 0.1, 0.1), 2 * (1 - 1.1 * std::exp(-0.1)));
        QCOMPARE_LT(std::abs(countPValue(1'000'980, 1e6, 250'000) - 0.05), 0.001);
        QCOMPARE_GT(countPValue(1'000'000, 10, 10), 0);
    }
};

JUXTA_SUITE(SignificanceTest)

} // namespace juxta::test

#include "significance_test.moc"
