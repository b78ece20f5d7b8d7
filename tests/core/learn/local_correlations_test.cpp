#include "core/base/random.h"
#include "core/learn/local_correlations.h"
#include "tests/support/gradients.h"
#include "tests/support/suite.h"

namespace juxta::test {

class LocalCorrelationsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void batchesGiveWhatSingleCellsDo() {
        constexpr std::int64_t cells = 60;
        torch::manual_seed(1);
        Random random(1);
        const Matrix expression = toMatrix(torch::poisson(torch::rand({cells, 13}) * 4));
        CellKernel kernel{.heaviest = std::vector<std::vector<KernelWeight>>(cells)};
        for (auto& near : kernel.heaviest) {
            const std::size_t size = CellKernel::neighbourhoodSize - random.below(25);
            for (const std::uint32_t cell : random.pickIndices(cells, size)) {
                near.push_back({.cell = cell, .weight = static_cast<float>(random.uniform())});
            }
        }
        QCOMPARE_LT(relativeError(composed::localCorrelations(expression, kernel, torch::kCPU, {}),
                                  localCorrelations(expression, kernel, torch::kCPU, {})),
                    2e-3);
    }
};

JUXTA_SUITE(LocalCorrelationsTest)

} // namespace juxta::test

#include "local_correlations_test.moc"
