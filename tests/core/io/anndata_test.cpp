#include "core/io/anndata.h"
#include "core/io/hdf5_lzf.h"
#include "core/io/hdf5_support.h"
#include "tests/core/io/store_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

using Rows = std::vector<std::vector<float>>;
using Change = std::function<void(HighFive::File&)>;

/// Two cells by three genes, [[1, 0, 2], [0, 3, 0]], after `change` has had its way.
void writeAnnData(const std::filesystem::path& path, const Change& change) {
    HighFive::File file(path.string(), HighFive::File::Truncate);
    file.createDataSet("obs/barcode", Texts{"p", "q"});
    file.getGroup("obs").createAttribute("_index", std::string("barcode"));
    file.createDataSet("obs/cell_type/categories", Texts{"T", "B"});
    file.createDataSet("obs/cell_type/codes", std::vector<std::int8_t>{1, -1});
    file.createDataSet("var/_index", Texts{"A", "B", "C"});
    file.createDataSet("obsm/spatial", std::vector<std::vector<int>>{{1, 2, 9}, {3, 4, 9}});
    file.createDataSet("X", Rows{{1, 0, 2}, {0, 3, 0}});
    change(file);
}

Dataset openAnnData(const Change& change, const ImportOptions& options = {}) {
    const Scratch scratch;
    writeAnnData(scratch / "a.h5ad", change);
    return readAnnData(scratch / "a.h5ad", quietJob, options);
}

/// As h5py does.
void writeBooleans(HighFive::File& file, const std::string& name,
                   const std::vector<std::int8_t>& values) {
    enum class Flag : std::int8_t { No, Yes };
    const HighFive::EnumType<Flag> type({{"FALSE", Flag::No}, {"TRUE", Flag::Yes}});
    file.createDataSet(name, HighFive::DataSpace(values.size()), type)
        .write_raw(values.data(), type);
}

/// The layout of anndata 0.5 and 0.6.
void asRecords(HighFive::File& file) {
    for (const char* name : {"obs", "obsm", "X"}) {
        file.unlink(name);
    }
    const HighFive::FixedLengthStringType name(4, HighFive::StringPadding::NullPadded);
    const HighFive::CompoundType cell(
        {{"index", name, 0}, {"louvain", HighFive::create_datatype<std::int8_t>(), 4}}, 5);
    file.createDataSet("obs", HighFive::DataSpace(2), cell).write_raw("p\0\0\0\1full", cell);
    file.createDataSet("uns/louvain_categories", Texts{"T", "B"});

    struct PairType : HighFive::DataType {
        explicit PairType(hsize_t length) { _hid = H5Tarray_create2(H5T_NATIVE_FLOAT, 1, &length); }
    };
    const HighFive::CompoundType maps({{"X_umap", PairType(2), 0}, {"spatial", PairType(2), 8}},
                                      16);
    file.createDataSet("obsm", HighFive::DataSpace(2), maps)
        .write_raw(std::vector<float>{0, 0, 5, 6, 0, 0, 7, 8}.data(), maps);

    file.createGroup("X").createAttribute("h5sparse_format", std::string("csc"));
    file.createDataSet("X/data", std::vector{1, 3, 2});
    file.createDataSet("X/indices", std::vector{0, 1, 0});
    file.createDataSet("X/indptr", std::vector{0, 1, 2, 3});
}

auto sparse(const std::string& encoding, const std::vector<float>& data,
            const std::vector<int>& indices, const std::vector<int>& starts) {
    return [=](HighFive::File& file) {
        file.unlink("X");
        file.createGroup("X").createAttribute("encoding-type", encoding);
        file.createDataSet("X/data", data);
        file.createDataSet("X/indices", indices);
        file.createDataSet("X/indptr", starts);
    };
}

} // namespace

class AnndataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryLayoutOfX() {
        for (const Dataset& dataset :
             {openAnnData([](auto&) {}),
              openAnnData(sparse("csr_matrix", {1, 2, 3}, {0, 2, 1}, {0, 2, 3})),
              openAnnData(sparse("csc_matrix", {1, 3, 2}, {0, 1, 0}, {0, 1, 2, 3}))}) {
            QCOMPARE(dataset.cells.ids, (Texts{"p", "q"}));
            QCOMPARE(dataset.cells.types.texts(), (Texts{"B", ""}));
            QCOMPARE(dataset.cells.positions, (std::vector<Point>{{1, 2}, {3, 4}}));
            QCOMPARE(dataset.expression.cells.values,
                     expressionOf({}, {{1, 0, 2}, {0, 3, 0}}).cells.values);
        }
    }

    void readsPositionsFromADataFrameAndAnEmptyCategorical() {
        const Dataset dataset = openAnnData([](HighFive::File& file) {
            file.unlink("obsm/spatial");
            file.createDataSet("obsm/spatial/x", std::vector{5.0, 6.0});
            file.createDataSet("obsm/spatial/y", std::vector{7.0, 8.0});
            file.createDataSet("obs/batch/categories", Texts{});
            file.createDataSet("obs/batch/codes", std::vector<std::int8_t>{-1, -1});
        });
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{5, 7}, {6, 8}}));
        QCOMPARE(dataset.cells.sampleCount(), 1U);
    }

    void readsTheRecordsOfOldVersions() {
        const Dataset dataset = openAnnData(asRecords);
        QCOMPARE(dataset.cells.ids, (Texts{"p", "full"}));
        QCOMPARE(dataset.cells.types.texts(), (Texts{"B", "T"}));
        QCOMPARE(dataset.cells.positions, (std::vector<Point>{{5, 6}, {7, 8}}));
        QCOMPARE(dataset.expression.valuesOf(2), (std::vector<float>{2, 0}));
    }

    void followsAReferenceToCategories() {
        const Dataset dataset = openAnnData([](HighFive::File& file) {
            file.unlink("obs/cell_type");
            file.createDataSet("obs/__categories/kinds", Texts{"T", "B"});
            hobj_ref_t reference = 0;
            H5Rcreate(&reference, file.getId(), "obs/__categories/kinds", H5R_OBJECT, -1);
            const auto type = HighFive::create_datatype<HighFive::Reference>();
            file.createDataSet("obs/cell_type", std::vector<std::int8_t>{-1, 0})
                .createAttribute("categories", HighFive::DataSpace::Scalar(), type)
                .write_raw(&reference, type);
        });
        QCOMPARE(dataset.cells.types.texts(), (Texts{"", "T"}));
    }

    void readsNullableColumns() {
        const auto withTypes = [](const auto& write) {
            return openAnnData([&](HighFive::File& file) {
                file.unlink("obs/barcode");
                file.createDataSet("obs/barcode/values", Texts{"r", "s"});
                writeBooleans(file, "obs/barcode/mask", {0, 0});
                file.unlink("obs/cell_type");
                write(file, "obs/cell_type/values");
                writeBooleans(file, "obs/cell_type/mask", {0, 1});
            });
        };
        const Dataset whole = withTypes([](HighFive::File& file, const char* name) {
            file.createDataSet(name, std::vector<std::uint64_t>{18'000'000'000'000'000'001U, 0});
        });
        QCOMPARE(whole.cells.ids, (Texts{"r", "s"}));
        QCOMPARE(whole.cells.types.texts(), (Texts{"18000000000000000001", ""}));
        const Dataset flags = withTypes(
            [](HighFive::File& file, const char* name) { writeBooleans(file, name, {1, 0}); });
        QCOMPARE(flags.cells.types.texts(), (Texts{"True", ""}));
    }

    void readsLzfInSeveralSlabs() {
        const Scratch scratch;
        std::vector<std::int32_t> values(5'000'000);
        for (std::size_t at = 0; at < values.size(); ++at) {
            values[at] = static_cast<std::int32_t>(at / 1000);
        }
        registerLzfFilter();
        {
            HighFive::DataSetCreateProps properties;
            properties.add(HighFive::Chunking(70'001));
            H5Pset_filter(properties.getId(), 32000, H5Z_FLAG_MANDATORY, 0, nullptr);
            HighFive::File((scratch / "a.h5").string(), HighFive::File::Create)
                .createDataSet("a", values, properties);
        }
        QCOMPARE_LT(std::filesystem::file_size(scratch / "a.h5"), values.size());
        Hdf5File::with(scratch / "a.h5", quietJob, [&](const Hdf5File& h5) {
            QVERIFY(h5.numbers<std::int32_t>("a") == values);
        });
    }

    void namesWhatItSkips() {
        const Dataset dataset = openAnnData([](HighFive::File& file) {
            file.createGroup("uns/odd").createAttribute("encoding-type", std::string("tensor"));
            file.createGroup("obs/batch").createAttribute("encoding-type", std::string("future"));
        });
        VERIFY_CONTAINS(noticesIn(dataset), R"x("obs/batch (future)", "uns/odd (tensor)")x");
    }

    void choosesALayer() {
        const auto layered = [](HighFive::File& file) {
            file.createDataSet("layers/counts", Rows{{4, 0, 0}, {5, 0, 0}});
            file.createDataSet("raw/X", Rows{{6}, {7}});
            file.createDataSet("raw/var/_index", Texts{"D"});
        };
        const auto withoutX = [&](HighFive::File& file) {
            layered(file);
            file.unlink("X");
        };
        const Dataset plain = openAnnData(layered);
        QCOMPARE(plain.expression.valuesOf(0), (std::vector<float>{1, 0}));
        VERIFY_CONTAINS(noticesIn(plain), R"(can choose "counts", "raw")");
        QCOMPARE(openAnnData(layered, {.layer = "counts"}).expression.valuesOf(0),
                 (std::vector<float>{4, 5}));
        const Dataset raw = openAnnData(withoutX, {.layer = "raw"});
        QCOMPARE(raw.expression.genes, Texts{"D"});
        QCOMPARE(raw.expression.valuesOf(0), (std::vector<float>{6, 7}));
        VERIFY_REFUSED(openAnnData(withoutX), R"(--layer: "counts", "raw")");
        VERIFY_REFUSED(openAnnData(layered, {.layer = "nope"}), R"(no layer "nope")");
    }

    void prefersCountsToScaledValues() {
        const auto scaled = [](HighFive::File& file) {
            file.unlink("X");
            file.createDataSet("X", Rows{{-1, 0, 0}, {1, 0, 0}});
            file.createDataSet("layers/raw_counts", Rows{{4, 0, 0}, {5, 0, 0}});
        };
        const Dataset opened = openAnnData(scaled);
        QCOMPARE(opened.expression.valuesOf(0), (std::vector<float>{4, 5}));
        VERIFY_CONTAINS(noticesIn(opened), "X is scaled");
        QCOMPARE(openAnnData(scaled, {.layer = "X"}).expression.kind, ValueKind::Scaled);
    }

    void choosesPositions() {
        const auto keyed = [](const Texts& keys) {
            return [=](HighFive::File& file) {
                file.unlink("obsm/spatial");
                for (float at = 0; const std::string& key : keys) {
                    file.createDataSet("obsm/" + key, Rows{{at++, 0}, {9, 9}});
                }
                file.createDataSet("obs/u", std::vector{5.0, 6.0});
                file.createDataSet("obs/v", std::vector{7.0, 8.0});
            };
        };
        const auto first = [&](const Texts& keys, const std::string& wanted = "") {
            return openAnnData(keyed(keys), {.positions = wanted}).cells.positions.front().x;
        };
        QCOMPARE(first({"global", "spatial"}), 1);
        QCOMPARE(first({"X_umap", "X_pca", "X_spatial"}), 2);
        QCOMPARE(first({"spatial", "X_umap"}, "X_umap"), 1);
        QCOMPARE(first({"spatial"}, "v,u"), 7);
        VERIFY_REFUSED(first({"X_umap", "X_pca"}), "the cells have no positions");
        VERIFY_REFUSED(first({"global", "spatial_fov"}), R"(--positions: "spatial_fov", "global")");
        VERIFY_REFUSED(first({"layout"}), R"(--positions: "layout")");
        VERIFY_REFUSED(first({"spatial"}, "nope"), R"(no "nope" in obsm)");
    }

    void scalesVisiumOnlyWhereTheSpacingAgrees() {
        const auto spots = [](double diameter) {
            return [=](HighFive::File& file) {
                file.unlink("obsm/spatial");
                file.createDataSet("obsm/spatial", Rows{{400, 0}, {600, 0}});
                file.createDataSet("uns/spatial/a/scalefactors/spot_diameter_fullres", diameter);
            };
        };
        const Dataset scaled = openAnnData(spots(130));
        QVERIFY(scaled.inMicrometres);
        QCOMPARE(scaled.cells.positions, (std::vector<Point>{{200, 0}, {300, 0}}));
        QVERIFY(!openAnnData(spots(1300)).inMicrometres);
        QCOMPARE(openAnnData(spots(130), {.umPerUnit = 2}).cells.positions.front().x, 400);
    }

    void prefersSymbolsAndLeavesOutOtherFeatures() {
        const Dataset dataset = openAnnData([](HighFive::File& file) {
            file.unlink("var/_index");
            file.createDataSet("var/_index", Texts{"ENSG00000000001", "ENSG00000000002", "Ab"});
            file.createDataSet("var/feature_name", Texts{"CD4", "", "Ab"});
            file.createDataSet("var/feature_types",
                               Texts{"Gene Expression", "Gene Expression", "Antibody Capture"});
        });
        QCOMPARE(dataset.expression.genes, (Texts{"CD4", "ENSG00000000002"}));
    }

    void refusesAbsurdSizes() {
        for (const std::size_t size : {std::size_t{1} << 30, std::size_t{1} << 50}) {
            const auto hollow = [&](HighFive::File& file) {
                HighFive::DataSetCreateProps properties;
                properties.add(HighFive::Chunking(1024));
                file.unlink("obs/barcode");
                file.createDataSet<int>("obs/barcode", HighFive::DataSpace(size), properties);
            };
            VERIFY_REFUSED(openAnnData(hollow), "stores almost none");
        }
    }

    void refusesAHeapThatHdf5WouldWalkForEver() {
        const Scratch scratch;
        writeAnnData(scratch / "a.h5ad", [](auto&) {});
        std::string bytes = readFile(scratch / "a.h5ad");
        bytes.replace(bytes.find("GCOL") + 16, 16, 16, '\0');
        VERIFY_REFUSED(readAnnData(scratch.write("b.h5ad", bytes), quietJob), "text is damaged");
    }

    void survivesDamage() {
        const Scratch scratch;
        for (const Change& change :
             {Change(asRecords), Change(sparse("csr_matrix", {1}, {0}, {0, 1, 1}))}) {
            writeAnnData(scratch / "a.h5ad", change);
            QCOMPARE_GT(refusalsOfDamage(scratch / "a.h5ad", 150,
                                         [&] { readAnnData(scratch / "a.h5ad", quietJob); }),
                        30);
        }
    }

    void namesTheElementAtFault() {
        VERIFY_REFUSED(openAnnData([](auto& file) { file.unlink("obsm"); }),
                       "element obsm/spatial: is missing");
        VERIFY_REFUSED(openAnnData([](auto& file) { file.unlink("X"); }), "element X: is missing");
        VERIFY_REFUSED(openAnnData(sparse("csr_matrix", {1, 2, 3}, {0, 7, 1}, {0, 2, 3})),
                       "damaged");
        VERIFY_REFUSED(openAnnData(sparse("csr_matrix", {1, NAN, 3}, {0, 2, 1}, {0, 2, 3})),
                       "missing or infinite");
        VERIFY_REFUSED(readAnnData(Scratch().write("a.h5ad", "not HDF5"), quietJob),
                       "cannot be read as HDF5");
    }
};

JUXTA_SUITE(AnndataTest)

} // namespace juxta::test

#include "anndata_test.moc"
