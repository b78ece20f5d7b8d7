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

    void computesColumnsOverSeveralBatches() {
        constexpr std::size_t rows = 1'200'000;
        // The second batch has other names, and two of the names are the same.
        const std::vector<std::string> names = {"a", "", "b", "c", "c"};
        const auto code = [](std::size_t row) {
            return static_cast<std::int32_t>(row % 2 + row / 260'000) - 1;
        };
        const auto twice = [](std::size_t row) { return 2 * row; };
        const Scratch scratch;
        for (const char* file : {"t.parquet", "t.csv"}) {
            writeTable(
                scratch / file,
                {{"id", Computed<std::uint64_t>{.size = rows, .at = twice}},
                 {"name", ComputedLabels{.names = names, .codes = {.size = rows, .at = code}}}},
                quietJob);
            const Table table(scratch / file, quietJob);
            const auto ids = table.wholeNumbers(0);
            const Labels read = table.labels(1);
            QCOMPARE(ids.size(), rows);
            for (std::size_t row = 0; row < rows; ++row) {
                QVERIFY(ids[row] == twice(row) &&
                        read[row] == (code(row) == noLabel ? "" : names[code(row)]));
            }
        }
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
