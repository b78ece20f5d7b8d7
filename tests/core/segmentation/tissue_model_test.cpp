#include "core/segmentation/tiling.h"
#include "core/segmentation/tissue_model.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class TissueModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fallsBackOnDistanceWhereTheModelDoesNotHold() {
        const Dataset tissue = simulated(100);
        Patch patch =
            sampleSlide(*tissue.transcripts, prepareNuclei(tissue, quietJob), {}, quietJob);
        TissueModel learned = firstGuess(patch, tissue.transcripts->genes.names.size());
        learned.shapes.weights = {0.3, 2, 1, 0};
        QCOMPARE(withCaution(learned, patch, 0.8).shapes.weights, learned.shapes.weights);
        QCOMPARE(withCaution(learned, patch, 0.55).shapes.weights, ShapePrior().weights);
        QCOMPARE(withCaution(learned, patch, NAN).reliance.density, 0);

        learned.patchiness = 0.1F;
        const TissueModel patchy = withCaution(learned, patch, 0.8);
        QCOMPARE(patchy.reliance.density, 0);
        QCOMPARE(patchy.reliance.link, 1);

        learned.patchiness = 0;
        std::fill_n(patch.nucleusDistance.begin(), patch.size() / 2, -1);
        QCOMPARE(withCaution(learned, patch, 0.8).reliance.density, 0);
    }
};

JUXTA_SUITE(TissueModelTest)

} // namespace juxta::test

#include "tissue_model_test.moc"
