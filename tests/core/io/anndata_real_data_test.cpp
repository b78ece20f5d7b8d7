#include "core/io/anndata.h"
#include "core/io/anndata_parts.h"
#include "core/io/hdf5_support.h"
#include "core/io/spatialdata.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

std::filesystem::path archive(const std::string& version) {
    return dataPath("h5ad-anndata-archives/" + version + "/adata.h5ad");
}

} // namespace

class AnndataRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsOldAndNewSquidpyAlike() {
        const Dataset now = readAnnData(dataPath("h5ad-squidpy/test_data.h5ad"), quietJob);
        const Dataset old = readAnnData(dataPath("h5ad-squidpy/old/test_data.h5ad"), quietJob);
        QCOMPARE(now.cells.size(), 49U);
        QCOMPARE(now.expression.genes.size(), 1999U);
        QCOMPARE(now.expression.cells.values.size(), 22372U);
        QCOMPARE(now.cells.types.names.size(), 5U);
        QCOMPARE(old.cells.types.texts(), now.cells.types.texts());
        QCOMPARE(old.cells.positions, now.cells.positions);
        QCOMPARE(old.expression.cells.values, now.expression.cells.values);
    }

    void refusesTheArchivesByName() {
        for (const char* version : {"v0.5.0", "v0.7.0", "v0.7.8"}) {
            VERIFY_REFUSED(readAnnData(archive(version), quietJob), "obsm/spatial: is missing");
        }
        VERIFY_REFUSED(readAnnData(archive("v0.11.4"), quietJob), "element X: is missing");
    }

    void decodesRecords() {
        const Dataset dataset =
            readAnnData(archive("v0.5.0"), quietJob,
                        {.layer = "raw", .positions = "X_umap", .typeColumn = "bulk_labels"});
        QCOMPARE(dataset.cells.size(), 700U);
        QCOMPARE(dataset.expression.genes.size(), 765U);
        QCOMPARE(dataset.expression.cells.values.size(), 174400U);
        QCOMPARE(dataset.cells.types.names.size(), 10U);
        QCOMPARE(dataset.cells.types[0], "CD14+ Monocyte");
    }

    void decodesLzf() {
        for (const std::string version : {"v0.7.0", "v0.7.8"}) {
            const std::size_t values = version == "v0.7.0" ? 228 : 239;
            const std::size_t categories = version == "v0.7.0" ? 22 : 21;
            const Dataset dataset = readAnnData(archive(version), quietJob, {.positions = "array"});
            QCOMPARE(dataset.expression.cells.values.size(), values);
            Hdf5File::with(archive(version), quietJob, [&](const Hdf5File& h5) {
                QCOMPARE(AnnData(h5, "").obs().labels("obs_cat", 30).names.size(), categories);
            });
        }
    }

    void opensSpatialData() {
        const Dataset dataset =
            readZarrStore(dataPath("sdata-xenium-a/xenium_sp_subset.zarr"), quietJob);
        QCOMPARE(dataset.summary.transcriptsRead, 23691U);
        QCOMPARE(dataset.nuclei.size(), 132U);
        QCOMPARE(dataset.cellOutlines.size(), 158U);
        QCOMPARE(dataset.cells.size(), 122U);
        QCOMPARE(dataset.expression.genes.size(), 313U);
        QCOMPARE(dataset.cells.ids.front(), "4613");
        QVERIFY(dataset.inMicrometres);
        VERIFY_CONTAINS(noticesIn(dataset), "names of the genes are missing");
        VERIFY_CONTAINS(noticesIn(dataset), "images of a SpatialData store are not read");

        const auto centres =
            meanPositions(*dataset.transcripts, dataset.cellOfTranscript, dataset.cells.size());
        VERIFY_NEAR(distance(centres.front(), dataset.cells.positions.front()), 0, 5);
        const auto nucleus = std::ranges::find(dataset.nuclei.owners.names, "4613") -
                             dataset.nuclei.owners.names.begin();
        VERIFY_NEAR(distance(dataset.nuclei.rings[nucleus].front(), centres.front()), 0, 15);
    }
};

JUXTA_SUITE(AnndataRealDataTest)

} // namespace juxta::test

#include "anndata_real_data_test.moc"
