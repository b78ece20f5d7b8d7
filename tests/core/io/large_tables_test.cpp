// Tables of several blocks, which threads share.
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "core/io/table_writer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>
#include <map>

namespace juxta::test {
namespace {

using Rows = std::vector<std::vector<float>>;

/// Zeros, counts, and decimals that are short or take all their digits.
Rows randomRows(std::size_t cells, std::size_t genes) {
    Random random(5);
    Rows rows(cells, std::vector<float>(genes));
    for (auto& row : rows) {
        std::ranges::generate(row, [&] {
            const std::array<float, 4> kinds = {0, static_cast<float>(random.below(20)),
                                                random.below(900'000) / 1000.0F,
                                                static_cast<float>(random.uniform(0, 1))};
            return kinds[random.below(kinds.size())];
        });
    }
    return rows;
}

/// The header, then a line for each cell.
std::vector<std::string> cellLines(const Rows& rows) {
    std::vector<std::string> lines = {"id,x,y,area"};
    for (std::size_t gene = 0; gene < rows.front().size(); ++gene) {
        lines.front() += std::format(",G{}", gene);
    }
    for (const auto& row : rows) {
        std::string line =
            std::format("c{0},{0},1,{1}", lines.size(), lines.size() % 3000 == 0 ? "NA" : "7");
        std::ranges::for_each(row, [&](float value) { line += std::format(",{}", value); });
        lines.push_back(std::move(line));
    }
    return lines;
}

std::string joined(const std::vector<std::string>& lines, std::string_view end = "\n") {
    std::string text;
    std::ranges::for_each(lines, [&](const std::string& line) { text.append(line).append(end); });
    return text;
}

Dataset openText(const std::string& text) {
    return openDataset(Scratch().write("cells.csv", text), quietJob);
}

bool holds(const Dataset& dataset, const Rows& rows) {
    const auto expected = expressionOf({}, rows).cells;
    return dataset.expression.cells.offsets == expected.offsets &&
           dataset.expression.cells.values == expected.values;
}

Columns transcriptColumns(std::size_t count) {
    Random random(2);
    LabelsBuilder genes;
    LabelsBuilder cells;
    std::vector<float> x(count);
    for (std::size_t row = 0; row < count; ++row) {
        genes.add(std::format("G{:03}", random.below(130)));
        cells.add(random.below(5) == 0 ? "UNASSIGNED"
                                       : std::format("c{:05}", row / 100 + random.below(9)));
        x[row] = static_cast<float>(row);
    }
    return {{"gene", genes.labels}, {"cell_id", cells.labels}, {"x", x}, {"y", x}};
}

} // namespace

class LargeTablesTest : public QObject {
    Q_OBJECT

    const Rows rows_ = randomRows(8000, 90);

private Q_SLOTS:
    void cleanup() { setThreadCount(0); }

    void keepsEveryValueWithAnyNumberOfThreads() {
        std::vector<std::string> lines = cellLines(rows_);
        lines[5000] += "\r\n\r\n,,\r\n" + std::string(93, ',');
        for (const int threads : {1, 4}) {
            setThreadCount(threads);
            const Dataset dataset = openText(joined(lines, "\r\n"));
            QVERIFY(holds(dataset, rows_));
            QCOMPARE(dataset.cells.ids.back(), "c8000");
        }
    }

