#include "core/io/open_samples.h"

#include "core/io/merge_samples.h"

#include <set>

namespace juxta {
namespace {

namespace fs = std::filesystem;

/// The names of the files, or else their paths from where they part, as in "a/cells.csv".
std::vector<std::string> namesOf(const std::vector<fs::path>& paths, const fs::path& folder) {
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), [](const fs::path& path) {
        return (fs::is_directory(path) ? path.filename() : path.stem()).string();
    });
    if (std::set(names.begin(), names.end()).size() < names.size()) {
        std::ranges::transform(paths, names.begin(), [&](const fs::path& path) {
            return path.lexically_relative(folder).generic_string();
        });
    }
    return names;
}

/// So that the files of one run do not become replicates of each other.
void requireOwnCells(const Dataset& sample, const std::vector<Dataset>& earlier,
                     const fs::path& path) {
    for (const Dataset& other : earlier) {
        if (other.cells.ids == sample.cells.ids &&
            other.cells.positions == sample.cells.positions) {
            throw InputError(path, "",
                             "gives the same cells as \"" + other.name +
                                 "\". Choose one file or folder for each sample.");
        }
    }
}

} // namespace

Dataset openSamples(std::span<const fs::path> paths, const Job& job, const ImportOptions& options) {
    std::vector<fs::path> whole(paths.size());
    std::ranges::transform(paths, whole.begin(), [](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path));
    });
    fs::path folder = whole.front().parent_path();
    for (const fs::path& path : whole) {
        while (folder.has_relative_path() && *path.lexically_relative(folder).begin() == "..") {
            folder = folder.parent_path();
        }
    }
    const std::vector<std::string> names = namesOf(whole, folder);
    std::vector<Dataset> samples;
    samples.reserve(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        Dataset sample = openDataset(paths[i], job, options);
        if (sample.cells.size() > 0) {
            requireOwnCells(sample, samples, paths[i]);
        }
        sample.name = names[i];
        // Only one sample's transcripts are ever in memory.
        sample.transcripts = std::make_shared<Transcripts>();
        sample.cellOfTranscript = std::vector<std::int32_t>();
        samples.push_back(std::move(sample));
    }
    return mergeSamples(samples, folder);
}

} // namespace juxta
