#include "core/io/open_samples.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class OpenSamplesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesEachSampleAfterWhatTellsItApart() {
        const Scratch scratch;
        const auto a = scratch.write("study/a/cells.csv", "id,x,y,G\n1,0,0,1\n2,1,1,2\n");
        const auto b = scratch.write("study/b/cells.csv", "id,x,y,G\n1,0,0,3\n2,2,1,4\n");
        const auto c = scratch.write("study/b/mouse.csv", "id,x,y,G\n1,0,0,5\n2,3,1,6\n");
        const Dataset byFile = openSamples(std::vector{b, c}, quietJob, {});
        QCOMPARE(byFile.cells.samples.names, (std::vector<std::string>{"cells", "mouse"}));
        QCOMPARE(byFile.expression.valuesOf(0), (std::vector<float>{3, 4, 5, 6}));
        const Dataset byPath = openSamples(std::vector{a, b}, quietJob, {});
        QCOMPARE(byPath.name, "study");
        QCOMPARE(byPath.cells.samples.names,
                 (std::vector<std::string>{"a/cells.csv", "b/cells.csv"}));
        VERIFY_REFUSED(openSamples(std::vector{a, a}, quietJob, {}), "gives the same cells");
    }
};

JUXTA_SUITE(OpenSamplesTest)

} // namespace juxta::test

#include "open_samples_test.moc"
