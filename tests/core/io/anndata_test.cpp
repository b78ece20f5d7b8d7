#include "core/io/anndata.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <highfive/highfive.hpp>

namespace juxta::test {
namespace {

using Texts = std::vector<std::string>;

/// Two cells by three genes, [[1, 0, 2], [0, 3, 0]], after `change` has had its way.
Dataset openAnnData(const std::function<void(HighFive::File&)>& change) {
    const Scratch scratch;
    {
        HighFive::File file((scratch / "a.h5ad").string(), HighFive::File::Create);
        file.createDataSet("obs/barcode", Texts{"p", "q"});
        file.getGroup("obs").createAttribute("_index", std::string("barcode"));
        file.createDataSet("obs/cell_type/categories", Texts{"T", "B"});
        file.createDataSet("obs/cell_type/codes", std::vector<std::int8_t>{1, -1});
        file.createDataSet("var/_index", Texts{"A", "B", "C"});
        file.createDataSet("obsm/spatial", std::vector<std::vector<int>>{{1, 2, 9}, {3, 4, 9}});
        file.createDataSet("X", std::vector<std::vector<float>>{{1, 0, 2}, {0, 3, 0}});
        change(file);
    }
    return readAnnData(scratch / "a.h5ad", quietJob);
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
