#include "core/io/open_dataset.h"
#include "core/io/tenx_matrix.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

constexpr std::string_view transcripts =
    "transcript_id,cell_id,feature_name,x_location,y_location,qv\n"
    "9007199254740993,a-1,FOS,1,1,20\n"
    "2,a-1,FOS,3,1,40\n"
    "3,a-1,FOS,1,1,19.99\n"
    "4,UNASSIGNED,JUN,5,5,30\n"
    "5,-1,JUN,5,5,30\n"
    "6,a-1,NegControlProbe_1,1,1,40\n"
    "7,a-1,Intergenic_Region_2,1,1,40\n"
    "8,a-1,JUN,,1,40\n";

} // namespace

class XeniumTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void accountsForEveryTranscript() {
        const Scratch scratch;
        const Dataset dataset =
            openDataset(scratch.write("run/transcripts.csv", transcripts), quietJob);
        QCOMPARE(dataset.summary.transcriptsRead, 8U);
        QCOMPARE(dataset.summary.lowQuality, 1U);
        QCOMPARE(dataset.summary.controls, 2U);
        QCOMPARE(dataset.summary.invalid, 1U);
        QCOMPARE(dataset.transcripts->ids, (std::vector<std::uint64_t>{9007199254740993, 2, 4, 5}));
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{2, 1}}));
        QCOMPARE(dataset.expression.genes, (std::vector<std::string>{"FOS", "JUN"}));
        QCOMPARE(dataset.expression.valuesOf(0), std::vector<float>{2});
    }

    void keepsTwoNucleiOfACellApart() {
        const Scratch scratch;
        std::ignore =
            scratch.write("nucleus_boundaries.csv", "cell_id,vertex_x,vertex_y,label_id\n"
                                                    "a-1,0,0,1\na-1,2,0,1\na-1,0,2,1\na-1,0,0,1\na-"
                                                    "1,5,5,2\na-1,7,5,2\na-1,5,7,2\nb-1,9,,3\n");
        const Dataset dataset =
            openDataset(scratch.write("transcripts.csv", transcripts), quietJob);
        QCOMPARE(dataset.nuclei.rings.offsets, (std::vector<std::size_t>{0, 3, 6}));
        QCOMPARE(dataset.nuclei.owners.texts(), (std::vector<std::string>{"a-1", "a-1"}));
        VERIFY_CONTAINS(noticesIn(dataset), "Left out 1 outline");
    }

    void reportsTranscriptsOfUnlistedCells() {
        const Scratch scratch;
        std::ignore =
            scratch.write("transcripts.csv", std::string(transcripts) + "9,b-1,JUN,1,1,40\n");
        const auto openWith = [&](const std::string& cell) {
            return openDataset(
                scratch.write("cells.csv", "cell_id,x_centroid,y_centroid\n" + cell + ",1,1\n"),
                quietJob);
        };
        VERIFY_CONTAINS(noticesIn(openWith("b-1")),
                        "2 transcripts whose cell is not in the table of cells");
        VERIFY_REFUSED(openWith("c-1"), "files of the same run");
    }

    void readsBackWhatItWrote() {
        const Scratch scratch;
        const Dataset written = simulated(60);
        writeXeniumFolder(scratch / "out", written, {}, quietJob);
        const Dataset read = openDataset(scratch / "out", quietJob);
        QVERIFY(read.simulated);
        QCOMPARE(read.cells.ids, written.cells.ids);
        QCOMPARE(read.cells.positions, written.cells.positions);
        QCOMPARE(read.cells.types.texts(), written.cells.types.texts());
        QCOMPARE(read.transcripts->x, written.transcripts->x);
        QCOMPARE(read.transcripts->genes.texts(), written.transcripts->genes.texts());
        QCOMPARE(read.cellOfTranscript, written.cellOfTranscript);
        QCOMPARE(read.nuclei.rings.offsets, written.nuclei.rings.offsets);
        QCOMPARE(read.cellOutlines.owners.texts(), written.cellOutlines.owners.texts());
    }

    void writesTheCountsAsATenxMatrix() {
        const Scratch scratch;
        const Dataset written = simulated(60);
        writeXeniumFolder(scratch / "out", written, {}, quietJob);
        const Dataset matrix = readTenxMatrix(scratch / "out" / xenium::matrix, quietJob);
        QCOMPARE(matrix.cells.ids, written.cells.ids);
        QCOMPARE(matrix.expression.genes, written.expression.genes);
        QCOMPARE(matrix.expression.cells.offsets, written.expression.cells.offsets);
        QCOMPARE(matrix.expression.cells.values, written.expression.cells.values);
        std::filesystem::remove(scratch / "out/transcripts.parquet");
        QCOMPARE(openDataset(scratch / "out", quietJob).expression.cells.values,
                 written.expression.cells.values);
    }

    void needsNoMatrixAndIgnoresAStaleOne() {
        const Scratch scratch;
        writeXeniumFolder(scratch / "other", simulated(60, 8), {}, quietJob);
        writeXeniumFolder(scratch / "out", simulated(60), {}, quietJob);
        const Dataset written = openDataset(scratch / "out", quietJob);
        QCOMPARE_GT(written.expression.cells.values.size(), 600U);
        std::ignore = scratch.write("out/juxta.json", R"({"format": 1, "simulated": true})");
        const auto counts = [&] {
            return openDataset(scratch / "out", quietJob).expression.cells.values;
        };
        std::filesystem::remove(scratch / "out" / xenium::matrix);
        QCOMPARE(counts(), written.expression.cells.values);
        std::filesystem::copy(scratch / "other" / xenium::matrix, scratch / "out");
        QCOMPARE(counts(), written.expression.cells.values);
        std::filesystem::remove(scratch / "out/transcripts.parquet");
        QVERIFY(counts().empty());
    }

    void neverWritesOverData() {
        const Scratch scratch;
        std::ignore = scratch.write("vendor/transcripts.csv", transcripts);
        VERIFY_CONTAINS(
            refusal([&] { writeXeniumFolder(scratch / "vendor", simulated(20), {}, quietJob); }),
            "would be overwritten");
        std::ignore = scratch.write("other/run_tx_file.csv", "");
        VERIFY_CONTAINS(refusal([&] { requireSafeToWrite(scratch / "other", {}); }),
                        "would be overwritten");
        writeXeniumFolder(scratch / "own", simulated(20), {}, quietJob);
        const Dataset read = openDataset(scratch / "own", quietJob);
        VERIFY_CONTAINS(refusal([&] { writeXeniumFolder(scratch / "own", read, {}, quietJob); }),
                        "data that was read");
    }

    void refusesBrokenFolders() {
        const Scratch scratch;
        VERIFY_REFUSED(openDataset(scratch / "", quietJob), "has neither transcripts nor counts");
        writeXeniumFolder(scratch / "out", simulated(20), {}, quietJob);
        std::filesystem::resize_file(scratch / "out/transcripts.parquet", 2000);
        VERIFY_REFUSED(openDataset(scratch / "out", quietJob),
                       "transcripts.parquet: cannot be read");
    }
};

JUXTA_SUITE(XeniumTest)

} // namespace juxta::test

#include "xenium_test.moc"
