#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/interactions/domains.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

using Codes = std::vector<std::int32_t>;

/// Each row lies near the axis of its group.
Matrix embeddingsOf(const Codes& groups, double noise) {
    Random random(3);
    Matrix embeddings(groups.size(), 12);
    std::ranges::generate(embeddings.values, [&] { return random.normal(noise); });
    for (std::size_t row = 0; row < groups.size(); ++row) {
        embeddings[row][groups[row]] += 1;
    }
    return embeddings;
}

} // namespace

class DomainsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsPlantedGroupsAndNamesThemBySize() {
        // The second size is more than the fit samples.
        for (const std::size_t unit : {20, 2000}) {
            Codes groups;
            for (std::int32_t group = 0; group < 5; ++group) {
                groups.insert(groups.end(), unit * (5 - group), group);
            }
            groups = Random(1).pick(groups, groups.size());
            for (const int seed : {1, 2, 3}) {
                const Labels domains = spatialDomains(embeddingsOf(groups, 0.03), {.count = 5},
                                                      {.seed = seed}, quietJob);
                QCOMPARE(domains.codes, groups);
                QCOMPARE(domains.names.front(), "Domain 1");
                QCOMPARE(domains.names.back(), "Domain 5");
            }
        }
    }

    void makesNoMoreDomainsThanThereAreDifferentCells() {
        const Labels domains =
            spatialDomains(embeddingsOf({4, 7, 7, 2, 7, 4}, 0), {}, {}, quietJob);
        QCOMPARE(domains.codes, (Codes{1, 0, 0, 2, 0, 1}));
        QCOMPARE(domains.names.size(), 3U);
        QCOMPARE(spatialDomains(embeddingsOf({5}, 0), {}, {}, quietJob).codes, Codes{0});
        QVERIFY(spatialDomains({}, {}, {}, quietJob).empty());
    }

    void dependsOnTheSeedAndNotOnTheThreads() {
        const Matrix cloud = embeddingsOf(Codes(3000), 1);
        const Labels usual = spatialDomains(cloud, {}, {}, quietJob);
        setThreadCount(1);
        const Labels alone = spatialDomains(cloud, {}, {}, quietJob);
        setThreadCount(0);
        QCOMPARE(usual.names.size(), 8U);
        QCOMPARE(alone.codes, usual.codes);
        QVERIFY(spatialDomains(cloud, {}, {.seed = 2}, quietJob).codes != usual.codes);
    }
};

JUXTA_SUITE(DomainsTest)

} // namespace juxta::test

#include "domains_test.moc"
