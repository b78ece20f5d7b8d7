#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "core/io/table_writer.h"
#include "tests/support/project_fixtures.h"
#include "tests/support/shell.h"

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> textsOf(const fs::path& file, std::size_t column) {
    return Table(file, quietJob).labels(column).texts();
}

std::map<fs::path, fs::file_time_type> filesIn(const fs::path& folder, const char* extension) {
    std::map<fs::path, fs::file_time_type> times;
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(folder, absent)) {
        if (entry.path().extension() == extension &&
            !entry.path().filename().string().starts_with('.')) {
            times[entry.path()] = entry.last_write_time();
        }
    }
    return times;
}

} // namespace

class RanksTest : public QObject {
    Q_OBJECT

public:
    Shell shell;

    /// Checks that two folders of segment hold the same cells.
    void compare(const std::string& one, const std::string& other) const {
        for (const std::size_t column : {0, 1, 2, 3, 4}) {
            QVERIFY(textsOf(shell / one / "assignment.parquet", column) ==
                    textsOf(shell / other / "assignment.parquet", column));
        }
        for (const char* file : {"cells.parquet", "cell_boundaries.parquet"}) {
            QVERIFY2(readFile(shell / one / file) == readFile(shell / other / file), file);
        }
        QCOMPARE(shell.json(one + "/metrics.json")["quality"],
                 shell.json(other + "/metrics.json")["quality"]);
        const Dataset expected = openDataset(shell / one, quietJob);
        QVERIFY(openDataset(shell / other, quietJob).cellOfTranscript == expected.cellOfTranscript);
        // Without the transcripts, the counts come from the matrix.
        fs::remove(shell / other / "transcripts.parquet");
        const Expression counts = openDataset(shell / other, quietJob).expression;
        for (std::size_t gene = 0; gene < counts.genes.size(); ++gene) {
            QVERIFY(counts.valuesOf(gene) == expected.expression.valuesOf(gene));
        }
    }

    [[nodiscard]] double f1(const std::string& folder) const {
        return assignmentF1(cellIdsOfTranscripts(openDataset(shell / folder, quietJob)),
                            cellIdsOfTranscripts(openDataset(shell / "slide", quietJob)));
    }

private Q_SLOTS:
    void initTestCase() const {
        QCOMPARE(shell.run("simulate -o slide --cells 1000").status, 0);
        QCOMPARE(shell.run("segment slide -o alone --tile 150").status, 0);
    }

    void withOneModelAnyNumberOfRanksGivesTheSameCells() const {
        for (const int ranks : {2, 3}) {
            const Outcome outcome =
                shell.run("segment slide -o shared --tile 150 --model alone/model.segger", ranks);
            QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
            QCOMPARE(outcome.errors.count("Assigning transcripts"), 1);
            QCOMPARE(shell.json("shared/metrics.json")["ranks"], ranks);
            QCOMPARE(shell.json("shared/metrics.json")["transcripts"],
                     shell.json("alone/metrics.json")["transcripts"]);
            compare("alone", "shared");
        }
    }

    void ranksTrainTogetherAsWellAsOne() const {
        for (const int ranks : {2, 3}) {
            QCOMPARE(shell.run("segment slide -o trained", ranks).status, 0);
            QVERIFY(readFile(shell / "trained/model.segger") !=
                    readFile(shell / "alone/model.segger"));
            VERIFY_NEAR(f1("trained"), f1("alone"), 0.01);
        }
    }

    void aTableSortedByGeneGivesEachRankAllGenesAndWholeNuclei() const {
        const Dataset slide = openDataset(shell / "tissue", quietJob);
        const Transcripts& all = *slide.transcripts;
        const std::vector<std::uint32_t> order =
            groupByLabel(all.genes.codes, all.genes.names.size()).values;
        const Labels cells{.names = slide.cells.ids, .codes = take(slide.cellOfTranscript, order)};
        std::vector<std::uint64_t> nuclear;
        for (const std::uint32_t row : order) {
            const std::int32_t cell = slide.cellOfTranscript[row];
            nuclear.push_back(cell != noLabel &&
                                      distance(all.position(row), slide.cells.positions[cell]) < 3
                                  ? 1
                                  : 0);
        }
        writeTable(
            shell / "sorted.csv",
            {{"gene", Labels{.names = all.genes.names, .codes = take(all.genes.codes, order)}},
             {"x_location", take(all.x, order)},
             {"y_location", take(all.y, order)},
             {"cell_id", cells},
             {"overlaps_nucleus", nuclear}},
            quietJob);
        QCOMPARE(shell.run("segment sorted.csv -o table1 --rule expansion").status, 0);
        QCOMPARE(shell.run("segment sorted.csv -o table3 --rule expansion", 3).status, 0);
        compare("table1", "table3");
    }

