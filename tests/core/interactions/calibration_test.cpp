#include "core/base/random.h"
#include "core/interactions/calibration.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class CalibrationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void recoversABentTruth() {
        const auto truth = [](float logit) {
            return sigmoid(logit < 0 ? 0.5F * logit : 2 * logit);
        };
        Random random(1);
        LabelledScores logits;
        for (int i = 0; i < 40'000; ++i) {
            const auto logit = static_cast<float>(random.uniform(-3, 3));
            (random.chance(truth(logit)) ? logits.positive : logits.negative).push_back(logit);
        }
        const Calibration calibration = calibrate(logits);
        for (const float logit : {-1.5F, -1.0F, 0.5F, 1.0F, 2.0F}) {
            VERIFY_NEAR(calibration(logit), truth(logit), 0.03);
        }
    }

    void keepsTheOrderWhateverTheExamples() {
        for (int seed = 0; seed < 200; ++seed) {
            Random random(seed);
            LabelledScores logits;
            for (std::vector<float>* side : {&logits.positive, &logits.negative}) {
                side->resize(random.below(seed % 2 == 0 ? 4 : 300));
                std::ranges::generate(
                    *side, [&, mean = random.uniform(-4, 4), spread = random.uniform(0, 3)] {
                        return mean + random.normal(spread);
                    });
            }
            const Calibration calibration = calibrate(logits);
            QVERIFY(std::isfinite(calibration.offset));
            QCOMPARE_GT(std::ranges::min(calibration.slopes), 0);
        }
    }

    void theThresholdCallsAsManyAsThereAreEdges() {
        const Threshold threshold =
            chooseThreshold({.positive = {0.9F, 0.3F}, .negative = {0.1F, 0.2F, 0.6F}});
        QCOMPARE(threshold.value, 0.6F);
        VERIFY_CONTAINS(QString::fromStdString(threshold.reason),
                        "50% rightly, against 40% by chance");
        QCOMPARE(chooseThreshold({}).value, 0.5F);
    }
};

JUXTA_SUITE(CalibrationTest)

} // namespace juxta::test

#include "calibration_test.moc"
