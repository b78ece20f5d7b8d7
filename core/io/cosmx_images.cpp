#include "core/io/cosmx_images.h"

#include "core/base/text.h"
#include "core/images/mosaic.h"
#include "core/io/cosmx_fields.h"
#include "core/io/vendors.h"

#include <format>
#include <regex>

namespace juxta {
namespace {

namespace fs = std::filesystem;
using FieldFiles = std::map<int, fs::path>;

/// The folders of that name at the least depth, but for those of a run further down.
std::vector<fs::path> foldersNamed(const fs::path& root, const std::string& name) {
    std::vector<fs::path> level = {root};
    std::vector<fs::path> found;
    for (int depth = 0; depth < 4 && found.empty(); ++depth) {
        std::vector<fs::path> below;
        std::error_code unreadable;
        for (const fs::path& folder : level) {
            std::ranges::copy_if(fs::directory_iterator(folder, unreadable),
                                 std::back_inserter(below), [&](const fs::directory_entry& entry) {
                                     return entry.is_directory(unreadable) &&
                                            VendorFolder(entry)
                                                .prefixesOf({cosmx::transcripts, cosmx::counts})
                                                .empty();
                                 });
        }
        level = std::move(below);
        std::ranges::copy_if(level, std::back_inserter(found), [&](const fs::path& folder) {
            return nameKey(folder.filename().string()) == nameKey(name);
        });
    }
    return found;
}

/// Those whose name holds `part` and ends in the number of a field.
FieldFiles filesOfFields(const fs::path& folder, const std::string& part) {
    static const std::regex numbered(R"([^.].*_F(\d{1,6})(\.ome)?\.(jpe?g|png|tiff?))",
                                     std::regex::icase);
    FieldFiles files;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        const std::string name = entry.path().filename().string();
        if (std::smatch match; std::regex_match(name, match, numbered) &&
                               lowerCase(name).find(lowerCase(part)) != std::string::npos) {
            fs::path& file = files[std::stoi(match[1])];
            file = std::max(file, fs::absolute(entry.path()));
        }
    }
    return files;
}

FieldFiles findImages(const VendorFolder& run, const std::string& kind, ImportSummary& summary) {
    if (FieldFiles beside = filesOfFields(run.path(), run.writtenPrefix() + kind);
        !beside.empty()) {
        return beside;
    }
    auto folders = foldersNamed(run.path(), kind);
    // AtoMx exports flatFiles/SLIDE beside DecodedFiles/SLIDE.
    if (const fs::path slide = fs::canonical(run.path());
        folders.empty() && slide.parent_path().filename() == "flatFiles") {
        folders = foldersNamed(
            slide.parent_path().parent_path() / "DecodedFiles" / slide.filename(), kind);
    }
    if (folders.size() == 1 && !run.isAmongOthers()) {
        return filesOfFields(folders.front(), "");
    }
    if (!folders.empty()) {
        summary.notices.push_back(
            std::format("The images in {} could be another run's, and are not "
                        "shown. Give each run a folder with its own images.",
                        kind));
    }
    return {};
}

/// Leaves out the files that are broken or unlike the first, and returns what the rest are like.
ImageInfo keepAlike(FieldFiles& files, ImportSummary& summary, const Job& job) {
    std::optional<ImageInfo> first;
    std::string problem;
    const std::size_t dropped = std::erase_if(files, [&](const auto& entry) {
        job.throwIfCancelled();
        try {
            const ImageFile image(entry.second);
            if (!image.info().isLike(first.value_or(image.info()))) {
                throw InputError(entry.second, "",
                                 "is not of the size and kind of the other fields' images.");
            }
            first = image.info();
            return false;
        } catch (const InputError& failure) {
            problem = failure.what();
            return true;
        }
    });
    if (dropped > 0) {
        summary.notices.push_back(
            std::format("Not shown: {}. {}", counted(dropped, "field image"), problem));
    }
    return first.value_or(ImageInfo());
}

/// Adds the brightness under each point, for each way of mirroring the image: 1 for left to right,
/// and 2 for top to bottom.
void addBrightness(const fs::path& file, const Box& box, const std::vector<Point>& points,
                   std::array<double, 4>& sums, const Job& job) {
    ImageFile image(file);
    const std::vector<ImageLevel>& levels = image.info().levels;
    const std::size_t level = std::max<std::ptrdiff_t>(
        0, std::ranges::count_if(levels, [](auto size) { return size.width >= 256; }) - 1);
    const Pixels pixels =
        image.read(level, levels[level].whole(), std::max(1, levels[level].width / 256), job);
    const auto pixelAt = [](double share, bool mirror, int count) {
        return static_cast<int>(std::clamp((mirror ? 1 - share : share) * count, 0.0, count - 1.0));
    };
    for (const Point point : points) {
        const Point offset = point - box.low;
        for (int way = 0; way < 4; ++way) {
            for (int channel = 0; channel < pixels.channels; ++channel) {
                sums[way] +=
                    pixels.at(pixelAt(offset.x / box.size().x, way % 2 == 1, pixels.width),
                              pixelAt(offset.y / box.size().y, way >= 2, pixels.height), channel);
            }
        }
    }
}

/// The instrument's global Y runs up its images. Another way is taken only if it puts the cells of
/// a few fields on clearly brighter pixels.
Affine orientationOf(const FieldFiles& files, const ImageLevel& size, const CosmxFields& fields,
                     const CosmxFields::Layout& layout, const Job& job) {
    std::array<double, 4> sums{};
    std::size_t points = 0;
    for (auto file = files.begin(); file != files.end() && points < 600; ++file) {
        const std::vector<Point>& own = fields.fields.at(file->first).global;
        try {
            if (!own.empty()) {
                addBrightness(file->second, layout.boxes.at(file->first), own, sums, job);
                points += own.size();
            }
        } catch (const InputError&) {
            break; // Showing the image reports the damage
        }
    }
    const std::ptrdiff_t usual = layout.isTurned ? 1 : 2;
    const auto brightest = std::ranges::max_element(sums) - sums.begin();
    const auto way = points >= 10 && sums[brightest] > 1.5 * sums[usual] ? brightest : usual;
    return mirrored(size, way % 2 == 1, way >= 2);
}

/// Returns whether the stated positions of the fields are one field height off.
bool addMosaic(Dataset& dataset, const std::string& name, FieldFiles files,
               const CosmxFields& fields, const Job& job) {
    const ImageInfo info = keepAlike(files, dataset.summary, job);
    if (files.empty()) {
        return false;
    }
    const ImageLevel& size = info.levels.front();
    const CosmxFields::Layout layout = fields.layOut(Point(size.width, size.height));
    if (const std::size_t unplaced = std::erase_if(
            files, [&](const auto& entry) { return !layout.boxes.contains(entry.first); });
        unplaced > 0) {
        dataset.summary.notices.push_back(
            std::format("Not shown: {} of {}, whose place neither the cells nor the "
                        "fov_positions_file give. The images must have their original size.",
                        counted(unplaced, "field image"), name));
    }
    const Affine orientation = orientationOf(files, size, fields, layout, job);
    for (const auto& [number, file] : files) {
        dataset.images.push_back(
            {.name = name,
             .file = file,
             .toTissue = orientation.then({.origin = layout.boxes.at(number).low})});
    }
    return layout.isShifted;
}

} // namespace

