#include "core/io/additions.h"

#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/data/team.h"
#include "core/images/label_image.h"
#include "core/images/mosaic.h"
#include "core/images/vendor_images.h"
#include "core/io/other_segmentation.h"
#include "core/io/outline_files.h"
#include "core/io/separate_tables.h"
#include "core/spatial/rings.h"

#include <format>

namespace juxta {
namespace {

constexpr double usualNuclearRadiusUm = 3;

void scale(std::vector<Point>& points, double factor) {
    std::ranges::for_each(points, [factor](Point& point) { point = point * factor; });
}

Box boundsOf(const Dataset& dataset) {
    Box bounds;
    std::ranges::for_each(dataset.cells.positions, [&](Point point) { bounds.include(point); });
    for (std::size_t transcript = 0; transcript < dataset.transcripts->size(); ++transcript) {
        bounds.include(dataset.transcripts->position(transcript));
    }
    return team::boundsOf(bounds);
}

void toMicrometres(Dataset& dataset, double factor) {
    for (auto* points : {&dataset.cells.positions, &dataset.nuclei.rings.values,
                         &dataset.cellOutlines.rings.values}) {
        scale(*points, factor);
    }
    // Nothing shares them yet, and a copy could be gigabytes.
    const auto transcripts = std::const_pointer_cast<Transcripts>(dataset.transcripts);
    for (std::vector<float>* values : {&transcripts->x, &transcripts->y}) {
        std::ranges::for_each(
            *values, [factor](float& value) { value = static_cast<float>(value * factor); });
    }
    for (TissueImage& image : dataset.images) {
        image.toTissue = image.toTissue.then(Affine::scaling(factor));
    }
    dataset.inMicrometres = true;
    dataset.summary.notices.push_back(
        std::format("One unit of the file's coordinates is taken as {:.5g} µm.", factor));

    const Point size = boundsOf(dataset).size();
    const double spacing = std::sqrt(size.x * size.y / dataset.cells.size());
    if (dataset.cells.size() >= 20 && (spacing < 1 || spacing > 500)) {
        dataset.summary.notices.push_back(
            std::format("That puts cells about {:.2g} µm apart, which is unlikely. Check the "
                        "import setting \"µm per unit\".",
                        spacing));
    }
}

/// Ids that also name cells would give the nuclei those cells' types, so they must mean the same.
void keepIdsApart(Outlines& nuclei, const Cells& cells) {
    const auto cellOf = matchNames(nuclei.owners.names, cells.ids);
    std::vector<double> offsets;
    for (std::size_t ring = 0; ring < nuclei.size(); ++ring) {
        if (const std::int32_t cell = cellOf[nuclei.owners.codes[ring]]; cell != noLabel) {
            offsets.push_back(distance(nuclei.rings[ring].front(), cells.positions[cell]));
        }
    }
    if (!offsets.empty() && quantile(offsets, 0.9) > 5 * usualNuclearRadiusUm) {
        std::ranges::for_each(nuclei.owners.names,
                              [](std::string& id) { id.insert(0, "nucleus-"); });
    }
}

void replaceNuclei(Dataset& dataset, const ImportOptions& options, const Job& job) {
    const std::filesystem::path& file = dataset.sources.emplace_back(options.nuclei);
    const auto askForScale = [&](const char* problem) {
        return Ambiguity(
            {.file = file,
             .problem = std::format("{} How many µm is one of its units or pixels?", problem),
             .key = "nuclei-um-per-unit"});
    };
    const bool isImage = lowerCase(file.extension().string()).starts_with(".tif");
    if (isImage && options.nucleiUmPerUnit == 0) {
        throw askForScale("is an image.");
    }
    Outlines read = isImage ? outlinesOfLabels(file, job, &dataset.summary)
                            : readOutlineFile(file, OutlinesOf::Nuclei, dataset.summary, job);
    if (read.size() == 0) {
        throw InputError(file, "", "holds no nuclei. Choose a file of outlines or centres.");
    }
    const double dataFactor = options.umPerUnit > 0 ? options.umPerUnit : 1;
    scale(read.rings.values, options.nucleiUmPerUnit > 0 ? options.nucleiUmPerUnit : dataFactor);

    const Box tissue = boundsOf(dataset).grown(10 * usualNuclearRadiusUm);
    std::size_t inside = 0;
    std::size_t centres = 0;
    dataset.nuclei = {.owners = read.owners};
    for (std::size_t ring = 0; ring < read.size(); ++ring) {
        inside += tissue.contains(read.rings[ring].front()) ? 1 : 0;
        centres += read.rings[ring].size() == 1 ? 1 : 0;
    }
    if (inside == 0 || (options.nucleiUmPerUnit == 0 && inside < 0.7 * read.size())) {
        throw askForScale("has nuclei that lie outside the tissue.");
    }
    for (std::size_t ring = 0; ring < read.size(); ++ring) {
        dataset.nuclei.rings.addRow(
            centres == read.size() ? circleAround(read.rings[ring].front(), usualNuclearRadiusUm)
                                   : std::vector(read.rings[ring].begin(), read.rings[ring].end()));
    }
    keepIdsApart(dataset.nuclei, dataset.cells);
    dataset.summary.notices.push_back(std::format(
        "Nuclei are from {}{}.", file.filename().string(),
        centres == read.size() ? ", as circles of 3 µm radius around its centres" : ""));
}

void requireColumn(const Dataset& dataset, const std::string& wanted, const Labels& found,
                   const char* key) {
    if (!wanted.empty() && nameKey(wanted) != "none" && found.empty()) {
        throw Ambiguity(
            {.file = dataset.sources.front(),
             .problem = std::format("has no column \"{}\" with values for the cells.", wanted),
             .key = key});
    }
}

void addOwnImage(std::vector<TissueImage>& images, const ImportOptions& options) {
    auto image = imageAtOrigin(options.image, options.imageUmPerPixel);
    if (!image) {
        throw Ambiguity({.file = options.image,
                         .problem = "does not state the width of its pixels.",
                         .key = "image-um-per-pixel"});
    }
    // Under the same name it would become a part of the other.
    if (std::ranges::count(images, image->name, &TissueImage::name) > 0) {
        image->name += " (added)";
    }
    images.insert(images.begin(), *image);
}

void flip(std::vector<TissueImage>& images, ImportOptions::Flip way) {
    using enum ImportOptions::Flip;
    for (TissueImage& image : images) {
        const ImageLevel size = ImageFile(image.file).info().levels.front();
        image.toTissue = mirrored(size, way != Vertical, way != Horizontal).then(image.toTissue);
    }
}

} // namespace

void applyImportOptions(Dataset& dataset, const ImportOptions& options, const Job& job) {
    if (options.umPerUnit > 0) {
        toMicrometres(dataset, options.umPerUnit);
    }
    if (!options.annotations.empty()) {
        addAnnotations(dataset, options, job);
    }
    requireColumn(dataset, options.typeColumn, dataset.cells.types, "type-column");
    requireColumn(dataset, options.sampleColumn, dataset.cells.samples, "sample-column");
    if (!options.nuclei.empty()) {
        replaceNuclei(dataset, options, job);
    }
    if (!options.comparison.empty()) {
        dataset.comparisons.push_back(readOtherSegmentation(options.comparison, dataset, job));
    }
    if (!options.image.empty()) {
        addOwnImage(dataset.images, options);
    }
    if (options.imageFlip != ImportOptions::Flip::None) {
        flip(dataset.images, options.imageFlip);
    }
    for (const TissueImage& image : dataset.images) {
        dataset.sources.push_back(image.file);
    }
    addOtherStains(dataset.images);
}

} // namespace juxta
