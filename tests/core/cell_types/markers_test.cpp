#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/cell_types/marker_chart.h"
#include "core/results/type_tables.h"
#include "core/simulation/cell_types.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Expression oneGene(const std::vector<float>& values, ValueKind kind) {
    std::vector<std::vector<float>> rows(values.size());
    std::ranges::transform(values, rows.begin(), [](float value) { return std::vector{value}; });
    Expression expression = expressionOf({"A"}, rows);
    expression.kind = kind;
    return expression;
}

} // namespace

class MarkersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void correctsForTies() {
        const Labels groups{.names = {"a", "b"}, .codes = {0, 0, 0, 0, 1, 1, 1, 1, 1, noLabel}};
        const Contrasts contrasts = contrastGroups(
            oneGene({2, 3, 1, 0, 0, 0, 1, 0, 0, 9}, ValueKind::Logged), groups, quietJob);
        const GeneContrast& a = contrasts[0][0];
        // The ranks 8, 9, 6.5 and 3 give U = 16.5 of 20, and ties of 5 and 2 a variance of 13.75.
        VERIFY_NEAR(a.auroc, 0.825, 1e-6);
        VERIFY_NEAR(a.pValue, 0.079616, 1e-6);
        QCOMPARE(a.mean, 1.5F);
        QCOMPARE(a.otherMean, 0.2F);
        QCOMPARE(a.share, 0.75F);
        QCOMPARE(a.otherShare, 0.2F);
        VERIFY_NEAR(a.log2Fold, std::log2((27.19288 / 4 + 1. / 9) / (1.71828 / 5 + 1. / 9)), 1e-4);
        VERIFY_NEAR(contrasts[1][0].auroc, 0.175, 1e-6);
        QCOMPARE(contrasts[1][0].pValue, a.pValue);
    }

    void ranksZerosBetweenNegativeAndPositiveValues() {
        for (const std::uint64_t seed : {1, 2, 3}) {
            Random random(seed);
            Labels groups{.names = {"a", "b", "c"}};
            std::vector<float> values(200);
            LabelledScores scores;
            for (float& value : values) {
                const auto group = static_cast<std::int32_t>(random.below(3));
                groups.codes.push_back(group);
                value = static_cast<float>(std::round(random.normal(2) + group - 1));
                (group == 2 ? scores.positive : scores.negative).push_back(value);
            }
            const GeneContrast c =
                contrastGroups(oneGene(values, ValueKind::Scaled), groups, quietJob)[2][0];
            VERIFY_NEAR(c.auroc, rankingQuality(scores).auroc, 1e-6);
            QVERIFY(std::isnan(c.log2Fold));
        }
    }

    void keepsTinyPValuesAboveZero() {
        Labels groups{.names = {"a", "b"}, .codes = std::vector(5000, 0)};
        groups.codes.resize(10'000, 1);
        const GeneContrast b =
            contrastGroups(oneGene({groups.codes.begin(), groups.codes.end()}, ValueKind::Logged),
                           groups, quietJob)[1][0];
        QVERIFY(b.pValue > 0 && b.fdr < 1e-300);
    }

    void findsNothingWithoutAContrast() {
        const Expression varied = oneGene({1, 2, 3, 4}, ValueKind::Logged);
        const Labels alone{.names = {"all", "none"}, .codes = {0, 0, 0, 0}};
        const Labels halves{.names = {"a", "b"}, .codes = {0, 0, 1, 1}};
        for (const Contrasts& contrasts :
             {contrastGroups(varied, alone, quietJob),
              contrastGroups(oneGene({2, 2, 2, 2}, ValueKind::Logged), halves, quietJob)}) {
            for (const std::vector<GeneContrast>& group : contrasts) {
                QCOMPARE(group[0].pValue, 1.0);
                QCOMPARE(group[0].auroc, 0.5F);
                QVERIFY(markersOf(group, 5).empty());
            }
            QVERIFY(markerChart(varied, halves, {}, contrasts, lightTheme).spots.empty());
        }
    }

    void findsAndShowsThePlantedMarkers() {
        const Dataset tissue = simulated(1500);
        const Expression& expression = tissue.expression;
        const Labels& types = tissue.cells.types;
        const Contrasts contrasts = contrastGroups(expression, types, quietJob);
        for (std::size_t type = 0; type < types.names.size(); ++type) {
            const auto& planted =
                std::ranges::find(simulatedTypes(), types.names[type], &TypeDescription::name)
                    ->genes;
            const std::vector<std::uint32_t> markers = markersOf(contrasts[type], 5);
            QCOMPARE(markers.size(), 5U);
            for (const std::uint32_t gene : markers) {
                QCOMPARE(std::ranges::count(planted, expression.genes[gene]), 1);
            }
        }
        const Chart chart = markerChart(expression, types, {}, contrasts, lightTheme);
        QCOMPARE(chart.spots.size(), types.names.size() * types.names.size() * 4);
        const std::uint32_t best = markersOf(contrasts[0], 1)[0];
        QCOMPARE(chart.spots[0].item, best);

        const Columns table = markerTable(expression, types, contrasts);
        QCOMPARE(std::get<Labels>(table[1].values)[0], expression.genes[best]);
        QCOMPARE(std::get<Labels>(table[0].values)[expression.genes.size()], types.names[1]);
        QCOMPARE(std::get<std::vector<double>>(table[9].values)[0], contrasts[0][best].fdr);
    }
};

JUXTA_SUITE(MarkersTest)

} // namespace juxta::test

#include "markers_test.moc"
