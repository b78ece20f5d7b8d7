#include "core/genes/gene_choice.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class GeneChoiceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesPairsThenSignallingGenesThenTheMostExpressed() {
        const Expression expression = expressionOf({"Actb", "Lig", "Rec", "Lone", "Low", "Flat"},
                                                   {{9, 1, 1, 2, 3, 50}, {8, 0, 2, 0, 0, 50}});
        const std::vector<LigandReceptor> known = {{.ligand = {"LIG"}, .receptor = {"REC"}},
                                                   {.ligand = {"LONE"}, .receptor = {"ABSENT"}}};
        const GeneChoice choice = chooseGenes(expression, known, 4);
        QCOMPARE(choice.genes, (std::vector<std::uint32_t>{1, 2, 3, 0}));
        QCOMPARE(choice.pairs, (std::vector<GenePair>{{0, 1}}));
        QCOMPARE(chooseGenes(expression, {}, 45).genes,
                 (std::vector<std::uint32_t>{0, 2, 4, 3, 1}));
    }

    void takesAComplexWholeOrNotAtAll() {
        const Expression expression =
            expressionOf({"L", "Ra", "Rb", "M", "S"}, {{3, 3, 3, 9, 8}, {0, 0, 0, 0, 0}});
        const std::vector<LigandReceptor> known = {{.ligand = {"M"}, .receptor = {"S", "Absent"}},
                                                   {.ligand = {"L"}, .receptor = {"Ra", "Rb"}}};
        const GeneChoice roomy = chooseGenes(expression, known, 5);
        QCOMPARE(roomy.genes, (std::vector<std::uint32_t>{0, 1, 2, 3, 4}));
        QCOMPARE(roomy.pairs, (std::vector<GenePair>{{0, 1}, {0, 2}}));
        QCOMPARE(roomy.completePairs, 1U);
        const GeneChoice tight = chooseGenes(expression, known, 2);
        QCOMPARE(tight.genes, (std::vector<std::uint32_t>{3, 4}));
        QVERIFY(tight.pairs.empty());
    }

    void ranksScaledGenesByVariance() {
        QCOMPARE(chooseGenes(expressionOf({"High", "Wide"}, {{5, -3}, {6, 3}}), {}, 1).genes,
                 std::vector<std::uint32_t>{1});
    }
};

JUXTA_SUITE(GeneChoiceTest)

} // namespace juxta::test

#include "gene_choice_test.moc"
