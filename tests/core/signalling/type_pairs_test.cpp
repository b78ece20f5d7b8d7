#include "core/signalling/type_pairs.h"

#include "core/base/random.h"
#include "core/signalling/co_occurrence.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

double contactsBetween(const TypePair& pair, const std::vector<std::int32_t>& types,
                       const Edges& edges) {
    return static_cast<double>(std::ranges::count_if(edges, [&](Edge edge) {
        return Edge::between(types[edge.first], types[edge.second]) ==
               Edge::between(pair.first, pair.second);
    }));
}

/// Two stripes, of types A and B, on a square grid with a spacing of 10.
Cells stripes() {
    std::vector<Point> positions;
    Labels types{.names = {"A", "B"}};
    for (int y = 0; y < 40; ++y) {
        for (int x = 0; x < 80; ++x) {
            positions.push_back({10.0 * x, 10.0 * y});
            types.codes.push_back(x < 20 ? 0 : 1);
        }
    }
    Cells cells = cellsAt(positions);
    cells.types = types;
    return cells;
}

} // namespace

class TypePairsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theMomentsAreThoseOfEveryShuffle() {
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            Cells cells = randomCells(9, seed);
            cells.types = {.names = {"A", "B", "C"},
                           .codes =
                               Random(seed).pick<std::int32_t>({0, 0, 0, 0, 1, 1, 1, 2, 2}, 9)};
            const Edges edges = buildCellGraph(cells, {}, {}, quietJob).proximal;
            const std::vector<TypePair> pairs = contactEnrichment(cells, edges, quietJob);
            QCOMPARE(pairs.size(), 6);
            for (const TypePair& pair : pairs) {
                std::vector<std::int32_t> types = cells.types.codes;
                const double seen = contactsBetween(pair, types, edges);
                std::ranges::sort(types);
                std::array<double, 3> powers{};
                do {
                    const double count = contactsBetween(pair, types, edges);
                    powers = {powers[0] + 1, powers[1] + count, powers[2] + count * count};
                } while (std::ranges::next_permutation(types).found);
                const double mean = powers[1] / powers[0];
                QCOMPARE(pair.contacts, seen);
                QCOMPARE(pair.expected, mean);
                QCOMPARE_LT(std::abs(pair.z - (seen - mean) /
                                                  std::sqrt(powers[2] / powers[0] - mean * mean)),
                            1e-9);
            }
        }
    }

    void samplesOfOneTypeEachShowNoEnrichment() {
        Cells cells = stripes();
        const Edges edges = buildCellGraph(cells, {}, {}, quietJob).proximal;
        const std::vector<TypePair> mixed = contactEnrichment(cells, edges, quietJob);
        QVERIFY(mixed[0].z > 20 && mixed[1].z < -20 && mixed[0].fdr < 1e-20 &&
                mixed[1].fdr < 1e-20);

        cells.samples = cells.types;
        for (const TypePair& pair :
             contactEnrichment(cells, buildCellGraph(cells, {}, {}, quietJob).proximal, quietJob)) {
            QVERIFY(std::isnan(pair.z) && std::isnan(pair.fdr));
            QCOMPARE_LT(std::abs(pair.expected - pair.contacts), 1e-6);
        }
    }

    void cellsWithoutATypeAreLeftOut() {
        Cells cells = cellsAt({{0, 0}, {1, 0}, {2, 0}, {3, 0}});
        cells.types = {.names = {"A", "B"}, .codes = {0, 1, noLabel, 0}};
        const std::vector<TypePair> pairs =
            contactEnrichment(cells, {{0, 1}, {1, 2}, {2, 3}}, quietJob);
        QCOMPARE(pairs[1].contacts, 1);
        QCOMPARE(pairs[1].expected, 2.0 / 3);
    }

    void coOccurrenceFallsWithDistanceFromAStripe() {
        const CoOccurrence curves = coOccurrence(stripes(), 10, {}, quietJob);
        QCOMPARE(curves.limits.back(), 168);
        const Matrix& aroundA = curves.ratios[0];
        // A is a quarter of the tissue, and nearly all of its own cells' nearest.
        QVERIFY(aroundA[0].front() > 3.9 && aroundA[0].front() <= 4.001);
        QCOMPARE_LT(aroundA[0].back(), 3);
        for (std::size_t band = 0; band < aroundA.columns; ++band) {
            QCOMPARE_LT(std::abs(0.25 * aroundA[0][band] + 0.75 * aroundA[1][band] - 1), 1e-5);
        }
    }
};

JUXTA_SUITE(TypePairsTest)

} // namespace juxta::test

#include "type_pairs_test.moc"
