#include "core/base/statistics.h"
#include "core/io/open_dataset.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class IoRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensWithThePublishedCounts_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QList<int>>("counts"); // Cells, types, transcripts read and nuclei
        QTest::newRow("seqFISH") << "seqfish/seqfish_dataframe.csv" << QList{1597, 3, 0, 0};
        QTest::newRow("MERFISH") << "h5ad-merfish/merfish.h5ad" << QList{4975, 15, 0, 0};
        QTest::newRow("Visium") << "h5ad-visium-cortex/cortex.h5ad" << QList{1073, 8, 0, 0};
        QTest::newRow("brain") << "xenium-v1-brain-cells" << QList{36602, 0, 0, 0};
        QTest::newRow("prostate") << "xenium-prostate-nuclei" << QList{391, 0, 167592, 419};
        QTest::newRow("lung") << "xenium-lung-segger" << QList{164, 0, 10000, 135};
        QTest::newRow("ileum") << "xenium-v3-ileum-bundle" << QList{23, 0, 1985, 23};
        QTest::newRow("lymph node") << "xenium-lymphnode" << QList{6570, 0, 100000, 7262};
        QTest::newRow("binary ids") << "xenium-sfe-toy" << QList{526, 0, 5260, 526};
        QTest::newRow("MERSCOPE") << "merscope-sfe" << QList{1058, 0, 11135, 0};
        QTest::newRow("VPT") << "merscope-vpt" << QList{94, 0, 5936, 0};
        QTest::newRow("VPT planes") << "merscope-vpt/smallset" << QList{997, 0, 0, 0};
        QTest::newRow("CosMx") << "cosmx-sfe" << QList{27, 0, 4188, 17};
        QTest::newRow("SpatialData") << "sdata-xenium-a" << QList{122, 0, 23691, 132};
        QTest::newRow("Visium HDF5") << "visium-seurat" << QList{2695, 0, 0, 0};
        QTest::newRow("Visium MTX") << "visium-mtx-v2" << QList{12, 0, 0, 0};
    }

    void opensWithThePublishedCounts() {
        QFETCH(const QString, path);
        QFETCH(const QList<int>, counts);
        const Dataset dataset = openDataset(dataPath(path.toStdString()), quietJob);
        const ImportSummary& summary = dataset.summary;
        QCOMPARE((QList<int>{int(dataset.cells.size()), int(dataset.cells.types.names.size()),
                             int(summary.transcriptsRead), int(dataset.nuclei.size())}),
                 counts);
        QCOMPARE(dataset.transcripts->size() + summary.lowQuality + summary.controls +
                     summary.invalid,
                 summary.transcriptsRead);
    }

    void opensOneSampleOfAFolder() {
        const auto read = [](const char* path, const char* part) {
            return openDataset(dataPath(path), quietJob, {.part = part}).summary.transcriptsRead;
        };
        VERIFY_REFUSED(read("xenium-v1-brain-csv", ""), "--part");
        QCOMPARE(read("xenium-v1-brain-csv", "sample1"), 962U);
        QCOMPARE(read("xenium-v1-brain-csv", "sample2"), 777U);
        QCOMPARE(read("cosmx-lung9", "sample_1"), 23844U);
        QCOMPARE(read("cosmx-lung9", "sample_2"), 7155U);
    }

    void legacyMerscopeOutlinesAreTheCurrentOnes() {
        const Scratch scratch;
        std::filesystem::create_directory_symlink(dataPath("merscope-sfe/cell_boundaries"),
                                                  scratch / "cell_boundaries");
        std::filesystem::copy(dataPath("merscope-sfe/cell_by_gene.csv"), scratch / "");
        const Cells legacy = openDataset(scratch / "", quietJob).cells;
        const Cells current = openDataset(dataPath("merscope-sfe"), quietJob).cells;
        QCOMPARE(legacy.size(), 80U);
        const auto same = matchNames(legacy.ids, current.ids);
        std::vector<double> offsets(legacy.size());
        for (std::size_t cell = 0; cell < legacy.size(); ++cell) {
            offsets[cell] = distance(legacy.positions[cell], current.positions.at(same[cell]));
        }
        QCOMPARE_LT(median(offsets), 1e-6);
    }

    void takesNucleiFromALabelImageAndPlacesImages() {
        const auto folder = dataPath("xenium-segtraq-masks");
        QCOMPARE(openDataset(folder, quietJob).nuclei.size(), 2231U);
        ImportOptions options{.nuclei = folder / "nuc_mask_um.tif",
                              .image = folder / "dapi_um.tif",
                              .imageUmPerPixel = 1};
        VERIFY_REFUSED(openDataset(folder, quietJob, options), "--nuclei-um-per-unit");
        options.nucleiUmPerUnit = 1;
        const Dataset dataset = openDataset(folder, quietJob, options);
        QCOMPARE(dataset.nuclei.size(), 2231U);
        QCOMPARE(dataset.sources.back(), options.image);

        const Dataset visium = openDataset(dataPath("visium-seurat"), quietJob);
        VERIFY_NEAR(visium.images.at(0).toTissue.xAxis.x, 100 / 138.0 / 0.17211704, 0.02);
        QVERIFY(!openDataset(dataPath("merscope-sfe"), quietJob).images.empty());
        QCOMPARE(openDataset(dataPath("xenium-sfe-toy/cells.csv.gz"), quietJob).nuclei.size(),
                 526U);
    }

    void addsAnotherToolsSegmentation() {
        const Dataset dataset = openDataset(dataPath("xenium-v3-ileum-bundle"), quietJob,
                                            {.comparison = dataPath("baysor-ileum")});
        QCOMPARE(dataset.comparisons.at(0).cellOfTranscript.codes.size(),
                 dataset.transcripts->size());
    }

    void leavesOutControlFeatures() {
        QCOMPARE(
            openDataset(dataPath("h5ad-merfish/merfish.h5ad"), quietJob).expression.genes.size(),
            155U);
        QCOMPARE(openDataset(dataPath("xenium-v1-brain-cells"), quietJob).expression.genes.size(),
                 248U);
    }

    void separateTablesEqualTheSingleOne() {
        const Dataset single = openDataset(dataPath("seqfish/seqfish_dataframe.csv"), quietJob);
        const auto tables = dataPath("seqfish/tables");
        const Dataset separate = readSeparateTables({.expression = tables / "counts.csv",
                                                     .coordinates = tables / "coord.csv",
                                                     .types = tables / "cell_type_1.csv"},
                                                    quietJob);
        QCOMPARE(single.expression.genes.size(), 125U);
        QCOMPARE(single.expression.kind, ValueKind::Scaled);
        QCOMPARE(separate.cells.ids, single.cells.ids);
        QCOMPARE(separate.cells.positions, single.cells.positions);
        QCOMPARE(separate.cells.types.texts(), single.cells.types.texts());
        QCOMPARE(separate.expression.cells.values, single.expression.cells.values);
    }

    void readsGenesInRows() {
        const Dataset dataset =
            readSeparateTables({.expression = dataPath("scmultisim/expression.txt"),
                                .coordinates = dataPath("scmultisim/locations.csv")},
                               quietJob);
        QCOMPARE(dataset.cells.size(), 500U);
        QCOMPARE(dataset.expression.genes.size(), 300U);
        QCOMPARE(dataset.expression.valuesOf(0)[1], 3.8073549F);
    }
};

JUXTA_SUITE(IoRealDataTest)

} // namespace juxta::test

#include "io_real_data_test.moc"
