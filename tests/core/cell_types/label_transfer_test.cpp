#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cell_types/label_transfer.h"
#include "core/genes/normalise.h"
#include "core/simulation/simulate.h"
#include "tests/core/cell_types/agreement.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// Deeper than the tissue, with another efficiency for each gene and its names in lower case.
Dataset otherPlatform() {
    Dataset reference =
        simulateTissue({.cells = 2000, .density = 5, .cellsOnly = true}, {.seed = 2}, quietJob);
    Random random(1);
    std::vector<double> efficiency(reference.expression.genes.size());
    std::ranges::generate(efficiency, [&] { return std::exp(random.normal(1.5)); });
    for (auto& [gene, value] : reference.expression.cells.values) {
        value = static_cast<float>(std::ceil(value * efficiency[gene]));
    }
    reference.expression.genes = eachInLowerCase(reference.expression.genes);
    return reference;
}

std::string tableOfTwoTypes(const std::string& typeColumn, const std::string& secondType,
                            int genes) {
    std::string text = "cell," + typeColumn;
    for (int gene = 0; gene < genes; ++gene) {
        text += std::format(",G{}", gene);
    }
    for (int cell = 0; cell < 20; ++cell) {
        text += std::format("\nc{},{}", cell, cell % 2 == 0 ? "Even" : secondType);
        for (int gene = 0; gene < genes; ++gene) {
            text += gene % 2 == cell % 2 ? ",9" : ",0";
        }
    }
    return text + '\n';
}

Expression threeCells() {
    return expressionOf({"G0", "G1", "G2", "G3", "G4", "G5", "G6", "G7", "G8", "G9", "OTHER"},
                        {{0, 5, 0, 5, 1, 5, 0, 5, 0, 5, 0},
                         {5, 0, 5, 0, 5, 0, 5, 1, 5, 0, 0},
                         {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 30}});
}

} // namespace

class LabelTransferTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bridgesDepthsAndEfficiencies() {
        const Dataset tissue = simulateTissue({.density = 0.4, .cellsOnly = true}, {}, quietJob);
        for (const Expression& expression : {tissue.expression, logNormalised(tissue.expression)}) {
            const TransferredLabels found =
                transferLabels(expression, otherPlatform(), {.leastCounts = 1}, {}, quietJob);
            QCOMPARE_GT(accuracy(tissue.cells.types, found.types), 0.97);
            QCOMPARE(found.confidence.size(), tissue.cells.size());
        }
    }

    void readsATableWithoutPositions() {
        const Scratch scratch;
        const TransferredLabels found = transferLabels(
            threeCells(), scratch.write("atlas.csv", tableOfTwoTypes("cell_type", "Odd", 12)), {},
            {}, quietJob);
        QCOMPARE(found.types.texts(), (std::vector<std::string>{"Odd", "Even", ""}));
        QCOMPARE_GT(found.confidence[0], 0.9);
        QCOMPARE(found.confidence[2], 0.0F);
        const QString notices = noticesIn({.summary = {.notices = found.notices}});
        VERIFY_CONTAINS(notices, "10 of 11 genes");
        VERIFY_CONTAINS(notices, "below 0.4: 1 cell");
    }

    void refusesAReferenceThatCannotServe() {
        const Scratch scratch;
        const auto from = [&](const std::string& text) {
            return transferLabels(threeCells(), scratch.write("atlas.csv", text), {}, {}, quietJob);
        };
        VERIFY_REFUSED(from(tableOfTwoTypes("remark", "Odd", 12)), "has no cell types");
        VERIFY_REFUSED(from(tableOfTwoTypes("cell_type", "Even", 12)), "fewer than two cell types");
        VERIFY_REFUSED(from(tableOfTwoTypes("cell_type", "Odd", 4)), "4 of the tissue's 11 genes");
        VERIFY_REFUSED(from(""), "atlas.csv");
        VERIFY_REFUSED(transferLabels(threeCells(), scratch / "absent.h5ad", {}, {}, quietJob),
                       "no such file");
    }
};

JUXTA_SUITE(LabelTransferTest)

} // namespace juxta::test

#include "label_transfer_test.moc"
