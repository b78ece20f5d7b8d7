#include "core/segmentation/reference_genes.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class ReferenceGenesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void describesGenesByTheTypesThatExpressThem() {
        const Dataset reference{.cells = {.types = {.names = {"B", "T"}, .codes = {0, 1, 1}}},
                                .expression =
                                    expressionOf({"Actb", "Cd3e"}, {{1, 0}, {4, 2}, {2, 1}})};
        const Matrix features = referenceGeneFeatures(reference, {"CD3E", "ACTB", "UNKNOWN"});
        QCOMPARE(features.values, (std::vector<float>{-0.5F / 0.51F, 0.5F / 0.51F, 0, 0, 0, 0}));
        VERIFY_REFUSED(referenceGeneFeatures(reference, {"UNKNOWN"}), "none of the slide's genes");
    }
};

JUXTA_SUITE(ReferenceGenesTest)

} // namespace juxta::test

#include "reference_genes_test.moc"
