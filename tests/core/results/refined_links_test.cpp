#include "core/results/refined_links.h"
#include "tests/support/suite.h"

namespace juxta::test {

class RefinedLinksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theMostProbableLinksReplaceTheLeast() {
        const std::vector<GeneNetworks::Link> initial = {
            {.first = 0, .second = 1, .partialCorrelation = -0.5},
            {.first = 1, .second = 2, .partialCorrelation = 0.25}};
        Matrix probabilities(4, 4);
        probabilities[0][1] = 0.7F;
        probabilities[1][2] = 0.1F;
        probabilities[0][2] = 0.4F;
        probabilities[2][3] = 0.9F;
        probabilities[3][3] = 1;
        std::vector<std::string> found;
        for (const auto& [link, probability, status] : refinedLinks(initial, probabilities)) {
            found.insert(found.end(),
                         std::format("{}-{} {} {} {}", link.first, link.second,
                                     link.partialCorrelation, probability, nameOf(status)));
        }
        QCOMPARE(found, (std::vector<std::string>{"2-3 0 0.9 new", "0-1 -0.5 0.7 kept",
                                                  "1-2 0.25 0.1 dropped"}));
    }

    void aTieChangesNothing() {
        const std::vector<GeneNetworks::Link> initial = {{.first = 1, .second = 2}};
        const auto links = refinedLinks(initial, Matrix(3, 3));
        QCOMPARE(links.size(), 1U);
        QCOMPARE(links.front().status, EdgeStatus::Kept);
        QVERIFY(refinedLinks({}, Matrix(3, 3)).empty());
    }
};

JUXTA_SUITE(RefinedLinksTest)

} // namespace juxta::test

#include "refined_links_test.moc"
