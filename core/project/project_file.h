#pragma once

#include "core/project/project.h"

namespace juxta {

bool isProject(const std::filesystem::path& path);

/// Atomically. The data's own files are referred to, and not copied.
void saveProject(const std::filesystem::path& file, const Project& project, const Job& job);

/// The data is not where a project left it, or is no longer what its results were computed from.
class LostSource : public InputError {
public:
    LostSource(const std::filesystem::path& stored, const std::filesystem::path& tried,
               bool isMissing);

    /// As the project has it, and as it was sought.
    [[nodiscard]] const std::filesystem::path& stored() const { return paths_->first; }
    [[nodiscard]] const std::filesystem::path& path() const { return paths_->second; }
    bool missing;

private:
    // Copying an exception must not throw.
    std::shared_ptr<const std::pair<std::filesystem::path, std::filesystem::path>> paths_;
};

/// From where a source was to where it is now. Whatever lay beside it is also sought beside it.
using Relocations = std::map<std::filesystem::path, std::filesystem::path>;

struct ProjectOpening {
    Relocations relocations;
    /// Takes the data as it is now, with the settings and the regions but none of the results.
    bool withoutResults = false;
};

/// Reads the data too. Throws LostSource, or another InputError.
Project openProject(const std::filesystem::path& file, const Job& job,
                    const ProjectOpening& opening = {});

/// The steps that a project ran, read without its data.
struct Recipe {
    StepSettings settings; ///< Each step's as it was run
    bool segments = false;
    bool findsTypes = false;
    bool findsInteractions = false;
    bool findsSignals = false;
    GraphOptions signallingGraph;
    /// The seed of `settings` is that of clustering.
    int segmentationSeed = 1;
    int interactionSeed = 1;
    int signallingSeed = 1;

    static Recipe of(const Project& project);
};

Recipe readRecipe(const std::filesystem::path& file, const Job& job);

} // namespace juxta
