#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

constexpr std::string_view clean = "Cell_ID,X,Y,Cell_Type,Fos,Jun\n"
                                   "007,1.5,2,T cell,0,3.25\n"
                                   "2293599400000100004,3,4.5,B cell,1.5,0\n"
                                   "2293599400000100005,5,6,T cell,2,2\n";

Dataset openText(std::string_view text) {
    return openDataset(Scratch().write("cells.csv", text), quietJob);
}

} // namespace

class CellTableTest : public QObject {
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

    void aSemicolonInTextIsNoSeparator() {
        QCOMPARE(openText("id,x,y,type,A\n1,0,0,T; CD4,1\n2,0,0,T; CD8,1\n").cells.types[1],
                 "T; CD8");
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
        VERIFY_REFUSED(openText("id,x,y,type,A\n1,0,0,T,1\n\n2,0,0,na\xEFve,1\n"),
                       "line 4, column \"type\": is not UTF-8");
        VERIFY_REFUSED(openText(""), "is empty");
        VERIFY_REFUSED(openText(std::string_view("i\0d\0", 4)), "UTF-8");
    }

    void keepsOtherColumnsOutOfTheGenes() {
        const Dataset dataset = openText(
            "id,x,y,sample,area,note,Blank-1,A,A\n1,0,0,s1,30,hm,1,2,3\n2,0,0,s2,40,ok,0,4,5\n");
        QCOMPARE(dataset.expression.genes, (std::vector<std::string>{"A", "A (2)"}));
        QCOMPARE(dataset.expression.valuesOf(1), (std::vector<float>{3, 5}));
        QCOMPARE(dataset.cells.sampleCount(), 2U);
        QCOMPARE(dataset.summary.notices.size(), 4U);
    }

    void readsWhatSpreadsheetsAndPandasLeave() {
        const Dataset dataset = openText("id,x,y,type,A,Total\n1.0,0,0,t cell.,1,1\n2.0,0,0,T "
                                         "cell,1,1\n3.0,0,0,T cell,1,1\n4.0,0,0,T cell+,1,1\n");
        QCOMPARE(dataset.cells.ids, (std::vector<std::string>{"1", "2", "3", "4"}));
        QCOMPARE(dataset.cells.types.names, (std::vector<std::string>{"T cell", "T cell+"}));
        QCOMPARE(dataset.expression.genes, std::vector<std::string>{"A"});
        VERIFY_REFUSED(openText("id,x,y,A\np,1,1,1\nTotal,1,1,1\n"),
                       "line 3, column \"id\": this row sums up");
    }

    void keepsDatesApartAndReportsThem() {
        const Dataset dataset = openText("x,y,1-Mar,2-Mar,1-Mar,2-Sep,7SK\n0,0,1,2,3,4,5\n");
        QCOMPARE(dataset.expression.genes,
                 (std::vector<std::string>{"1-Mar", "2-Mar", "1-Mar (2)", "2-Sep", "7SK"}));
        VERIFY_CONTAINS(noticesIn(dataset), R"(dates: "1-Mar", "2-Mar", "2-Sep". They)");
    }

    void prefersPositionsOnTheSlide() {
        const Dataset dataset =
            openText("x,y,x_local,y_local,global_x,global_y,A\n1,1,1,1,500,600,1\n");
        QCOMPARE(dataset.cells.positions.front(), (Point{500, 600}));
        QCOMPARE(dataset.expression.genes, std::vector<std::string>{"A"});
    }

    void tellsMeasurementsFromGenesThatResembleThem() {
        const Dataset dataset =
            openText("...1,x,y,nCount_Spatial,percent.mt,UMAP_1,PC_1,S.Score,RNA_snn_res.0.5,max_x,"
                     "control_probe_counts,MAX,Pctp,PCA3,NUMB\n"
                     "1,0,0,9,9,9,9,9,9,9,9,1,2,3,4\n");
        QCOMPARE(dataset.expression.genes,
                 (std::vector<std::string>{"MAX", "Pctp", "PCA3", "NUMB"}));
    }

    void doesNotTakeRowNumbersForX() {
        for (const std::string header :
             {"X,x,y", "X,x_centroid,y_centroid", "X.1,X,Y", "X,x_centroid,Y_centroid"}) {
            const Dataset dataset = openText(header + ",A\n1,70,8,1\n2,50,6,1\n");
            QCOMPARE(dataset.cells.positions, (std::vector<Point>{{70, 8}, {50, 6}}));
            QCOMPARE(dataset.expression.genes, std::vector<std::string>{"A"});
        }
        VERIFY_REFUSED(openText("x,x,y,A\n1,70,8,1\n"), "could be the position");
        VERIFY_REFUSED(openText("x,center_x,y_um,A\n1,70,8,1\n"), "could be the position");
    }

    void fieldsAreSamplesOnlyWhereEachHasItsOwnOrigin() {
        const std::string first = "fov,x,y,A\n1,0,0,1\n1,9,9,1\n";
        QCOMPARE(openText(first + "2,8,0,1\n2,17,9,1\n").cells.sampleCount(), 1U);
        const Dataset stacked = openText(first + "2,1,0,1\n2,9,8,1\n");
        QCOMPARE(stacked.cells.samples.texts(), (std::vector<std::string>{"1", "1", "2", "2"}));
        VERIFY_CONTAINS(noticesIn(stacked), "on top of each other");
    }

    void saysWhatDividesTheCells() {
        const Dataset dataset =
            openText("orig.ident,batch,z,x,y,A\na,1,0,0,0,1\na,1,5,1,1,1\nb,1,0,5,5,1\n");
        QCOMPARE(dataset.cells.samples.texts(), (std::vector<std::string>{"a", "a", "b"}));
        VERIFY_CONTAINS(noticesIn(dataset), "Samples are from \"orig.ident\", and");
        VERIFY_CONTAINS(noticesIn(dataset), "no account of the column \"z\"");
    }

    void passesOverALabelThatEachCellHasToItself() {
        std::string text = "label,leiden,x,y,A\n";
        for (int cell = 0; cell < 50; ++cell) {
            text += std::format("{},{},0,0,1\n", cell,
                                cell == 0 ? "NA" : std::array{"a", "b"}[cell % 2]);
        }
        const Dataset dataset = openText(text);
        QCOMPARE(dataset.cells.types.names, (std::vector<std::string>{"a", "b"}));
        VERIFY_CONTAINS(noticesIn(dataset), "\"leiden\". There is no type for 1 cell.");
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

JUXTA_SUITE(CellTableTest)

} // namespace juxta::test

#include "cell_table_test.moc"
