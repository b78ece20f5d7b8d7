#include "core/io/open_dataset.h"

#include "core/base/text.h"
#include "core/io/anndata.h"
#include "core/io/cell_table.h"
#include "core/io/xenium.h"

namespace juxta {
namespace {

bool isXeniumTable(const std::string& name) {
    return std::ranges::any_of(xenium::tables, [&](const std::string& table) {
        return std::ranges::any_of(xenium::extensions,
                                   [&](const char* end) { return name == table + end; });
    });
}

} // namespace

Dataset openDataset(const DataSource& source, const Job& job, const ImportOptions& /*options*/) {
    if (const auto* tables = std::get_if<SeparateTables>(&source)) {
        return readSeparateTables(*tables, job);
    }
    const auto& path = std::get<std::filesystem::path>(source);
    if (!std::filesystem::exists(path)) {
        throw InputError(path, "", "there is no such file or folder. Check the name.");
    }
    if (std::filesystem::is_directory(path)) {
        return readXeniumFolder(path, job);
    }
    // A file dialog cannot pick a folder, so these files stand for theirs.
    const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
    const std::filesystem::path name = path.filename();
    const std::string extension = lowerCase(path.extension().string());
    // On its own, "cells.csv" is more likely a user's table.
    const bool hasMolecules = !xenium::findTable(folder, xenium::transcripts).empty() ||
                              std::filesystem::exists(folder / xenium::matrix);
    if (extension == ".xenium" || name == xenium::manifest || name == xenium::matrix ||
        (hasMolecules && isXeniumTable(name))) {
        return readXeniumFolder(folder, job);
    }
    return extension == ".h5ad" ? readAnnData(path, job) : readCellTable(path, job);
}

} // namespace juxta
