#include "core/io/tenx_matrix.h"

#include "core/io/conventions.h"
#include "core/io/hdf5_support.h"

namespace juxta {

Dataset readTenxMatrix(const std::filesystem::path& file, const Job& job) {
    Dataset dataset;
    std::vector<bool> isGene;
    Hdf5File::with(file, job, [&](const Hdf5File& h5) {
        dataset.cells.ids = h5.texts("matrix/barcodes");
        dataset.expression.genes = h5.texts("matrix/features/name");
        dataset.expression.cells =
            h5.sparseMatrix("matrix", dataset.cells.size(), dataset.expression.genes.size(), true);
        for (const std::string& type : h5.texts("matrix/features/feature_type")) {
            isGene.push_back(type == "Gene Expression");
        }
    });
    finishExpression(dataset, isGene);
    return dataset;
}

} // namespace juxta
