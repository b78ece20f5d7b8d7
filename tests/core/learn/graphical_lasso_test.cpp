#include "core/learn/cpu_kernels.h"
#include "core/learn/graphical_lasso.h"
#include "core/learn/tensors.h"
#include "tests/support/suite.h"

namespace juxta::test {

class GraphicalLassoTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meetsTheOptimalityConditions() {
        constexpr float penalty = 0.1F;
        torch::manual_seed(1);
        for (const auto& [size, lanes] :
             {std::pair<std::int64_t, std::size_t>{1, 0}, {2, 0}, {17, 4}, {17, 8}, {45, 0}}) {
            cpu::limitLanes(lanes);
            const Tensor samples = torch::randn({lassosAtOnce + 3, 30, size});
            const Tensor covariance = samples.mT().bmm(samples) / 30;
            const Tensor precision = covariance.clone();
            graphicalLasso(floatsOf(precision), size, penalty);
            // The gradient is penalty * sign where an entry is used, and within the penalty where
            // not.
            const Tensor gradient = precision.inverse() - covariance;
            QCOMPARE_LT(((gradient - penalty * precision.sign()) * (precision != 0))
                            .abs()
                            .max()
                            .item<float>(),
                        1e-3F);
            QCOMPARE_LT(gradient.abs().max().item<float>(), penalty + 1e-3F);
        }
    }
};

JUXTA_SUITE(GraphicalLassoTest)

} // namespace juxta::test

#include "graphical_lasso_test.moc"
