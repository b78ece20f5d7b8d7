#include "core/project/project.h"

#include "core/io/open_samples.h"

namespace juxta {

Dataset Origin::read(const Job& job) const {
    return samples.size() > 1 ? openSamples(samples, job, options)
                              : openDataset(source, job, options);
}

std::vector<std::filesystem::path*> Origin::paths() {
    std::vector<std::filesystem::path*> all;
    if (auto* tables = std::get_if<SeparateTables>(&source)) {
        all = {&tables->expression, &tables->coordinates, &tables->types};
    } else {
        all = {&std::get<std::filesystem::path>(source)};
    }
    for (std::filesystem::path& sample : samples) {
        all.push_back(&sample);
    }
    for (const Setting& setting : settingsOf(options)) {
        if (const auto* file = std::get_if<std::filesystem::path*>(&setting.target)) {
            all.push_back(*file);
        }
    }
    std::erase_if(all, [](const std::filesystem::path* path) { return path->empty(); });
    return all;
}

} // namespace juxta
