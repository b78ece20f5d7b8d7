#include "core/io/tenx_matrix_writing.h"

#include "core/io/hdf5_writing.h"

namespace juxta {
namespace {

/// Of fixed width, as Scanpy expects.
void writeTexts(HighFive::Group& group, const std::string& name,
                const std::vector<std::string>& texts) {
    std::size_t width = 1;
    for (const std::string& text : texts) {
        width = std::max(width, text.size());
    }
    std::string bytes(texts.size() * width, '\0');
    for (std::size_t row = 0; row < texts.size(); ++row) {
        texts[row].copy(&bytes[row * width], width);
    }
    const HighFive::FixedLengthStringType type(width, HighFive::StringPadding::NullPadded);
    group.createDataSet(name, HighFive::DataSpace(texts.size()), type)
        .write_raw(bytes.data(), type);
}

} // namespace

void writeTenxMatrix(const std::filesystem::path& file, const std::vector<std::string>& cellIds,
                     const Expression& counts, const Job& job) {
    writeHdf5(file, [&](HighFive::File& h5) {
        h5.createAttribute("filetype", std::string("matrix"));
        h5.createAttribute("version", std::int64_t{2});
        HighFive::Group matrix = h5.createGroup("matrix");
        const std::size_t geneCount = counts.genes.size();
        matrix.createDataSet("shape", std::vector{static_cast<std::int32_t>(geneCount),
                                                  static_cast<std::int32_t>(cellIds.size())});
        writeSparseRows<std::int32_t>(matrix, counts.cells, "Writing " + file.filename().string(),
                                      job);
        writeTexts(matrix, "barcodes", cellIds);
        HighFive::Group features = matrix.createGroup("features");
        writeTexts(features, "id", counts.genes);
        writeTexts(features, "name", counts.genes);
        writeTexts(features, "feature_type",
                   std::vector<std::string>(geneCount, "Gene Expression"));
        writeTexts(features, "genome", std::vector<std::string>(geneCount, "Unknown"));
        writeTexts(features, "_all_tag_keys", {"genome"});
    });
}

} // namespace juxta
