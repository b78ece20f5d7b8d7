#include "core/io/open_dataset.h"
#include "core/results/sample_table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

std::string statisticsOf(const std::string& cells) {
    const Scratch scratch;
    const Dataset dataset = openDataset(scratch.write("cells.csv", cells), quietJob);
    const CellGraph graph = buildCellGraph(dataset.cells, {.kp = 1}, {}, quietJob);
    writeTable(scratch / "out.csv", sampleTable(dataset, graph), quietJob);
    const std::string text = readFile(scratch / "out.csv");
    return text.substr(text.find('\n') + 1);
}

} // namespace

class SampleTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The samples share their coordinates, so an edge between two would change every distance.
    void aTypeThatASampleLacksHasItsRow() {
        QCOMPARE(statisticsOf("sample,type,x,y,Fos,Jun\n"
                              "p,B,0,0,1,2\np,T,2,0,4,0\n"
                              "q,B,0,0,1,0\nq,T,2,0,0,0\n"
                              "r,T,0,0,1,1\nr,T,2,0,3,0\n"
                              "s,B,0,0,1,0\ns,B,2,0,1,0\ns,B,5,0,1,0\ns,T,9,0,1,0\n")
                     .c_str(),
                 "p,B,1,0.5,3,2,1,2,0\np,T,1,0.5,4,1,1,2,0\n"
                 "q,B,1,0.5,1,1,1,2,0\nq,T,1,0.5,0,0,1,2,0\n"
                 "r,B,0,0,nan,nan,nan,nan,nan\nr,T,2,1,2.5,1.5,1,2,1\n"
                 "s,B,3,0.75,1,1,1.6666666,2.8,0.8\ns,T,1,0.25,1,1,1,4,0\n");
    }

    void oneSampleTakesTheNameOfTheDataAndUntypedCellsCount() {
        QCOMPARE(statisticsOf("type,x,y,Fos\nB,0,0,1\nNA,1,0,2\n").c_str(),
                 "cells.csv,B,1,0.5,1,1,1,1,0\ncells.csv,(no type),1,0.5,2,1,1,1,nan\n");
    }
};

JUXTA_SUITE(SampleTableTest)

} // namespace juxta::test

#include "sample_table_test.moc"
