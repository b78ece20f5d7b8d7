#include "core/signalling/pair_levels.h"

#include "core/results/signalling_tables.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class PairLevelsTest : public QObject {
    Q_OBJECT

public:
    Scratch scratch;
    std::filesystem::path pairs =
        scratch.write("pairs.csv", "ligand,receptor\nAAA,BBB\nAAA,CCC_DDD\nAAA,ABSENT\naaa,bbb\n");
    // The second cell is twice as deep as the others.
    Expression counts = expressionOf({"Aaa", "Bbb", "Ccc", "Ddd", "Other"},
                                     {{4, 1, 0, 0, 15}, {2, 18, 8, 2, 10}, {0, 0, 5, 0, 15}});

private Q_SLOTS:
    void evidenceHasADirectionAndAStrength() const {
        const PairLevels levels = measurePairs(counts, pairs, quietJob);
        QCOMPARE(levels.panel.pairs.size(), 2);
        const std::vector<Evidence> found = evidenceOn(levels, {0, 1});
        QCOMPARE(found.size(), 3);
        QCOMPARE(found[0].contact, (Contact{.sender = 0, .receiver = 1}));
        QCOMPARE(levels.panel.receptorOf(found[0].pair), "Bbb");
        QCOMPARE(found[0].strength, 6.0F);
        QCOMPARE(levels.panel.receptorOf(found[1].pair), "Ccc+Ddd");
        QCOMPARE(found[1].strength, 2.0F);
        QCOMPARE(found[2].contact, (Contact{.sender = 1, .receiver = 0}));
        // One subunit makes no receptor.
        QVERIFY(evidenceOn(levels, {0, 2}).empty());

        writeTable(scratch / "edges.csv", evidenceColumns(levels, {{0, 1}, {0, 2}}, quietJob),
                   quietJob);
        QCOMPARE(
            readFile(scratch / "edges.csv"),
            "direction,ligand,receptor,strength,pairs\nsource_to_target,Aaa,Bbb,6,3\n,,,nan,0\n");
    }

    void loggedValuesGiveTheSameLevels() const {
        Expression logged = counts;
        logged.kind = ValueKind::Logged;
        for (Expression::Entry& entry : logged.cells.values) {
            entry.value = std::log1p(entry.value);
        }
        QCOMPARE(evidenceOn(measurePairs(logged, pairs, quietJob), {0, 1}).front().strength, 6.0F);
    }

    void whatPreventsEvidenceIsExplained() const {
        const PairLevels none = measurePairs(counts, {}, quietJob);
        VERIFY_CONTAINS(none.obstacle.c_str(), "among the 5 genes measured");
        QVERIFY(evidenceOn(none, {0, 1}).empty());
        Expression scaled = counts;
        scaled.kind = ValueKind::Scaled;
        const PairLevels unusable = measurePairs(scaled, pairs, quietJob);
        VERIFY_CONTAINS(unusable.obstacle.c_str(), "scaled");
        QVERIFY(evidenceOn(unusable, {0, 1}).empty());
    }
};

JUXTA_SUITE(PairLevelsTest)

} // namespace juxta::test

#include "pair_levels_test.moc"
