#include "core/io/tenx_matrix_writing.h"

#include "core/io/hdf5_support.h"
#include "core/io/output_file.h"

#include <format>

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

void writeEntries(HighFive::Group& matrix, std::span<const Expression::Entry> entries,
                  const std::string& stage, const Job& job) {
    constexpr std::size_t batchSize = 1 << 18;
    const HighFive::DataSpace space(entries.size());
    auto genes = matrix.createDataSet<std::int32_t>("indices", space);
    auto counts = matrix.createDataSet<std::int32_t>("data", space);
    for (std::size_t begin = 0; begin < entries.size(); begin += batchSize) {
        job.report(stage, begin, entries.size());
        const auto batch = entries.subspan(begin, std::min(batchSize, entries.size() - begin));
        std::vector<std::int32_t> numbers(batch.size());
        const auto write = [&](HighFive::DataSet& array, auto field) {
            std::ranges::transform(batch, numbers.begin(), [&](const Expression::Entry& entry) {
                return static_cast<std::int32_t>(entry.*field);
            });
            array.select(std::vector{begin}, std::vector{batch.size()}).write(numbers);
        };
        write(genes, &Expression::Entry::gene);
        write(counts, &Expression::Entry::value);
    }
}

} // namespace

void writeTenxMatrix(const std::filesystem::path& file, const std::vector<std::string>& cellIds,
                     const Expression& counts, const Job& job) {
    const auto fill = [&](HighFive::File h5) {
        h5.createAttribute("filetype", std::string("matrix"));
        h5.createAttribute("version", std::int64_t{2});
        HighFive::Group matrix = h5.createGroup("matrix");
        const std::size_t geneCount = counts.genes.size();
        matrix.createDataSet("shape", std::vector{static_cast<std::int32_t>(geneCount),
                                                  static_cast<std::int32_t>(cellIds.size())});
        matrix.createDataSet("indptr", std::vector<std::int64_t>(counts.cells.offsets.begin(),
                                                                 counts.cells.offsets.end()));
        writeEntries(matrix, counts.cells.values, "Writing " + file.filename().string(), job);
        writeTexts(matrix, "barcodes", cellIds);
        HighFive::Group features = matrix.createGroup("features");
        writeTexts(features, "id", counts.genes);
        writeTexts(features, "name", counts.genes);
        writeTexts(features, "feature_type",
                   std::vector<std::string>(geneCount, "Gene Expression"));
        writeTexts(features, "genome", std::vector<std::string>(geneCount, "Unknown"));
        writeTexts(features, "_all_tag_keys", {"genome"});
        h5.flush();
    };
    writeAtomically(file, [&](const std::filesystem::path& temporary) {
        const std::scoped_lock lock(hdf5Library());
        const HighFive::SilenceHDF5 silence;
        try {
            fill(HighFive::File(temporary.string(), HighFive::File::Truncate));
        } catch (const HighFive::Exception& failure) {
            throw InputError(file, "",
                             std::format("cannot be written ({}). Check that the disk has room.",
                                         failure.what()));
        }
    });
}

} // namespace juxta
