#include "core/io/sample_sheet.h"

#include "core/base/text.h"
#include "core/io/conventions.h"

#include <algorithm>
#include <set>

namespace juxta {

std::vector<ListedSample> readSampleSheet(const std::filesystem::path& file, const Job& job) {
    const Table table(file, job);
    ColumnNames nameColumns = names::sample;
    nameColumns.emplace_back("name");
    const std::size_t nameColumn = table.require(nameColumns, "the sample's name, such as sample");
    const std::size_t pathColumn =
        table.require({"path", "data", "folder", "file"}, "its data, such as path");
    const Labels sampleNames = table.labels(nameColumn);
    const Labels paths = table.labels(pathColumn);
    std::vector<ListedSample> samples;
    std::set<std::string> seen;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::string name(trimmed(sampleNames[row]));
        if (name.empty() || name.starts_with('.') ||
            std::ranges::any_of(name, [](unsigned char letter) {
                return letter < ' ' || letter == '/' || letter == '\\' || letter == ':';
            })) {
            throw table.errorAt(
                row, nameColumn,
                "cannot name a folder. Give a name of one line, without / \\ : or a leading dot.");
        }
        if (!seen.insert(lowerCase(name)).second) {
            throw table.errorAt(row, nameColumn, "is listed twice. Give each sample its own name.");
        }
        const std::filesystem::path data = file.parent_path() / trimmed(paths[row]);
        if (trimmed(paths[row]).empty() || !std::filesystem::exists(data)) {
            throw table.errorAt(
                row, pathColumn,
                "names no file or folder. Paths count from the sheet's own folder.");
        }
        samples.push_back({.name = name, .data = std::filesystem::canonical(data)});
    }
    return samples;
}

} // namespace juxta
