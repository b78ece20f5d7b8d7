#include "core/base/run_options.h"
#include "core/data/digest.h"
#include "tests/support/suite.h"

#include <set>

namespace juxta::test {

class DigestTest : public QObject {
    Q_OBJECT
private slots:
    void everyChangeOfTheCellsChangesTheDigest() {
        Dataset original;
        original.cells = {.ids = {"ab", "c"}, .positions = {{0, 0}, {1, 2}}};
        original.expression = {.genes = {"A", "B"},
                               .cells = {.offsets = {0, 1, 2}, .values = {{0, 1}, {1, 3}}}};
        const Labels one = {.names = {"x"}, .codes = {0, 0}};
        std::vector<Dataset> changed(9, original);
        changed[1].cells.ids = {"a", "bc"};
        changed[2].cells.positions[1].y = 3;
        changed[3].cells.types = one;
        changed[4].cells.samples = one;
        changed[5].expression.genes[1] = "C";
        changed[6].expression.cells.offsets[1] = 2;
        changed[7].expression.cells.values[0].value = 2;
        changed[8].expression.kind = ValueKind::Logged;
        std::set<std::size_t> digests;
        std::ranges::transform(changed, std::inserter(digests, digests.end()), digestOfDataset);
        QCOMPARE(digests.size(), changed.size());

        original.name = "moved";
        QCOMPARE(digestOfDataset(original), digestOfDataset(changed[0]));
    }

    void settingsCountByTheirValues() {
        RunOptions first;
        RunOptions second;
        QCOMPARE(digestOfSettings(settingsOf(first)), digestOfSettings(settingsOf(second)));
        second.seed = 2;
        QCOMPARE_NE(digestOfSettings(settingsOf(first)), digestOfSettings(settingsOf(second)));
    }
};

JUXTA_SUITE(DigestTest)

} // namespace juxta::test

#include "digest_test.moc"
