#include "core/results/domain_table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class DomainTableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsEachCellWithOrWithoutTypes() {
        const Scratch scratch;
        Cells cells = cellsAt({{1, 2}, {3.5, 4}});
        const Labels domains{.names = {"Domain 1", "Domain 2"}, .codes = {1, 0}};
        writeTable(scratch / "out.csv", domainTable(cells, domains), quietJob);
        QCOMPARE(readFile(scratch / "out.csv"),
                 "cell_id,x,y,type,domain\nc0,1,2,,Domain 2\nc1,3.5,4,,Domain 1\n");
        cells.types = {.names = {"B"}, .codes = {noLabel, 0}};
        writeTable(scratch / "out.csv", domainTable(cells, domains), quietJob);
        QCOMPARE(readFile(scratch / "out.csv"),
                 "cell_id,x,y,type,domain\nc0,1,2,,Domain 2\nc1,3.5,4,B,Domain 1\n");
    }
};

JUXTA_SUITE(DomainTableTest)

} // namespace juxta::test

#include "domain_table_test.moc"
