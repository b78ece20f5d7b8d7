#include "core/segmentation/candidates.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class CandidatesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsTheLikeliestThreeInOrder() {
        Candidates candidates;
        QCOMPARE(candidates.cellAbove(0), noLabel);
        for (const auto& [cell, score] :
             {std::pair{4, 0.1F}, {5, 0.5F}, {6, 0.05F}, {7, 0.3F}, {8, 0.0F}}) {
            candidates.offer(cell, score);
        }
        QCOMPARE((std::array{candidates.cell(0), candidates.cell(1), candidates.cell(2)}),
                 (std::array{5, 7, 4}));
        VERIFY_NEAR(candidates.score(1), 0.3, 1e-4);
        QCOMPARE(candidates.cellAbove(0.5), 5);
        QCOMPARE(candidates.cellAbove(0.51), noLabel);
    }
};

JUXTA_SUITE(CandidatesTest)

} // namespace juxta::test

#include "candidates_test.moc"
