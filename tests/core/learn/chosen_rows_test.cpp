#include "core/learn/chosen_rows.h"

#include "tests/support/gradients.h"
#include "tests/support/suite.h"

namespace juxta::test {

class ChosenRowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takingMatchesIndexSelect() {
        torch::manual_seed(1);
        for (const std::int64_t width : {5, 8, 48}) {
            const Tensor table = randomInput({900, width});
            const Tensor rows = torch::randint(900, {2500});
            QCOMPARE_LT(largestError([&] { return ChosenRows(table, rows).taken(); },
                                     table.index_select(0, rows), {table}),
                        1e-6);
        }
    }

    void rectifiedSumMatchesTheComposedForm() {
        torch::manual_seed(2);
        for (const std::int64_t width : {5, 24, 32}) {
            const Tensor base = randomInput({2500, width});
            const Tensor first = randomInput({2500, width});
            const Tensor second = randomInput({40, width});
            const Tensor baseRows = torch::randint(2500, {2500});
            const Tensor secondRows = torch::randint(40, {2500});
            QCOMPARE_LT(largestError([&] { return addRectified(base, first, {}); },
                                     base + first.relu(), {base, first}),
                        1e-6);
            QCOMPARE_LT(
                largestError(
                    [&] { return addRectified({base, baseRows}, first, {second, secondRows}); },
                    base.index_select(0, baseRows) +
                        (first + second.index_select(0, secondRows)).relu(),
                    {base, first, second}),
                1e-5);
        }
    }

    void rectifierPassesNanSoThatDivergenceShows() {
        const Tensor sum = addRectified(torch::zeros({1, 16}), torch::full({1, 16}, NAN), {});
        QVERIFY(sum.isnan().all().item<bool>());
    }

    void refusesRowsOutsideTheMatrix() {
        for (const std::int64_t row : {-1, 3}) {
            QVERIFY_THROWS_EXCEPTION(
                c10::Error,
                std::ignore = ChosenRows(torch::zeros({3, 8}), torch::tensor({0L, row})));
        }
    }
};

JUXTA_SUITE(ChosenRowsTest)

} // namespace juxta::test

#include "chosen_rows_test.moc"
