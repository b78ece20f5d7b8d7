#include "core/spatial/hilbert_order.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class HilbertOrderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stepsFromEachGridPointToAnAdjacentOne() {
        std::vector<float> x;
        std::vector<float> y;
        for (int i = 0; i < 256; ++i) {
            const int row = i / 16;
            const int column = i % 16;
            x.push_back(static_cast<float>(column));
            y.push_back(static_cast<float>(row));
        }
        const auto order = hilbertOrder(x, y, quietJob);
        QCOMPARE(order.size(), 256U);
        for (std::size_t i = 1; i < order.size(); ++i) {
            QCOMPARE(std::abs(x[order[i]] - x[order[i - 1]]) +
                         std::abs(y[order[i]] - y[order[i - 1]]),
                     1.0F);
        }
    }
};

JUXTA_SUITE(HilbertOrderTest)

} // namespace juxta::test

#include "hilbert_order_test.moc"
