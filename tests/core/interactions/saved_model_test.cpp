#include "core/base/text.h"
#include "core/interactions/interact.h"
#include "core/interactions/model_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Dataset half(std::size_t which) {
    const Dataset whole = simulated(800);
    const std::vector<std::uint32_t> order = descendingOrder([&] {
        std::vector<double> x;
        std::ranges::transform(whole.cells.positions, std::back_inserter(x), &Point::x);
        return x;
    }());
    const auto cells = std::span(order).subspan(which * 400, 400);
    Dataset part{.cells = {.ids = take(whole.cells.ids, cells),
                           .positions = take(whole.cells.positions, cells),
                           .types = {.names = whole.cells.types.names,
                                     .codes = take(whole.cells.types.codes, cells)}},
                 .expression = {.genes = whole.expression.genes, .kind = whole.expression.kind}};
    for (const std::uint32_t cell : cells) {
        part.expression.cells.addRow(whole.expression.cells[cell]);
    }
    return part;
}

InteractionResult run(const Dataset& dataset, const InteractionOptions& options, int seed = 1) {
    return reconstructInteractions(dataset, buildCellGraph(dataset.cells, {}, {}, quietJob),
                                   options, {.seed = seed}, quietJob);
}

std::vector<float> scoresOf(const InteractionResult& result) {
    std::vector<float> scores;
    std::ranges::transform(result.pairs, std::back_inserter(scores), &ScoredPair::score);
    return scores;
}

} // namespace

class SavedModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { saveModel(file_, *trained_.trained); }

    void givesTheSameScoresWhenReloaded() {
        const InteractionResult again = run(dataset_, {.modelFile = file_}, 9);
        QCOMPARE(scoresOf(again), scoresOf(trained_));
        QCOMPARE(again.threshold, trained_.threshold);
        QCOMPARE(again.options.folds, 2);
        QVERIFY(again.history.loss.empty());
    }

    void appliesToAnotherSampleWithItsGenesInOtherCase() {
        // The two halves of one tissue share their biology and no cell.
        Dataset other = half(1);
        other.expression.genes = eachInLowerCase(other.expression.genes);
        other.expression.genes.back() = "unknown";
        const InteractionResult applied = run(other, {.modelFile = file_});
        QCOMPARE_GT(applied.model.testAp, applied.baselines[2].testAp + 0.1);
        VERIFY_CONTAINS(
            QString::fromStdString(applied.notices.front()),
            QString("of which these data have %1").arg(other.expression.genes.size() - 1));
    }

    void trainsFurtherFromWhereItStopped() {
        const InteractionResult further =
            run(dataset_, {.model = {.epochs = 3}, .modelFile = file_, .trainFurther = true});
        QCOMPARE_LT(further.history.loss.front(), trained_.history.loss.front() - 0.2);
        QCOMPARE(further.trained->folds[0].heldOut.to, trained_.trained->folds[0].heldOut.to);
    }

    void refusesAnotherPanelAndADamagedFile() {
        Dataset other = dataset_;
        std::ranges::for_each(other.expression.genes, [](std::string& gene) { gene += "x"; });
        VERIFY_REFUSED(run(other, {.modelFile = file_}), "Train a new model");
        const std::string bytes = readFile(file_);
        VERIFY_REFUSED(run(dataset_, {.modelFile = scratch_.write(
                                          "cut.tenet", bytes.substr(0, bytes.size() / 2))}),
                       "damaged");
    }

private: // NOLINT(readability-redundant-access-specifiers): moc needs the end of the slots
    Scratch scratch_;
    std::filesystem::path file_ = scratch_ / "model.tenet";
    Dataset dataset_ = half(0);
    InteractionResult trained_ = run(
        dataset_, {.genesPerCell = 10, .folds = 2, .useCellTypes = true, .model = {.epochs = 30}});
};

JUXTA_SUITE(SavedModelTest)

} // namespace juxta::test

#include "saved_model_test.moc"
