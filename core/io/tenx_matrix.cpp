#include "core/io/tenx_matrix.h"

#include "core/base/text.h"
#include "core/io/conventions.h"
#include "core/io/hdf5_support.h"
#include "core/io/text_blocks.h"

#include <format>
#include <sstream>

namespace juxta {

namespace fs = std::filesystem;

namespace {

bool isGeneType(const std::string& type) {
    return nameKey(type) == "geneexpression";
}

/// Returns the type of each feature, if the file gives any.
std::vector<std::string> readHdf5(const fs::path& file, Dataset& dataset, const Job& job) {
    requireUnpacked(file);
    std::vector<std::string> types;
    Hdf5File::with(file, job, [&](const Hdf5File& h5) {
        // Before Cell Ranger 3, the group was named after the genome.
        const auto groups = h5.file.listObjectNames();
        const bool old = !h5.has("matrix") && groups.size() == 1;
        const std::string group = old ? groups.front() : "matrix";
        dataset.cells.ids = h5.texts(group + "/barcodes");
        dataset.expression.genes = h5.texts(group + (old ? "/gene_names" : "/features/name"));
        dataset.expression.cells =
            h5.sparseMatrix(group, dataset.cells.size(), dataset.expression.genes.size(), true);
        if (h5.has(group + "/features/feature_type")) {
            types = h5.texts(group + "/features/feature_type");
        }
    });
    return types;
}

/// With no header. Tabs separate the values, unless a spreadsheet has saved the list again.
Table readList(const VendorFolder& folder, const VendorFolder::Names& names, const Job& job) {
    const fs::path file = folder.find(names);
    if (file.empty()) {
        throw InputError(folder.path(), "",
                         std::format("has no {}. Put it beside matrix.mtx.", names.front()));
    }
    const std::string start = startOfText(file);
    const std::string line = start.substr(0, start.find_first_of("\r\n"));
    TextLayout layout{.separator = '\t', .firstDataLine = 1};
    if (const std::size_t other = line.find_first_of(";,");
        line.find('\t') == std::string::npos && other != std::string::npos) {
        layout.separator = line[other];
    }
    const std::size_t separators = std::ranges::count(line, layout.separator);
    for (std::size_t column = 0; column <= separators; ++column) {
        layout.columnNames.push_back(std::to_string(column + 1));
    }
    return {file, layout, job};
}

Ragged<Expression::Entry> readMarketEntries(const fs::path& file, std::size_t genes,
                                            std::size_t cells, const Job& job) {
    std::istringstream start(startOfText(file));
    std::string line;
    std::getline(start, line);
    if (nameKey(line).find("matrixcoordinate") == std::string::npos ||
        nameKey(line).find("general") == std::string::npos) {
        throw InputError(
            file, "line 1",
            "is not that of a general sparse Matrix Market file. Save the matrix as one.");
    }
    TextLayout layout{
        .separator = ' ', .columnNames = {"gene", "cell", "value"}, .firstDataLine = 3};
    while (std::getline(start, line) && line.starts_with('%')) {
        ++layout.firstDataLine;
    }
    layout.dataOffset = static_cast<std::size_t>(std::max<std::streamoff>(0, start.tellg()));
    layout.separator = line.find('\t') == std::string::npos ? ' ' : '\t';
    std::array<std::size_t, 3> size{};
    std::istringstream(line) >> size[0] >> size[1] >> size[2];
    const bool transposed = size[0] != genes; // As Scanpy's users write it
    if (size[transposed ? 1 : 0] != genes || size[transposed ? 0 : 1] != cells) {
        throw InputError(file, std::format("line {}", layout.firstDataLine - 1),
                         std::format("does not give the size of the {} and {} listed beside it. "
                                     "Use files of the same run.",
                                     counted(genes, "feature"), counted(cells, "barcode")));
    }
    const Table table(file, layout, job);
    if (table.rowCount() != size[2]) {
        throw InputError(
            file, "",
            std::format("has {} of the {} that it announces. Copy it again from its source.",
                        withCommas(table.rowCount()), counted(size[2], "value")));
    }
    const auto geneOf = table.wholeNumbers(transposed ? 1 : 0);
    const auto cellOf = table.wholeNumbers(transposed ? 0 : 1);
    const auto values = table.numbers(2);
    return Ragged<Expression::Entry>::gather(cells, [&](const auto& add) {
        for (std::size_t row = 0; row < values.size(); ++row) {
            job.throwIfCancelled();
            if (geneOf[row] - 1 >= genes || cellOf[row] - 1 >= cells) {
                throw table.errorAt(
                    row, 0,
                    "this entry lies outside the matrix. Copy the file again from its source.");
            }
            add(cellOf[row] - 1, {.gene = static_cast<std::uint32_t>(geneOf[row] - 1),
                                  .value = static_cast<float>(values[row])});
        }
    });
}

std::vector<std::string> readMarket(const fs::path& file, Dataset& dataset, const Job& job) {
    const std::string name = file.filename().string();
    const std::size_t stem = lowerCase(name).rfind("matrix.mtx");
    const VendorFolder folder(
        fs::absolute(file).parent_path(),
        {.prefix = stem == std::string::npos || stem == 0 ? "" : name.substr(0, stem - 1)});
    const Table features = readList(folder, {"features.tsv", "genes.tsv"}, job);
    const std::size_t width = features.columnNames().size();
    dataset.cells.ids = readList(folder, {"barcodes.tsv"}, job).uniqueIds(0);
    dataset.expression.genes = features.labels(width > 1 ? 1 : 0).texts();
    dataset.expression.cells =
        readMarketEntries(file, features.rowCount(), dataset.cells.size(), job);
    // Lists that other tools wrote may have something else in their third column.
    for (std::size_t column = 0; column < width; ++column) {
        if (const Labels values = features.labels(column);
            std::ranges::any_of(values.names, isGeneType)) {
            if (column != 2) {
                throw features.errorAt(0, column,
                                       "holds the types of the features. Put the id, the name and "
                                       "the type in that order.");
            }
            return values.texts();
        }
    }
    return {};
}

bool isMarket(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    return name.ends_with(".mtx") || name.ends_with(".mtx.gz");
}

} // namespace

fs::path findTenxMatrix(const VendorFolder& folder, const std::string& name) {
    for (const fs::path& file :
         {folder.find({name + ".h5"}), folder.inside(name).find({"matrix.mtx"}),
          folder.find({"matrix.mtx"})}) {
        if (!file.empty()) {
            return file;
        }
    }
    return {};
}

bool isTenxMatrix(const fs::path& file) {
    return isMarket(file) || lowerCase(file.extension().string()) == ".h5";
}

Dataset readTenxMatrix(const fs::path& file, const Job& job) {
    Dataset dataset;
    std::vector<bool> isGene;
    std::ranges::transform(isMarket(file) ? readMarket(file, dataset, job)
                                          : readHdf5(file, dataset, job),
                           std::back_inserter(isGene), isGeneType);
    finishExpression(dataset, isGene);
    return dataset;
}

} // namespace juxta
