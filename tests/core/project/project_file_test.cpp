#include "core/base/random.h"
#include "core/results/folders.h"
#include "core/results/gene_tables.h"
#include "core/results/refined_links.h"
#include "core/results/signalling_folder.h"
#include "tests/support/project_fixtures.h"
#include "tests/support/suite.h"

#include <csignal>
#include <map>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

/// Every file that can be made of the results, by its name.
std::map<std::string, std::string> filesOf(const Project& project) {
    const Scratch scratch;
    const CellResults& cells = project.inUse();
    const Dataset& dataset = *cells.dataset;
    const InteractionResult& interactions = *cells.interactions;
    writeSegmentation(scratch / "s", *cells.segmentation, quietJob);
    writeInteractions(scratch / "i", dataset, interactions, project.view.threshold,
                      *cells.signalling->levels, quietJob);
    writeSignalling(scratch / "g", dataset, *cells.signalling, quietJob);
    writeTable(scratch / "networks.csv", geneNetworkTable(dataset.cells, *interactions.genes),
               quietJob);
    writeTable(scratch / "refined.csv", refinedLinkTable(dataset.cells, interactions, 5), quietJob);
    writeTable(scratch / "cut.csv",
               assignmentTable(
                   withScoreCut(*cells.segmentation, *project.whole.opened.dataset, 0.8, quietJob)),
               quietJob);
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(scratch / "")) {
        if (entry.is_regular_file()) {
            files[entry.path().lexically_relative(scratch / "").string()] = readFile(entry.path());
        }
    }
    return files;
}

std::optional<LostSource> lossOf(const fs::path& file, const ProjectOpening& opening = {}) {
    try {
        openProject(file, quietJob, opening);
        return std::nullopt;
    } catch (const LostSource& lost) {
        return lost;
    }
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;
    Project project;

private Q_SLOTS:
    void initTestCase() {
        project = analysedProject(folder / "study/tissue");
        saveProject(folder / "study/a.juxta", project, quietJob);
    }

    void everyResultComesBack() const {
        const Project back = openProject(folder / "study/a.juxta", quietJob);
        const auto expected = filesOf(project);
        QCOMPARE_GE(expected.size(), 20);
        const auto found = filesOf(back);
        for (const auto& [name, content] : expected) {
            QVERIFY2(found.at(name) == content, name.c_str());
        }
        QCOMPARE(back.inUse().dataset->cells.types.texts(),
                 project.inUse().dataset->cells.types.texts());
        QCOMPARE(back.inUse().interactions->embeddings.values,
                 project.inUse().interactions->embeddings.values);
        QCOMPARE(back.settings.interactions, project.settings.interactions);
        QCOMPARE(back.regions, project.regions);
        QCOMPARE(back.inUse().dataset->transcripts, back.whole.opened.dataset->transcripts);
        VERIFY_CONTAINS(
            refusal([&] { saveProject(folder / "study/tissue/cells.parquet", back, quietJob); }),
            "part of the data");
    }

    void replayRepeatsTheResults() const {
        const Project saved = openProject(folder / "study/a.juxta", quietJob);
        const Project again = replay(readRecipe(folder / "study/a.juxta", quietJob), saved.origin,
                                     saved.whole.opened.dataset, &saved.inUse(), "cpu", quietJob)
                                  .project;
        const auto expected = filesOf(project);
        const auto found = filesOf(again);
        for (const char* name : {"s/assignment.parquet", "i/edges.csv", "g/signalling.csv"}) {
            QVERIFY2(found.at(name) == expected.at(name), name);
        }
    }

    void aMovedOrChangedSourceIsNoticedAndLocated() const {
        const Scratch scratch;
        Project own = project;
        fs::create_directories(scratch / "first");
        fs::copy(folder / "study/tissue", scratch / "first/tissue");
        own.origin = Origin{.source = scratch / "first/tissue"};
        saveProject(scratch / "first/a.juxta", own, quietJob);

        fs::rename(scratch / "first", scratch / "second");
        QVERIFY(!lossOf(scratch / "second/a.juxta"));
        fs::rename(scratch / "second/tissue", scratch / "elsewhere");
        const LostSource lost =
            lossOf(scratch / "second/a.juxta").value_or(LostSource({}, {}, false));
        QVERIFY(lost.missing);
        QVERIFY(!lossOf(scratch / "second/a.juxta",
                        {.relocations = {{lost.stored(), scratch / "elsewhere"}}}));

        writeXeniumFolder(scratch / "second/tissue", simulated(150, 8), {}, quietJob);
        QVERIFY(!lossOf(scratch / "second/a.juxta").value_or(lost).missing);
        const Project bare =
            openProject(scratch / "second/a.juxta", quietJob, {.withoutResults = true});
        QVERIFY(!bare.whole.segmented && bare.regions == project.regions);
    }

    void damageIsRefusedWhereverItLies() const {
        const std::string intact = readFile(folder / "study/a.juxta");
        Random random(1);
        for (int trial = 0; trial < 40; ++trial) {
            std::string bytes = intact;
            const std::size_t at =
                trial < 8 ? intact.size() - 1 - 3 * trial : random.below(intact.size());
            if (trial % 4 == 3) {
                bytes.resize(at);
            } else {
                bytes[at] ^= 0x10;
            }
            VERIFY_REFUSED(openProject(folder.write("study/b.juxta", bytes), quietJob), "damaged");
        }
    }

    void aKillDuringSavingLeavesAWholeProject() const {
        const Scratch scratch;
        Project held{.whole = {.opened = {.dataset = std::make_shared<Dataset>(simulated(300))}}};
        saveProject(scratch / "a.juxta", held, quietJob);
        Random random(1);
        std::set<float> versions;
        for (int trial = 0; trial < 30; ++trial) {
            const pid_t child = fork();
            QVERIFY(child >= 0);
            if (child == 0) {
                while (true) {
                    ++held.view.threshold;
                    saveProject(scratch / "a.juxta", held, quietJob);
                }
            }
            std::this_thread::sleep_for(std::chrono::microseconds(random.below(40'000)));
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            const Project back = openProject(scratch / "a.juxta", quietJob);
            QCOMPARE(back.inUse().dataset->transcripts->x, held.inUse().dataset->transcripts->x);
            versions.insert(back.view.threshold);
        }
        QCOMPARE_GT(versions.size(), 1);
    }

    // That project must open in every release, so it is never saved again.
    void aProjectOfFormatOneOpensWhole() const {
        const Project old =
            openProject(sourcePath("tests/fixtures/format-1/project.juxta"), quietJob);
        const auto files = filesOf(old);
        QCOMPARE(files.at("i/edges.csv"),
                 readFile(sourcePath("tests/fixtures/format-1/edges.csv")));
        QCOMPARE(files.at("g/signalling.csv"),
                 readFile(sourcePath("tests/fixtures/format-1/signalling.csv")));
        QCOMPARE(old.regions, project.regions);
        QCOMPARE(old.view.display.bookmarks.at(0).box.high, (Point{30, 40}));
        QCOMPARE(old.inUse().interactions->trained->folds.size(), 2);
    }
};

JUXTA_SUITE(ProjectFileTest)

} // namespace juxta::test

#include "project_file_test.moc"
