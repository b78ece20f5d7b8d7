#include "core/project/project_file.h"

#include "core/base/text.h"
#include "core/io/output_file.h"
#include "core/project/stored_data.h"
#include "core/project/stored_results.h"

namespace juxta {

namespace fs = std::filesystem;

inline void describe(Archive& archive, Region& region) {
    archive("name", region.name);
    archive("surface", region.surface);
}

inline void describe(Archive& archive, Bookmark& bookmark) {
    archive("name", bookmark.name);
    archive("box", bookmark.box);
}

inline void describe(Archive& archive, Display& display) {
    archive("opacities", display.opacities);
    archive("more_genes", display.moreGenes);
    archive("hidden_types", display.hiddenTypes);
    archive("image", display.image);
    archive("orientation_quarter_turns", display.orientation.quarterTurns);
    archive("orientation_mirrored", display.orientation.mirrored);
    archive("bookmarks", display.bookmarks);
    archive.settings(settingsOf(display));
}

inline void describe(Archive& archive, SavedView& view) {
    archive("step", view.step);
    archive("layers", view.layers);
    archive("colour_by", view.colourBy);
    archive("gene", view.gene);
    archive("selected_cell", view.selectedCell);
    archive("threshold", view.threshold);
    archive("display", view.display);
    archive("box", view.box);
}

inline void describe(Archive& archive, StepSettings& settings) {
    archive("segmentation", settings.segmentation);
    archive("clustering", settings.clustering);
    archive("graph", settings.graph);
    archive("interactions", settings.interactions);
    archive("domains", settings.domains);
    archive("signalling", settings.signalling);
    archive("run", settings.run);
}

inline void describe(Archive& archive, Recipe& recipe) {
    archive("settings", recipe.settings);
    archive("segments", recipe.segments);
    archive("finds_types", recipe.findsTypes);
    archive("finds_interactions", recipe.findsInteractions);
    archive("finds_signals", recipe.findsSignals);
    archive("signalling_graph", recipe.signallingGraph);
    archive("segmentation_seed", recipe.segmentationSeed);
    archive("interaction_seed", recipe.interactionSeed);
    archive("signalling_seed", recipe.signallingSeed);
}

inline void describe(Archive& archive, SeparateTables& tables) {
    archive("expression", tables.expression);
    archive("coordinates", tables.coordinates);
    archive("types", tables.types);
}

inline void describe(Archive& archive, Origin& origin) {
    archive("options", origin.options);
    archive("samples", origin.samples);
    const auto* separate = std::get_if<SeparateTables>(&origin.source);
    auto tables = separate != nullptr ? std::optional(*separate) : std::nullopt;
    fs::path path = tables ? fs::path() : std::get<fs::path>(origin.source);
    archive("tables", tables);
    archive("path", path);
    origin.source = tables ? DataSource(*tables) : DataSource(path);
}

/// Of the cells as opened, `dataset` must be at hand already.
inline void describe(Archive& archive, CellResults& cells) {
    archive("segmentation", cells.segmentation);
    archive("type_colours", cells.typeColours);
    archive("types_are_ours", cells.typesAreOurs);
    archive("interactions", cells.interactions);
    archive("interaction_options", cells.interactionOptions);
    archive("interaction_seed", cells.interactionSeed);
    archive("signalling", cells.signalling);
    if (archive.reading() && cells.segmentation) {
        cells.dataset = cells.segmentation->dataset;
    }
    requireIntact(cells.dataset != nullptr);
    Labels types = cells.dataset->cells.types;
    archive("types", types);
    if (types.names != cells.dataset->cells.types.names ||
        types.codes != cells.dataset->cells.types.codes) {
        const auto typed = std::make_shared<Dataset>(*cells.dataset);
        typed->cells.types = std::move(types);
        cells.dataset = typed;
    }
}

inline void describe(Archive& archive, Analysis& analysis) {
    archive("opened", analysis.opened);
    archive("segmented", analysis.segmented);
    archive("before_cut", analysis.beforeCut);
    archive("uses_segmented", analysis.usesSegmented);
}

inline void describe(Archive& archive, Project::Restriction& restriction) {
    archive("region", restriction.region);
    archive("data", restriction.analysis.opened.dataset);
    archive("analysis", restriction.analysis);
}

namespace {

/// Of all that results refer to by position, or were computed from. The types are stored instead.
std::uint64_t fingerprintOf(const Dataset& dataset) {
    std::uint64_t sum = 0;
    const auto add = [&](const auto&... arrays) {
        ((sum = checksumOf(std::as_bytes(std::span(arrays)), sum)), ...);
    };
    const Transcripts& transcripts = *dataset.transcripts;
    for (const auto* names :
         {&dataset.cells.ids, &dataset.expression.genes, &transcripts.genes.names}) {
        std::ranges::for_each(*names, add);
    }
    for (const auto* points : {&dataset.cells.positions, &dataset.nuclei.rings.values}) {
        // Centres may be computed, and their last digits then differ between processors.
        std::vector<float> rounded;
        for (const Point point : *points) {
            rounded.insert(rounded.end(),
                           {static_cast<float>(point.x), static_cast<float>(point.y)});
        }
        add(rounded);
    }
    add(dataset.cells.samples.codes, dataset.expression.cells.offsets,
        dataset.expression.cells.values, transcripts.ids, transcripts.x, transcripts.y,
        transcripts.genes.codes);
    return sum;
}

Dataset readRelocated(Origin& origin, const Relocations& relocations, const Job& job) {
    for (fs::path* path : origin.paths()) {
        const fs::path stored = *path;
        for (const auto& [from, to] : relocations) {
            const fs::path beside =
                (to.parent_path() / stored.lexically_relative(from.parent_path()))
                    .lexically_normal();
            if (stored == from) {
                *path = to;
            } else if (!fs::exists(*path) && fs::exists(beside)) {
                *path = beside;
            }
        }
        if (!fs::exists(*path)) {
            throw LostSource(stored, *path, true);
        }
    }
    return origin.read(job);
}

/// Gives the data sets that the project held the files and images of the one that was read.
void adoptFiles(const Analysis& analysis, const Dataset& read) {
    for (const CellResults* cells :
         {&analysis.opened, analysis.segmented ? &*analysis.segmented : nullptr,
          analysis.beforeCut ? &*analysis.beforeCut : nullptr}) {
        if (cells == nullptr) {
            continue;
        }
        for (const auto& held : {cells->dataset, cells->segmentation ? cells->segmentation->dataset
                                                                     : cells->dataset}) {
            // Nobody else has seen them yet.
            Dataset& dataset = *std::const_pointer_cast<Dataset>(held);
            dataset.sources = read.sources;
            dataset.images = read.images;
        }
    }
}

void describeChoices(Archive& archive, Project& project) {
    archive("origin", project.origin);
    archive("settings", project.settings);
    archive("regions", project.regions);
    archive("group_of_sample", project.groupOfSample);
}

void describeResults(Archive& archive, Project& project) {
    if (project.origin) {
        archive.know(project.whole.opened.dataset->transcripts);
    } else {
        archive("data", project.whole.opened.dataset);
    }
    archive("whole", project.whole);
    archive("restriction", project.restriction);
    archive("view", project.view);
}

} // namespace

LostSource::LostSource(const fs::path& stored, const fs::path& tried, bool isMissing)
    : InputError(tried, "",
                 isMissing ? "is no longer where the project left it. Open the project in the "
                             "window to locate it."
                           : "has changed since the project was saved, so the results do not fit "
                             "it. Put the original back, or replay the project on it."),
      missing(isMissing), paths_(std::make_shared<std::pair<fs::path, fs::path>>(stored, tried)) {}

bool isProject(const fs::path& path) {
    return lowerCase(path.extension().string()) == ".juxta" && !fs::is_directory(path);
}

Recipe Recipe::of(const Project& project) {
    const CellResults& cells = project.whole.inUse();
    Recipe recipe{.settings = project.settings,
                  .segments = cells.segmentation != nullptr,
                  .findsTypes = cells.typesAreOurs,
                  .findsInteractions = cells.interactions != nullptr,
                  .findsSignals = cells.signalling != nullptr};
    StepSettings& settings = recipe.settings;
    if (cells.signalling) {
        settings.signalling = cells.signalling->options;
        recipe.signallingSeed = cells.signalling->run.seed;
        recipe.signallingGraph = cells.signalling->graphOptions;
    }
    if (cells.interactions) {
        settings.interactions = cells.interactions->options;
        settings.graph = cells.interactions->graphOptions;
        recipe.interactionSeed = cells.interactions->run.seed;
    }
    if (cells.segmentation) {
        settings.segmentation = cells.segmentation->options;
        recipe.segmentationSeed = cells.segmentation->run.seed;
    }
    return recipe;
}

void saveProject(const fs::path& file, const Project& project, const Job& job) {
    const Dataset& opened = *project.whole.opened.dataset;
    refuseToOverwrite(file, opened.sources);
    Project snapshot = project;
    Recipe recipe = Recipe::of(project);
    std::uint64_t fingerprint = fingerprintOf(opened);
    Archive::write(file, job, [&](Archive& archive) {
        archive("recipe", recipe);
        archive("fingerprint", fingerprint);
        describeChoices(archive, snapshot);
        describeResults(archive, snapshot);
    });
}

Project openProject(const fs::path& file, const Job& job, const ProjectOpening& opening) {
    Project project;
    Archive::read(file, job, [&](Archive& archive) {
        describeChoices(archive, project);
        if (!project.origin) {
            describeResults(archive, project);
            return;
        }
        const fs::path stored = *project.origin->paths().front();
        const auto read =
            std::make_shared<Dataset>(readRelocated(*project.origin, opening.relocations, job));
        project.whole.opened = {.dataset = read,
                                .typeColours = paletteColours(read->cells.types.names.size())};
        if (opening.withoutResults) {
            return;
        }
        std::uint64_t fingerprint = 0;
        archive("fingerprint", fingerprint);
        if (fingerprint != fingerprintOf(*read)) {
            throw LostSource(stored, *project.origin->paths().front(), false);
        }
        describeResults(archive, project);
        adoptFiles(project.whole, *read);
        if (project.restriction) {
            adoptFiles(project.restriction->analysis, *read);
        }
    });
    return project;
}

Recipe readRecipe(const fs::path& file, const Job& job) {
    Recipe recipe;
    Archive::read(file, job, [&](Archive& archive) { archive("recipe", recipe); });
    return recipe;
}

} // namespace juxta
