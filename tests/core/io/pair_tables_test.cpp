#include "core/io/pair_tables.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Edges edgesOf(std::string_view text) {
    return readCellEdges(Scratch().write("graph.csv", text), randomCells(3, 1), quietJob);
}

} // namespace

class PairTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsAGraphInEveryForm() {
        for (const char* text :
             {"Source,Target\nc1,c0\nc0,c1\nc2,c1\nc2,c2\n", "0,1,0\n1,0,1\n0,1,0\n",
              "a,b,c\n0,1,0\n0,0,1\n0,0,0\n", ",c1,c0,c2\nc2,1,0,0\nc0,1,0,0\nc1,0,1,1\n"}) {
            QCOMPARE(edgesOf(text), (Edges{{0, 1}, {1, 2}}));
        }
    }

    void refusesOtherGraphs() {
        VERIFY_REFUSED(edgesOf("source,target\nc0,c9\n"),
                       "line 2, column \"target\": \"c9\" is not a cell");
        VERIFY_REFUSED(edgesOf("0,2,0\n1,0,1\n0,1,0\n"), "neither 0 nor 1");
        VERIFY_REFUSED(edgesOf("0,1\n1,0\n"), "each of the 3 cells");
        VERIFY_REFUSED(edgesOf("c1,c0,c9\n0,1,0\n0,0,1\n0,0,0\n"), "\"c9\" is not a cell");
    }
};

JUXTA_SUITE(PairTablesTest)

} // namespace juxta::test

#include "pair_tables_test.moc"
