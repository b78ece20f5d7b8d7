#include "core/io/open_dataset.h"

#include "core/base/text.h"
#include "core/io/anndata.h"
#include "core/io/xenium.h"

namespace juxta {

Dataset openDataset(const DataSource& source, const Job& job) {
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
    if (extension == ".xenium" || name == xenium::manifest || name == xenium::matrix ||
        name == xenium::findTable(folder, xenium::transcripts).filename()) {
        return readXeniumFolder(folder, job);
    }
    return extension == ".h5ad" ? readAnnData(path, job) : readCellTable(path, job);
}

} // namespace juxta
