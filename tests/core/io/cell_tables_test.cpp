#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

constexpr std::string_view clean = "Cell_ID,X,Y,Cell_Type,Fos,Jun\n"
                                   "007,1.5,2,T cell,0,3.25\n"
                                   "2293599400000100004,3,4.5,B cell,1.5,0\n"
                                   "2293599400000100005,5,6,T cell,2,2\n";

Dataset openText(std::string_view text) {
    return openDataset(Scratch().write("cells.csv", text), quietJob);
}

Dataset openTables(std::string_view expression, std::string_view coordinates,
                   std::string_view types = {}) {
    const Scratch scratch;
    return readSeparateTables({.expression = scratch.write("expression.csv", expression),
                               .coordinates = scratch.write("coordinates.csv", coordinates),
                               .types = types.empty() ? "" : scratch.write("types.csv", types)},
                              quietJob);
}

} // namespace

class CellTablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTheSameHoweverItWasSaved_data() {
        const QString text = QString::fromUtf8(clean);
        const auto replaced = [&](const char* from, const char* to) {
            return QString(text).replace(from, to);
        };
        QTest::addColumn<QString>("saved");
        QTest::newRow("clean") << text;
        QTest::newRow("tabs") << replaced(",", "\t");
        QTest::newRow("decimal commas") << replaced(",", ";").replace(".", ",");
        QTest::newRow("CRLF and a mark") << QChar(0xfeff) + replaced("\n", "\r\n");
        QTest::newRow("blank rows") << "\n" + replaced("\n", "\n,,,,,\n\n");
        QTest::newRow("title") << "Mouse 3, cortex\n\n" + text;
        QTest::newRow("padded title") << "Mouse 3,,,,,\n" + text;
        QTest::newRow("other case") << replaced("Cell_ID,X,Y,Cell_Type", "cell id,x,y,CELLTYPE");
        QTest::newRow("quoted") << replaced("Fos", "\"Fos\"").replace("T cell", "\"T cell\"");
        QTest::newRow("spaces") << replaced(",", ", ");
        QTest::newRow("R's short header") << replaced("Cell_ID,", "");
        QTest::newRow("no last newline") << text.trimmed();
    }

    void readsTheSameHoweverItWasSaved() {
        QFETCH(const QString, saved);
        const Dataset dataset = openText(saved.toStdString());
        QCOMPARE(dataset.cells.ids,
                 (std::vector<std::string>{"007", "2293599400000100004", "2293599400000100005"}));
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{1.5, 2}, {3, 4.5}, {5, 6}}));
        QCOMPARE(dataset.cells.types.texts(),
                 (std::vector<std::string>{"T cell", "B cell", "T cell"}));
        QCOMPARE(dataset.expression.genes, (std::vector<std::string>{"Fos", "Jun"}));
        QCOMPARE(dataset.expression.valuesOf(1), (std::vector<float>{3.25, 0, 2}));
    }

    void namesThePlaceOfAProblem() {
        VERIFY_REFUSED(openText("id,x,y,A\n1,0,0,1\n\n2,0,0,oops\n3,1,1,2\n"),
                       "cells.csv, line 4, column \"A\": \"oops\" is not a number");
        VERIFY_REFUSED(openText("id,x,y,A\n1,0,0,1\n2,0,0,\n"),
                       "line 3, column \"A\": the value is missing");
        VERIFY_REFUSED(openText("id,x,y,A\n1,0,0,1\n2,inf,0,1\n"), "line 3, column \"x\"");
        VERIFY_REFUSED(openText("id,x,y,A\n1,0,0,1\n2,0,0\n3,0,0,1\n"),
                       "line 3: has 3 values where the header has 4");
        VERIFY_REFUSED(openText("id,x,y,A\n1,0,0,1\n1,0,0,1\n"), "\"1\" occurs twice");
        VERIFY_REFUSED(openText("id,x,A\n1,0,1\n"), "no column for the cells' Y");
        VERIFY_REFUSED(openText("id,x,y\n1,0,1\n"), "no columns of gene expression");
        VERIFY_REFUSED(openText("id;x;y;A\n1;0;0;1,234\n2;0;0;5\n"), "decimals or thousands");
        VERIFY_REFUSED(openText("id,x,y,A\n"), "no rows");
        VERIFY_REFUSED(openText(""), "is empty");
        VERIFY_REFUSED(openText(std::string_view("i\0d\0", 4)), "UTF-8");
    }

    void keepsOtherColumnsOutOfTheGenes() {
        const Dataset dataset = openText(
            "id,x,y,sample,area,note,Blank-1,A,A\n1,0,0,s1,30,hm,1,2,3\n2,0,0,s2,40,ok,0,4,5\n");
        QCOMPARE(dataset.expression.genes, (std::vector<std::string>{"A", "A (2)"}));
        QCOMPARE(dataset.expression.valuesOf(1), (std::vector<float>{3, 5}));
        QCOMPARE(dataset.cells.sampleCount(), 2U);
        QCOMPARE(dataset.summary.notices.size(), 3U);
    }

    void joinsSeparateTablesById() {
        for (const char* expression : {"cell,A,B\nq,3,4\np,1,2\n", ",q,p\nA,3,1\nB,4,2\n"}) {
            const Dataset dataset =
                openTables(expression, "cell,x,y\np,0,0\nq,1,1\n", "cell,type\nq,T\np,B\n");
            QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{1, 3}));
            QCOMPARE(dataset.cells.types.texts(), (std::vector<std::string>{"B", "T"}));
        }
    }

    void joinsSeparateTablesByOrderOnlyWithoutIds() {
        const Dataset dataset =
            openTables("A,B,C\n1,2,3\n4,5,6\n", "X,Y\n0,0\n1,1\n", "Cell_ID,type\np,T\nq,B\n");
        QCOMPARE(dataset.cells.ids, (std::vector<std::string>{"p", "q"}));
        QCOMPARE(dataset.expression.valuesOf(2), (std::vector<float>{3, 6}));
        VERIFY_REFUSED(openTables("cell,A\nr,1\ns,2\n", "cell,x,y\np,0,0\nq,1,1\n"),
                       "none is among");
        VERIFY_REFUSED(openTables("cell,A\np,1\n", "cell,x,y\np,0,0\nq,1,1\n"),
                       "no values for cell \"q\"");
        VERIFY_REFUSED(openTables("A\n1\n2\n3\n", "x,y\n0,0\n1,1\n"), "describes 3 cells");
        VERIFY_REFUSED(openTables("A,B\n1,2\n3,4\n", "x,y\n0,0\n1,1\n"), "as many rows as columns");
    }

    void damageEndsInAResultOrAMessage() {
        Random random(3);
        int refused = 0;
        for (int trial = 0; trial < 300; ++trial) {
            std::string text(clean.substr(0, clean.size() - random.below(40)));
            text[random.below(text.size())] = static_cast<char>(random.below(256));
            try {
                const Dataset dataset = openText(text);
                QCOMPARE(dataset.expression.cells.size(), dataset.cells.size());
            } catch (const InputError&) {
                ++refused;
            }
        }
        QCOMPARE_GT(refused, 100);
    }
};

JUXTA_SUITE(CellTablesTest)

} // namespace juxta::test

#include "cell_tables_test.moc"