void addCosmxImages(Dataset& dataset, const VendorFolder& folder, double umPerPixel,
                    const Job& job) {
    std::map<std::string, FieldFiles> kinds;
    for (const char* kind : {"CellComposite", "Morphology2D"}) {
        if (FieldFiles files = findImages(folder, kind, dataset.summary); !files.empty()) {
            kinds[kind] = std::move(files);
        }
    }
    const fs::path points = folder.find({cosmx::cells, cosmx::outlines, cosmx::transcripts});
    if (kinds.empty() || points.empty()) {
        return;
    }
    CosmxFields fields;
    try {
        fields.readPoints(points, job);
        if (const auto file = vendor::source(dataset, folder, {cosmx::fields})) {
            fields.readStatedPositions(*file, umPerPixel, job);
        }
    } catch (const InputError& problem) {
        dataset.summary.notices.push_back(
            std::format("The images are placed without a table. {}", problem.what()));
    }
    job.report("Placing the images");
    bool isShifted = false;
    for (const auto& [kind, files] : kinds) {
        isShifted |= addMosaic(dataset, kind, files, fields, job);
    }
    if (isShifted) {
        dataset.summary.notices.emplace_back(
            "The stated positions of the fields lie one field "
            "height from their cells. The images follow the cells.");
    }
}

} // namespace juxta
