#include "core/io/choose_table.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/io/conventions.h"

#include <algorithm>

namespace juxta {

namespace fs = std::filesystem;

std::string tableStem(const fs::path& file) {
    fs::path name = lowerCase(file.filename().string());
    if (name.extension() == ".gz") {
        name = name.stem();
    }
    const fs::path extension = name.extension();
    const bool isTable = extension == ".csv" || extension == ".tsv" || extension == ".txt" ||
                         extension == ".parquet";
    return isTable && !name.string().starts_with('.') ? name.stem().string() : "";
}

std::vector<fs::path> tablesIn(const fs::path& folder) {
    std::vector<fs::path> tables;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
        if (entry.is_regular_file(unreadable) && !tableStem(entry.path()).empty()) {
            tables.push_back(entry.path());
        }
    }
    std::ranges::sort(tables);
    return tables;
}

fs::path chooseTable(const fs::path& fileOrFolder, const std::vector<std::string_view>& hints,
                     const std::string& wanted) {
    if (!fs::is_directory(fileOrFolder)) {
        return fileOrFolder;
    }
    const std::vector<fs::path> tables = tablesIn(fileOrFolder);
    for (const std::string_view hint : hints) {
        std::vector<std::string> found;
        for (const fs::path& table : tables) {
            if (tableStem(table).ends_with(hint)) {
                found.push_back(table.filename().string());
            }
        }
        if (found.size() == 1) {
            return fileOrFolder / found.front();
        }
        if (!found.empty()) {
            throw InputError(fileOrFolder, "",
                             "holds " + listSome(found) + ". Choose one of these files.");
        }
    }
    throw InputError(fileOrFolder, "", "holds no " + wanted + ". Choose the file itself.");
}

} // namespace juxta