    void understandsDecimalCommasThatBeginLate() {
        Rows rows(40'000, {1, 0});
        rows.back() = {2.5, 0};
        std::string text = joined(cellLines(rows));
        std::ranges::replace(text, ',', ';');
        std::ranges::replace(text, '.', ',');
        QVERIFY(holds(openText(text), rows));
    }

    void namesTheFirstProblemFarIntoTheFile() {
        std::vector<std::string> lines = cellLines(rows_);
        lines[10] += "\n";
        lines[7000].replace(lines[7000].rfind(','), std::string::npos, ",1e99");
        VERIFY_REFUSED(openText(joined(lines)),
                       "line 7002, column \"G89\": the value is missing or not finite");
        lines[6000].replace(0, 5, "c17");
        VERIFY_REFUSED(openText(joined(lines)),
                       "line 6002, column \"id\": the id \"c17\" occurs twice");
        lines[4000] += ",1";
        lines[7500] += ",1,2";
        VERIFY_REFUSED(openText(joined(lines)), "line 4002: has 95 values");
    }

    void turnsAndReordersCellsInColumns() {
        Rows rows = rows_;
        rows.resize(2500);
        std::string positions = "id,x,y\n";
        std::vector<std::string> lines(1 + rows.front().size(), "gene,stray");
        for (std::size_t gene = 1; gene < lines.size(); ++gene) {
            lines[gene] = std::format("G{},5", gene);
        }
        for (std::size_t cell = 0; cell < rows.size(); ++cell) {
            positions += std::format("c{0},{0},1\n", cell);
            const std::size_t other = cell * 7 % rows.size();
            lines.front() += std::format(",c{}", other);
            for (std::size_t gene = 1; gene < lines.size(); ++gene) {
                lines[gene] += std::format(",{}", rows[other][gene - 1]);
            }
        }
        const Scratch scratch;
        const SeparateTables files{.expression = scratch.write("genes.csv", joined(lines)),
                                   .coordinates = scratch.write("xy.csv", positions)};
        QVERIFY(holds(openDataset(files, quietJob), rows));
    }

    void aFirstColumnMayBeAGene() {
        QVERIFY(holds(openText("A,x,y,B,C\n1,0,0,0,2\n0,1,1,3,4\n5,2,2,0,0\n"),
                      {{1, 0, 2}, {0, 3, 4}, {5, 0, 0}}));
    }

    void countsTranscriptsAcrossPieces() {
        const Scratch scratch;
        const Columns columns = transcriptColumns(300'000);
        using Counts = std::map<std::pair<std::string_view, std::string_view>, float>;
        Counts expected;
        for (std::size_t row = 0; row < 300'000; ++row) {
            if (const auto cell = std::get<Labels>(columns[1].values)[row]; cell != "UNASSIGNED") {
                ++expected[{cell, std::get<Labels>(columns[0].values)[row]}];
            }
        }
        for (const char* name : {"molecules.parquet", "molecules.csv"}) {
            writeTable(scratch / name, columns, quietJob);
            const Dataset dataset = openDataset(scratch / name, quietJob);
            QVERIFY(dataset.transcripts->x == std::get<std::vector<float>>(columns[2].values));
            Counts found;
            for (std::size_t cell = 0; cell < dataset.cells.size(); ++cell) {
                const auto entries = dataset.expression.cells[cell];
                QVERIFY(std::ranges::is_sorted(entries, {}, &Expression::Entry::gene));
                for (const auto [gene, value] : entries) {
                    found[{dataset.cells.ids[cell], dataset.expression.genes[gene]}] = value;
                }
            }
            QVERIFY(found == expected);
        }
    }

    void showsProgressAndStopsAtOnce() {
        const Scratch scratch;
        const Columns columns = transcriptColumns(300'000);
        writeTable(scratch / "molecules.parquet", columns, quietJob);
        writeTable(scratch / "molecules.csv", columns, quietJob);
        for (const auto& file : {scratch / "molecules.parquet", scratch / "molecules.csv",
                                 scratch.write("table.csv", joined(cellLines(rows_)))}) {
            std::vector<double> shares;
            std::stop_source stop;
            bool cancels = false;
            const Job job{.stop = stop.get_token(),
                          .onProgress = [&](std::string_view stage, double share) {
                              if (stage == "Reading " + file.filename().string() && share > 0) {
                                  shares.push_back(share);
                                  if (cancels) {
                                      stop.request_stop();
                                  }
                              }
                          }};
            openDataset(file, job);
            QCOMPARE_GE(shares.size(), 3U);
            QVERIFY(std::ranges::is_sorted(shares));
            QCOMPARE(shares.back(), 1.0);

            shares.clear();
            cancels = true;
            QVERIFY_THROWS_EXCEPTION(Cancelled, openDataset(file, job));
            QCOMPARE(shares.size(), 1U);
        }
    }
};

JUXTA_SUITE(LargeTablesTest)

} // namespace juxta::test

#include "large_tables_test.moc"
