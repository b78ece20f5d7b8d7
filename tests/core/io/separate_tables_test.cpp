#include "core/io/separate_tables.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

using Texts = std::vector<std::string>;

Dataset openTables(std::string_view expression, std::string_view coordinates,
                   std::string_view types = {}) {
    const Scratch scratch;
    return readSeparateTables({.expression = scratch.write("expression.csv", expression),
                               .coordinates = scratch.write("coordinates.csv", coordinates),
                               .types = types.empty() ? "" : scratch.write("types.csv", types)},
                              quietJob);
}

} // namespace

class SeparateTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void joinsById() {
        for (const char* expression : {"cell,A,B\nq,3,4\np,1,2\n", ",q,p\nA,3,1\nB,4,2\n"}) {
            const Dataset dataset =
                openTables(expression, "cell,x,y\np,0,0\nq,1,1\n", "cell,type\nq,T\np,B\n");
            QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{1, 3}));
            QCOMPARE(dataset.cells.types.texts(), (std::vector<std::string>{"B", "T"}));
        }
    }

    void joinsByOrderOnlyWithoutIds() {
        const Dataset dataset =
            openTables("A,B,C\n1,2,3\n4,5,6\n", "X,Y\n0,0\n1,1\n", "Cell_ID,type\np,T\nq,B\n");
        QCOMPARE(dataset.cells.ids, (std::vector<std::string>{"p", "q"}));
        QCOMPARE(dataset.expression.valuesOf(2), (std::vector<float>{3, 6}));
        VERIFY_REFUSED(openTables("cell,A\nr,1\ns,2\n", "cell,x,y\np,0,0\nq,1,1\n"),
                       "none is among");
        VERIFY_REFUSED(openTables("cell,A\np,1\n", "cell,x,y\np,0,0\nq,1,1\n"),
                       "no values for cell \"q\"");
        VERIFY_REFUSED(openTables("A\n1\n2\n3\n", "x,y\n0,0\n1,1\n"), "describes 3 cells");
        VERIFY_REFUSED(openTables("A,B\n1,2\n3,4\n", "x,y\n0,0\n1,1\n"), "--cells-in");
    }

    void prefersASharedColumnToRowNumbers() {
        for (const auto& [expression, coordinates] :
             {std::pair(",well,A\n1,q,3\n2,p,1\n", ",well,x,y\n1,p,0,0\n2,q,1,1\n"),
              std::pair("well,A\n20,3\n10,1\n", "well,x,y\n10,0,0\n20,1,1\n"),
              std::pair("A,__index_level_0__\n3,q\n1,p\n",
                        "x,y,__index_level_0__\n0,0,p\n1,1,q\n")}) {
            const Dataset dataset = openTables(expression, coordinates);
            QCOMPARE(dataset.expression.genes, Texts{"A"});
            QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{1, 3}));
        }
    }

    void rowNumbersAreOnlyAnOrder() {
        VERIFY_CONTAINS(noticesIn(openTables(",A\n1,3\n2,1\n", ",x,y\n1,0,0\n2,1,1\n")),
                        "by order");
        VERIFY_REFUSED(openTables(",A\n1,3\n2,1\n3,1\n", ",x,y\n1,0,0\n2,1,1\n"),
                       "describes 3 cells");
    }

    void rowNumbersAreNotTakenForOtherNumericIds() {
        const char* numbered = ",A\n1,10\n2,20\n3,30\n";
        QCOMPARE(openTables(numbered, "cell_id,x,y\n2,0,0\n3,1,1\n7,2,2\n").expression.valuesOf(0),
                 (std::vector<float>{10, 20, 30}));
        QCOMPARE(openTables(numbered, ",x,y\n2,0,0\n3,1,1\n1,2,2\n").expression.valuesOf(0),
                 (std::vector<float>{20, 30, 10}));
        VERIFY_REFUSED(openTables(numbered, "cell_id,x,y\n2,0,0\n3,1,1\n1,2,2\n"),
                       "by number or by order");
        QCOMPARE(
            openTables(numbered, "cell_id,x,y\n1,0,0\n2,1,1\n3,2,2\n", "cell_id,type\n1,T\n2,B\n")
                .cells.types.texts(),
            (Texts{"T", "B", ""}));
    }

    void takesSamplesAndTypesFromAnyTable() {
        const char* coordinates = "cell,x,y\np,0,0\nq,1,1\n";
        const Dataset dataset =
            openTables("cell,sample,cluster,A\nq,s2,T,1\np,s1,B,1\n", coordinates);
        QCOMPARE(dataset.cells.samples.texts(), (Texts{"s1", "s2"}));
        QCOMPARE(dataset.cells.types.texts(), (Texts{"B", "T"}));
        const Dataset overruled =
            openTables("cell,cluster,A\nq,T,1\np,B,1\n", coordinates,
                       "cell,predicted,score,sample\nq,NK,0.9,s2\np,DC,0.8,s1\n");
        QCOMPARE(overruled.cells.samples.texts(), (Texts{"s1", "s2"}));
        QCOMPARE(overruled.cells.types.texts(), (Texts{"DC", "NK"}));
    }

    void readsOneColumnOfTypesWithSpaces() {
        const auto open = [](const char* types) {
            return openTables("A\n1\n2\n3\n", "x,y\n0,0\n1,1\n2,2\n", types);
        };
        QCOMPARE(open("cell type\nT cell\nB cell\nT cell\n").cells.types.texts(),
                 (Texts{"T cell", "B cell", "T cell"}));
        VERIFY_REFUSED(open("T cell\nB cell\nT cell\n"), "is a cell, not a header");
    }
};

JUXTA_SUITE(SeparateTablesTest)

} // namespace juxta::test

#include "separate_tables_test.moc"
