#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "core/results/tables.h"
#include "tests/core/io/parquet_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

using Texts = std::vector<std::string>;

CellGraph graphOf(const Dataset& dataset) {
    return buildCellGraph(dataset.cells, {}, {}, quietJob);
}

} // namespace

class OpenDatasetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfTextInParquetReadsLikeCsv() {
        const Texts cells = {"a-1", "a-1", "b-1", "UNASSIGNED", "b-1",
                             "c-1", "a-1", "c-1", "c-1",        "b-1"};
        const Texts genes = {"A", "B", "A", "B", "BLANK_1", "A", "B", "B", "A", "A"};
        const std::vector<double> x = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
        std::string text = "cell_id,feature_name,x_location,y_location\n";
        for (std::size_t row = 0; row < x.size(); ++row) {
            text += std::format("{},{},{},{}\n", cells[row], genes[row], x[row], x[row]);
        }
        const Dataset csv = openDataset(Scratch().write("transcripts.csv", text), quietJob);
        QCOMPARE(csv.expression.valuesOf(0), (std::vector<float>{1, 2, 2}));
        for (const auto make : {columnOf<arrow::BinaryBuilder, std::string>,
                                columnOf<arrow::StringBuilder, std::string>,
                                columnOf<arrow::LargeStringBuilder, std::string>,
                                columnOf<arrow::StringDictionary32Builder, std::string>}) {
            const Scratch scratch;
            writeParquet(scratch / "transcripts.parquet", {{"cell_id", make(cells)},
                                                           {"feature_name", make(genes)},
                                                           {"x_location", numberColumn(x)},
                                                           {"y_location", numberColumn(x)}});
            const Dataset parquet = openDataset(scratch / "", quietJob);
            QCOMPARE(parquet.cells.ids, csv.cells.ids);
            QCOMPARE(parquet.cellOfTranscript, csv.cellOfTranscript);
            QCOMPARE(parquet.expression.genes, csv.expression.genes);
            QCOMPARE(parquet.expression.cells.values, csv.expression.cells.values);
        }
    }

    void anOldManifestWithNewTablesAndNoImagesOpens() {
        const Scratch scratch;
        std::ignore =
            scratch.write("experiment.xenium", R"({"analysis_sw_version": "xenium-1.6.0.7",
            "xenium_ranger": {"version": "xenium-3.0.1.1"},
            "images": {"morphology_focus_filepath": "morphology_focus.ome.tif"}})");
        std::ignore = scratch.write("transcripts.csv",
                                    "cell_id,feature_name,x_location,y_location,qv,is_gene\n"
                                    "aaaaficg-1,A,1,1,40,true\naaaaficg-1,Odd,1,1,40,false\n");
        const Dataset dataset = openDataset(scratch / "", quietJob);
        QCOMPARE(dataset.cells.ids, Texts{"aaaaficg-1"});
        QCOMPARE(dataset.expression.genes, Texts{"A"});
        VERIFY_CONTAINS(noticesIn(dataset), "no tissue image");
    }

    void noControlBecomesAGene() {
        std::string header = "x,y,Fos";
        std::string values = "0,0,1";
        std::string transcripts = "gene,x,y\nFos,0,0\n";
        for (const std::string name :
             {"NegControlProbe_1", "NegControlCodeword_1", "antisense_FOS", "BLANK_1", "Blank-1",
              "UnassignedCodeword_1", "DeprecatedCodeword_1", "Intergenic_Region_1", "NegPrb1",
              "Negative1", "SystemControl1", "FalseCode1"}) {
            header += "," + name;
            values += ",1";
            transcripts += name + ",0,0\n";
        }
        const std::string cells = std::format("{}\n{}\n", header, values);
        for (const std::string& text : {cells, transcripts}) {
            QCOMPARE(openDataset(Scratch().write("a.csv", text), quietJob).expression.genes,
                     Texts{"Fos"});
        }
    }

    void longIdsStayDistinctThroughAnExport() {
        const Scratch scratch;
        std::ignore = scratch.write("cell_by_gene.csv",
                                    "cell,Fos\n2293599400000100004,1\n2293599400000100005,2\n");
        std::ignore = scratch.write(
            "cell_metadata.csv",
            "EntityID,center_x,center_y\n2293599400000100004,0,0\n2293599400000100005,1,1\n");
        const Dataset dataset = openDataset(scratch / "", quietJob);
        for (const char* name : {"edges.csv", "edges.parquet"}) {
            writeTable(scratch / name, neighbourTable(dataset.cells, graphOf(dataset)), quietJob);
            const Table edges(scratch / name, quietJob);
            QCOMPARE(edges.labels(0).texts(), Texts{"2293599400000100004"});
            QCOMPARE(edges.labels(1).texts(), Texts{"2293599400000100005"});
        }
        std::ignore = scratch.write("cell_by_gene.csv", "cell,Fos\n2.2936E+18,1\n");
        VERIFY_REFUSED(openDataset(scratch / "", quietJob), "\"2.2936E+18\" here");
    }

    void oneTissueGivesOneGraphInAnyUnit() {
        const auto openIn = [](double umPerUnit) {
            std::string text = "x,y,A\n";
            const Cells cells = randomCells(200, 3);
            for (const Point position : cells.positions) {
                text += std::format("{},{},1\n", position.x / umPerUnit, position.y / umPerUnit);
            }
            return openDataset(Scratch().write("a.csv", text), quietJob, {.umPerUnit = umPerUnit});
        };
        const CellGraph inMicrometres = graphOf(openIn(1));
        for (const double umPerUnit : {0.2125, 1000.0}) {
            const CellGraph graph = graphOf(openIn(umPerUnit));
            QCOMPARE(graph.proximal, inMicrometres.proximal);
            QCOMPARE(graph.intermediate, inMicrometres.intermediate);
            VERIFY_NEAR(graph.reach, inMicrometres.reach, 1e-3);
        }
    }
};

JUXTA_SUITE(OpenDatasetTest)

} // namespace juxta::test

#include "open_dataset_test.moc"
