#include "core/base/random.h"
#include "core/io/open_dataset.h"
#include "core/io/table_writer.h"
#include "core/spatial/polygon.h"
#include "tests/core/images/image_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <map>

namespace juxta::test {
namespace {

using Texts = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

Dataset openFiles(const Files& files, const std::string& path = "",
                  const ImportOptions& options = {}) {
    const Scratch scratch;
    for (const auto& [name, text] : files) {
        std::ignore = scratch.write(name, text);
    }
    return openDataset(scratch / path, quietJob, options);
}

const Files merscope = {
    {"cell_metadata.csv",
     ",fov,center_x,center_y\n2293599400000100004,0,1,2\n2293599400000100005,0,3,4\n"},
    {"cell_by_gene.csv", "cell,Fos,Blank-1\n2293599400000100005,7,1\n2293599400000100004,5,1\n"},
    {"detected_transcripts.csv",
     ",barcode_id,global_x,global_y,global_z,x,y,fov,gene,transcript_id,cell_id\n"
     "9,3,0,0,0,50,50,0,Blank-1,-1,-1\n9,1,1,2,0,50,50,0,Fos,-1,2293599400000100005\n"}};

const Files cosmx = {
    {"R1_metadata_file.csv", "cell_id,fov,cell_ID,cell,CenterX_local_px,CenterY_local_px,CenterX_"
                             "global_px,CenterY_global_px\n"
                             "c_1_1_1,1,1,c_1_1_1,5,5,5,5\nc_1_2_1,2,1,c_1_2_1,5,5,1005,5\n"},
    {"R1_exprMat_file.csv", "fov,cell_ID,Fos,NegPrb1\n1,0,99,9\n2,1,4,0\n1,1,3,1\n"},
    {"R1-polygons.csv", "fov,cellID,x_global_px,y_global_px\n1,1,0,0\n1,1,9,0\n1,1,0,9\n2,1,1000,"
                        "0\n2,1,1009,0\n2,1,1000,9\n"},
    {"R1_tx_file.csv",
     "fov,cell_ID,cell,x_local_px,y_local_px,x_global_px,y_global_px,target,CellComp\n"
     "1,0,c_1_1_0,1,1,1,1,Fos,None\n2,1,c_1_2_1,0,0,1000,0,Fos,Nuclear\n2,1,c_1_2_1,4,0,1004,0,Fos,"
     "Nuclear\n"
     "2,1,c_1_2_1,0,4,1000,4,Fos,Nuclear\n2,1,c_1_2_1,9,9,1009,9,Fos,Cytoplasm\n"}};

Files matrixIn(const std::string& folder, const std::string& barcodes) {
    return {{folder + "matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n% made "
                                    "up\n3 2 3\n1 1 5\n2 2 6\n3 2 7\n"},
            {folder + "features.tsv",
             "E1\tAldoa\tGene Expression\nE2\tAldoa\tGene Expression\nP\tCD3\tAntibody Capture\n"},
            {folder + "barcodes.tsv", barcodes}};
}

Files visium() {
    Files files = matrixIn("filtered_feature_bc_matrix/", "A-1\nB-1\n");
    files["spatial/tissue_positions_list.csv"] =
        "B-1,1,0,0,40,0\nA-1,1,0,2,40,200\nC-1,0,0,4,40,400\n";
    return files;
}

} // namespace

class VendorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsMerscopeFromItsFolderOrAnyFile() {
        for (const char* path : {"", "cell_metadata.csv", "detected_transcripts.csv"}) {
            const Dataset dataset = openFiles(merscope, path);
            QCOMPARE(dataset.cells.ids, (Texts{"2293599400000100004", "2293599400000100005"}));
            QCOMPARE(dataset.expression.genes, Texts{"Fos"});
            QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{5, 7}));
            QCOMPARE(dataset.transcripts->ids, std::vector<std::uint64_t>{1});
            QCOMPARE(dataset.transcripts->position(0), (Point{1, 2}));
            QCOMPARE(dataset.cellOfTranscript, std::vector<std::int32_t>{1});
            QVERIFY(dataset.inMicrometres);
        }
    }

    void cosmxCellsRestartInEachField() {
        const Dataset dataset = openFiles(cosmx, "", {.umPerUnit = 0.5});
        QCOMPARE(dataset.cells.ids, (Texts{"c_1_1_1", "c_1_2_1"}));
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{2.5, 2.5}, {502.5, 2.5}}));
        QCOMPARE(dataset.cells.sampleCount(), 1U);
        QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{3, 4}));
        QCOMPARE(dataset.cellOfTranscript, (std::vector<std::int32_t>{noLabel, 1, 1, 1, 1}));
        QCOMPARE(dataset.cellOutlines.owners.texts(), dataset.cells.ids);
        QCOMPARE(dataset.nuclei.owners.texts(), Texts{"c_1_2_1"});
        QCOMPARE(momentsOf(dataset.nuclei.rings[0]).area, 2.0);
        VERIFY_NEAR(openFiles(cosmx).transcripts->x[1], 120.28, 1e-4);
    }

    void visiumSpotsLie100MicrometresApart() {
        const Dataset dataset = openFiles(visium());
        QCOMPARE(dataset.cells.ids, (Texts{"B-1", "A-1"}));
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{0, 20}, {100, 20}}));
        QCOMPARE(dataset.expression.genes, (Texts{"Aldoa", "Aldoa (2)"}));
        QCOMPARE(dataset.expression.valuesOf(1), (std::vector<float>{6, 0}));
    }

    void visiumHdOpensItsCellsOrTheChosenBins() {
        const std::string bins = "outs/binned_outputs/square_008um/";
        const std::string cells = "outs/segmented_outputs/";
        Files files =
            matrixIn(bins + "filtered_feature_bc_matrix/", "s_008um_0_0-1\ns_008um_0_1-1\n");
        files.merge(matrixIn(cells + "filtered_feature_cell_matrix/",
                             "cellid_000000007-1\ncellid_000000009-1\n"));
        files[bins + "spatial/tissue_positions.csv"] =
            "barcode,in_tissue,array_row,array_col,pxl_row_in_fullres,pxl_col_in_fullres\ns_008um_"
            "0_0-1,1,0,0,0,0\ns_008um_0_1-1,1,0,1,0,32\n";
        files[bins + "spatial/scalefactors_json.json"] =
            files[cells + "spatial/scalefactors_json.json"] = R"({"microns_per_pixel": 0.25})";
        files[cells + "cell_segmentations.geojson"] =
            R"({"type": "FeatureCollection", "features": [{"properties": {"cell_id": 9},
            "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [8, 0], [8, 8], [0, 8], [0, 0]]]}}]})";
        const Dataset segmented = openFiles(files);
        QCOMPARE(segmented.cells.ids, Texts{"cellid_000000009-1"});
        QCOMPARE(segmented.cells.positions, (std::vector<Point>{{1, 1}}));
        VERIFY_CONTAINS(noticesIn(segmented), "square_008um");
        QCOMPARE(openFiles(files, "", {.part = "square_008um"}).cells.positions[1], (Point{8, 0}));
        VERIFY_REFUSED(openFiles(files, "", {.part = "square_002um"}), "--part");
    }

    void visiumHdFindsItsImageWhenTheLinksAreLost() {
        const Scratch scratch;
        const std::string bins = "binned_outputs/square_008um/";
        for (const auto& [name, text] : visium()) {
            std::ignore = scratch.write(bins + name, text);
        }
        std::ignore = scratch.write(bins + "spatial/scalefactors_json.json",
                                    R"({"microns_per_pixel": 0.25, "tissue_hires_scalef": 0.5})");
        std::filesystem::create_directory(scratch / "spatial");
        writePng(scratch / "spatial/tissue_hires_image.png");
        QCOMPARE(openDataset(scratch / "", quietJob).images.at(0).toTissue({2, 4}), (Point{1, 2}));
    }

    void aMatrixJoinsAnyCoordinates() {
        const Scratch scratch;
        for (const auto& [name, text] : matrixIn("GSM1_", "p\nq\n")) {
            std::ignore = scratch.write(name, text);
        }
        const Dataset dataset = openDataset(
            SeparateTables{.expression = scratch / "GSM1_matrix.mtx",
                           .coordinates = scratch.write("xy.csv", "barcode,x,y\nq,0,0\np,1,1\n")},
            quietJob);
        QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{0, 5}));
        VERIFY_REFUSED(openDataset(scratch / "", quietJob), "no positions");
    }

    void asksWhichRunToOpen() {
        const auto run = [](const char* gene) {
            return std::string("feature_name,x_location,y_location\n") + gene + ",1,1\n";
        };
        for (const Files& files :
             {Files{{"a/transcripts.csv", run("A")}, {"b/outs/Transcripts.CSV", run("B")}},
              Files{{"a_transcripts.csv", run("A")}, {"b-transcripts.csv", run("B")}}}) {
            VERIFY_REFUSED(openFiles(files), "--part: \"a\", \"b\"");
            QCOMPARE(openFiles(files, "", {.part = "b"}).expression.genes, Texts{"B"});
        }
    }

    void opensRunsTogetherAsSamples() {
        Files files;
        for (const auto& [name, text] : cosmx) {
            files["a/" + name] = files["b/" + name] = text;
        }
        files["b/R1_exprMat_file.csv"] = "fov,cell_ID,Jun,Fos\n1,1,1,7\n2,1,1,8\n";
        const Dataset dataset = openFiles(files, "", {.part = "all"});
        const Cells& cells = dataset.cells;
        QCOMPARE(cells.ids, (Texts{"a:c_1_1_1", "a:c_1_2_1", "b:c_1_1_1", "b:c_1_2_1"}));
        QCOMPARE(cells.samples.texts(), (Texts{"a", "a", "b", "b"}));
        QCOMPARE(dataset.cellOutlines.owners.texts(), cells.ids);
        QCOMPARE(dataset.expression.genes, Texts{"Fos"});
        QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{3, 4, 7, 8}));
        VERIFY_CONTAINS(noticesIn(dataset), "1 gene that not every sample has");
        VERIFY_NEAR(distance(cells.positions[2], cells.positions[3]), 120.28, 1e-6);
        QCOMPARE_GT(cells.positions[2].x, cells.positions[1].x);
        QCOMPARE_LT(distance(dataset.cellOutlines.rings[3][0], cells.positions[3]), 1.0);

        files["c/transcripts.csv"] = "gene,x,y,cell_id\nFos,1,1,p\n";
        VERIFY_REFUSED(openFiles(files, "", {.part = "all"}), "has lengths in units");
    }

    void readsListsOfFeaturesHoweverTheyWereSaved() {
        Files files = visium();
        std::string& list = files["filtered_feature_bc_matrix/features.tsv"];
        for (const char* text :
             {"1;A;Gene Expression\r\n2;B;Gene Expression\r\n3;C;Antibody Capture\r\n",
              "1,A,Gene Expression\n2,B,Gene Expression\n3,C,Antibody Capture\n",
              "1\tA\tGene Expression\r2\tB\tGene Expression\r3\tC\tAntibody Capture\r"}) {
            list = text;
            QCOMPARE(openFiles(files).expression.genes, (Texts{"A", "B"}));
        }
        list = "1\tA\tchr1\n2\tB\tchr2\n3\tC\tchr2\n";
        QCOMPARE(openFiles(files).expression.genes, (Texts{"A", "B", "C"}));
        list = "Gene Expression\tA\t1\nGene Expression\tB\t2\nCustom\tC\t3\n";
        VERIFY_REFUSED(openFiles(files), "in that order");
    }

    void xeniumNeedsNoManifestAndJoinsOutlinesById() {
        const Dataset dataset = openFiles(
            {{"experiment.xenium", R"({"analysis_sw_version": "R&D", "xenium_ranger": {}})"},
             {"cells.csv", "cell_id,x_centroid,y_centroid\na,0,0\nb,9,9\nc,5,5\n"},
             {"nucleus_boundaries.csv",
              "cell_id,vertex_x,vertex_y\nb,9,9\nb,8,9\nb,9,8\nb,9,9\nb,7,7\nb,6,7\nb,7,6\nb,7,"
              "7\nb,7,7\na,0,0\na,2,2\na,2,0\na,0,2\n"},
             {"transcripts.csv", "cell_id,feature_name,x_location,y_location\nb,A,9,9\n"}},
            "experiment.xenium");
        QCOMPARE(dataset.nuclei.owners.texts(), (Texts{"b", "b", "a"}));
        QCOMPARE(dataset.expression.valuesOf(0), (std::vector<float>{0, 1, 0}));
    }

    void anyTableOfTranscriptsOpens() {
        const Dataset dataset = openFiles(
            {{"spots.tsv", "Gene\tX\tY\nA\t1,5\t2\nNegPrb3\t1\t1\nB\t3\t4\n"}}, "spots.tsv");
        QCOMPARE(dataset.transcripts->genes.texts(), (Texts{"A", "B"}));
        QCOMPARE(dataset.transcripts->x, (std::vector<float>{1.5, 3}));
        QCOMPARE(dataset.transcripts->ids, (std::vector<std::uint64_t>{0, 2}));
        QVERIFY(!dataset.inMicrometres);
    }

    void transcriptsOfSeveralSamplesOrOfCellZeroAreNotMixed() {
        VERIFY_REFUSED(openFiles({{"t.csv", "gene,x,y,sample\nA,1,1,p\nA,1,1,q\n"}}, "t.csv"),
                       "several samples");
        const std::string two = "gene,x,y,cell\nA,1,1,0\nA,1,1,1\n";
        QCOMPARE(openFiles({{"t.csv", two}}, "t.csv").cells.ids, (Texts{"0", "1"}));
        QCOMPARE(openFiles({{"t.csv", two + "A,9,9,0\nA,5,5,0\n"}}, "t.csv").cells.ids, Texts{"1"});
    }

    void readsTheFileThatWasPickedAndNoOtherRuns() {
        Files files = merscope;
        files["cell_metadata.parquet"] = "damaged";
        QCOMPARE(openFiles(files, "cell_metadata.csv").cells.size(), 2U);
        QCOMPARE(openFiles(visium(), "filtered_feature_bc_matrix/matrix.mtx").cells.size(), 2U);
        VERIFY_REFUSED(openFiles({{"GSM1_transcripts.parquet.gz", "x"}}), "Unpack it");

        Files two = matrixIn("a_", "A-1\nB-1\n");
        two.merge(matrixIn("b_", "A-1\nB-1\n"));
        two["spatial/tissue_positions_list.csv"] = two["spatial/a_tissue_positions_list.csv"] =
            visium()["spatial/tissue_positions_list.csv"];
        QCOMPARE(openFiles(two, "", {.part = "a"}).cells.size(), 2U);
        VERIFY_REFUSED(openFiles(two, "", {.part = "b"}), "no positions");
    }

    void manyPiecesReadAsOne() {
        constexpr std::size_t count = 300'000;
        Random random(5);
        Labels genes{.names = {"B", "BLANK_1", "A, \"odd\""}};
        std::vector<float> x;
        for (std::size_t row = 0; row < count; ++row) {
            genes.codes.push_back(static_cast<std::int32_t>(random.below(3)));
            x.push_back(static_cast<float>(row));
        }
        const Scratch scratch;
        for (const char* name : {"many.csv", "many.parquet"}) {
            writeTable(scratch / name, {{"gene", genes}, {"x", x}, {"y", x}}, quietJob);
            const Dataset dataset = openDataset(scratch / name, quietJob);
            const Transcripts& read = *dataset.transcripts;
            QCOMPARE(dataset.summary.controls, std::size_t(std::ranges::count(genes.codes, 1)));
            QCOMPARE(read.size() + dataset.summary.controls, count);
            for (std::size_t i = 0; i < read.size(); ++i) {
                QVERIFY(read.x[i] == x[read.ids[i]] && read.genes[i] == genes[read.ids[i]]);
            }
        }
        VERIFY_REFUSED(openDataset(scratch.write("bad.csv", readFile(scratch / "many.csv") +
                                                                "\n,\nA,oops,1\n"),
                                   quietJob),
                       "line 300004, column \"x\"");
    }

    void damageEndsInAResultOrAMessage() {
        Random random(11);
        int refused = 0;
        for (int trial = 0; trial < 450; ++trial) {
            Files files = std::array{merscope, cosmx, visium()}[trial % 3];
            std::string& text = std::next(files.begin(), random.below(files.size()))->second;
            text[random.below(text.size())] = static_cast<char>(random.below(256));
            text.resize(random.chance(0.5) ? text.size() : random.below(text.size()));
            try {
                const Dataset dataset = openFiles(files);
                QCOMPARE(dataset.expression.cells.size(), dataset.cells.size());
            } catch (const InputError&) {
                ++refused;
            }
        }
        QCOMPARE_GT(refused, 150);
    }
};

JUXTA_SUITE(VendorsTest)

} // namespace juxta::test

#include "vendors_test.moc"