    void aRankThatDiesFailsTheJobAndARerunResumes() const {
        const QString command = "segment slide -o killed --tile 60";
        QProcess job;
        shell.start(job, command, 2);
        QVERIFY(QTest::qWaitFor([&] { return filesIn(shell / "killed", ".tile").size() >= 2; },
                                120'000));
        const std::string pid = std::to_string(job.processId());
        const QString ranks =
            QString::fromStdString(readFile("/proc/" + pid + "/task/" + pid + "/children"));
        QCOMPARE(QProcess::execute("sh", {"-c", "kill -KILL " + ranks.split(' ').value(1)}), 0);
        QVERIFY(job.waitForFinished(60'000));
        QCOMPARE_NE(job.exitCode(), 0);
        VERIFY_CONTAINS(job.readAllStandardError(), "signal 9");
        QVERIFY(!fs::exists(shell / "killed/metrics.json"));

        // Other ranks would train another network. A folder in the way keeps the tiles to be seen.
        const auto finished = filesIn(shell / "killed", ".tile");
        fs::create_directory(shell / "killed/assignment.parquet");
        const Outcome blocked = shell.run(command, 3);
        QCOMPARE(blocked.status, 2);
        VERIFY_CONTAINS(blocked.errors, "Resuming with the network");
        const auto all = filesIn(shell / "killed", ".tile");
        QVERIFY(all.size() > finished.size() && std::ranges::includes(all, finished));
        fs::remove(shell / "killed/assignment.parquet");
        QCOMPARE(shell.run(command, 2).status, 0);
        QVERIFY(!fs::exists(shell / "killed/unfinished"));
        VERIFY_NEAR(f1("killed"), f1("alone"), 0.01);
    }

    void badInputEndsAllRanksWithOneMessage() const {
        const Outcome outcome = shell.run("segment absent -o none", 3);
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.errors, "no such file");
        VERIFY_CONTAINS(shell.run("segment slide -o none --compare alone", 2).errors,
                        "whole slide in one");
    }

    void aSweepSharesOutItsFits() const {
        const QString sweep = "sweep tissue -t 0.2,0.5 --repeats 2 --epochs 4 -n 6 --threads 1 -o ";
        QCOMPARE(shell.run(sweep + "sweep1").status, 0);
        const Outcome outcome = shell.run(sweep + "sweep3", 3);
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        VERIFY_CONTAINS(outcome.errors, "0 of 3 fits done");
        QVERIFY(!outcome.errors.contains("of 8 fits"));
        QCOMPARE(readFile(shell / "sweep3/shares_figure.svg"),
                 readFile(shell / "sweep1/shares_figure.svg"));
    }

    void aSheetOfSamplesIsSharedOutAndResumed() const {
        saveProject(shell / "a.juxta", analysedProject(shell / "first"), quietJob);
        std::ignore = shell.write("sheets/bad.csv", "not,cells\n1,2\n");
        const auto replay = [&](std::string_view sheet, int ranks) {
            std::ignore = shell.write("sheets/study.csv", sheet);
            return shell.run("replay a.juxta --samples sheets/study.csv --threads 1 -o study",
                             ranks);
        };
        const Outcome partly =
            replay("Sample;Path\nliver 1;../first\nliver 2;bad.csv\n=3;../tissue\n", 2);
        QCOMPARE(partly.status, 2);
        VERIFY_CONTAINS(partly.errors, "Error in liver 2");
        const auto finished = filesIn(shell / "study", ".juxta");
        QCOMPARE(finished.size(), 2U);

        QCOMPARE(
            replay("sample,path\nliver 1,../first\nliver 2,../tissue\n=3,../tissue\n", 1).status,
            0);
        QVERIFY(std::ranges::includes(filesIn(shell / "study", ".juxta"), finished));
        QCOMPARE(readFile(shell / "study/liver 2/interactions/edges.csv"),
                 readFile(shell / "study/=3/interactions/edges.csv"));
        QVERIFY(openProject(shell / "study/liver 1/project.juxta", quietJob).inUse().signalling !=
                nullptr);

        for (const auto& [rows, message] :
             {std::pair{"liver 1,../tissue\n", "other data or settings"},
              {"a,../first\nA,../tissue\n", "listed twice"},
              {"../a,../first\n", "cannot name a folder"},
              {"\"a\nb\",../first\n", "cannot name a folder"},
              {"a,absent\n", "names no file or folder"}}) {
            VERIFY_CONTAINS(replay(std::string("sample,path\n") + rows, 1).errors, message);
        }
    }
};

JUXTA_SUITE(RanksTest)

} // namespace juxta::test

#include "ranks_test.moc"
