#include "core/io/table.h"
#include "core/io/table_writer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

Columns awkwardColumns() {
    return {{"name", Labels{.names = {"=1+1", "a,\"b", "-1"}, .codes = {0, 1, 2, noLabel}}},
            {"id", std::vector<std::uint64_t>{9007199254740993, 2, 3, 4}},
            {"score", std::vector<float>{0.1F, 1, 0.25F, 0}}};
}

} // namespace

class TableWriterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsTextAsTextInASpreadsheet() {
        const Scratch scratch;
        writeTable(scratch / "t.csv", awkwardColumns(), quietJob);
        QCOMPARE(readFile(scratch / "t.csv"), "name,id,score\n\"'=1+1\",9007199254740993,0.1\n\"a,"
                                              "\"\"b\",2,1\n\"-1\",3,0.25\n,4,0\n");
    }

    void leavesParquetUnchanged() {
        const Scratch scratch;
        writeTable(scratch / "t.parquet", awkwardColumns(), quietJob);
        const Table table(scratch / "t.parquet", quietJob);
        QCOMPARE(table.labels(0).texts(), (std::vector<std::string>{"=1+1", "a,\"b", "-1", ""}));
        QCOMPARE(table.wholeNumbers(1).front(), 9007199254740993U);
    }

    void aCancelledWriteLeavesTheEarlierFile() {
        const Scratch scratch;
        const auto file = scratch.write("t.csv", "earlier");
        const std::stop_source source;
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 writeTable(file, awkwardColumns(), {.stop = source.get_token()}));
        QCOMPARE(readFile(file), "earlier");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 1);
        VERIFY_CONTAINS(
            refusal([&] { writeTable(file / "below.csv", awkwardColumns(), quietJob); }),
            "cannot be written");
    }
};

JUXTA_SUITE(TableWriterTest)

} // namespace juxta::test

#include "table_writer_test.moc"
