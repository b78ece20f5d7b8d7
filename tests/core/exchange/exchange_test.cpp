#include "core/exchange/exchange.h"

#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

std::vector<std::string> exportAs(const std::filesystem::path& target, const Dataset& dataset,
                                  ExchangeFormat format = ExchangeFormat::ByExtension,
                                  const Job& job = quietJob) {
    const CellGraph graph = buildCellGraph(dataset.cells, {}, {}, quietJob);
    return exportFindings(target,
                          {.dataset = &dataset,
                           .graph = &graph,
                           .typeColours = paletteColours(dataset.cells.types.names.size())},
                          {.format = format}, job);
}

} // namespace

class ExchangeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void annDataOpensAgainWhole() {
        const Scratch scratch;
        Dataset tissue = simulated(120);
        tissue.expression.genes[0] = "=1+1";
        exportAs(scratch / "cells.H5AD", tissue);
        const Dataset back = openDataset(scratch / "cells.H5AD", quietJob);
        QCOMPARE(back.cells.ids, tissue.cells.ids);
        QCOMPARE(back.cells.positions, tissue.cells.positions);
        QCOMPARE(back.cells.types.texts(), tissue.cells.types.texts());
        QCOMPARE(back.expression.genes, tissue.expression.genes);
        QCOMPARE(back.expression.cells.values, tissue.expression.cells.values);
    }

    void aCellWithoutAnAreaIsLeftOutOfBothFilesForRanger() {
        const Scratch scratch;
        Dataset tissue = simulated(50);
        Ragged<Point>& rings = tissue.cellOutlines.rings;
        std::fill_n(rings.values.begin(), rings[0].size(), Point());
        VERIFY_CONTAINS(exportAs(scratch / "r", tissue, ExchangeFormat::Ranger).at(0).c_str(),
                        "Left out 1 cell");
        const Labels cells = Table(scratch / "r/segmentation.csv", quietJob).labels(1);
        QCOMPARE(cells.sorted().names.size(), 49);
        QCOMPARE(QString(readFile(scratch / "r/polygons.json").c_str()).count("\"Polygon\""), 49);
    }

    void whatCannotBeWrittenIsExplained() {
        const Scratch scratch;
        Dataset tissue = simulated(50);
        const auto why = [&](const std::string& name, ExchangeFormat format = {}) {
            return refusal([&] { exportAs(scratch / name, tissue, format); });
        };
        VERIFY_CONTAINS(why("cells.xlsx"), "names no format");
        exportAs(scratch / "cells.csv", tissue);
        VERIFY_CONTAINS(why(".", ExchangeFormat::Mtx), "not an empty folder");
        tissue.sources = {scratch / "cells.csv"};
        VERIFY_CONTAINS(why("cells.csv"), "part of the data");
        tissue.cellOutlines = {};
        VERIFY_CONTAINS(why("cells.geojson"), "no outlines");
        tissue.cells.types = {};
        VERIFY_CONTAINS(why("groups.csv", ExchangeFormat::Explorer), "Find the cell types");
    }

    void aCancelledExportLeavesTheEarlierFile() {
        const Scratch scratch;
        const Dataset tissue = simulated(50);
        const Job stopsOnWriting{.onProgress = [](std::string_view stage, double) {
            if (stage.starts_with("Writing")) {
                throw Cancelled();
            }
        }};
        for (const char* name : {"a.h5ad", "a.graphml", "a.geojson", "a.geoparquet", "a.tsv"}) {
            exportAs(scratch / name, simulated(30));
            const std::string before = readFile(scratch / name);
            QVERIFY_THROWS_EXCEPTION(Cancelled,
                                     exportAs(scratch / name, tissue, {}, stopsOnWriting));
            QCOMPARE(readFile(scratch / name), before);
        }
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(scratch / "")), 5);
    }
};

JUXTA_SUITE(ExchangeTest)

} // namespace juxta::test

#include "exchange_test.moc"
