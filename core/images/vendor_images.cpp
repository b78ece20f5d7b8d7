#include "core/images/vendor_images.h"

#include "core/base/text.h"
#include "core/images/image_file.h"
#include "core/images/ome_xml.h"

#include <fstream>
#include <map>
#include <nlohmann/json.hpp>
#include <regex>

namespace juxta {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// Those whose name is `prefix` and then matches, in order. macOS leaves hidden `._` twins on other
/// disks.
std::vector<fs::path> filesIn(const fs::path& folder, const std::string& prefix,
                              const std::string& pattern) {
    const std::regex wanted(pattern, std::regex::icase);
    std::vector<fs::path> files;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with('.') && name.starts_with(prefix) &&
            std::regex_match(name.substr(prefix.size()), wanted)) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

/// Empty where there is no such file.
std::string startOf(const fs::path& file) {
    std::string text(1 << 20, '\0');
    std::error_code ignored;
    std::ifstream stream(fs::is_regular_file(file, ignored) ? file : fs::path(), std::ios::binary);
    text.resize(stream.read(text.data(), std::ssize(text)).gcount());
    return text;
}

Json jsonIn(const fs::path& file) {
    return Json::parse(startOf(file), nullptr, false);
}

std::optional<double> positiveIn(const Json& object, const std::string& key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_number() && found->get<double>() > 0
               ? std::optional(found->get<double>())
               : std::nullopt;
}

/// Three rows of three numbers without a header.
Affine matrixIn(const fs::path& file) {
    const std::string text = startOf(file).substr(0, 1000);
    const std::regex number(R"([-+.\d][-+.\deE]*)");
    std::vector<double> m;
    std::transform(std::sregex_iterator(text.begin(), text.end(), number), std::sregex_iterator(),
                   std::back_inserter(m),
                   [](const std::smatch& match) { return parseNumber(match.str()).value_or(NAN); });
    if (m.size() != 9 || !(std::abs(m[6]) + std::abs(m[7]) + std::abs(m[8] - 1) < 1e-6)) {
        throw InputError(file, "", "is not a 3 x 3 affine matrix. Export it again.");
    }
    return {.xAxis = {m[0], m[3]}, .yAxis = {m[1], m[4]}, .origin = {m[2], m[5]}};
}

std::string bareName(const fs::path& file) {
    return std::regex_replace(file.stem().string(), std::regex(R"(\.ome$)", std::regex::icase), "");
}

/// Gathers the images that can be placed, and notices of the others.
class Finds {
public:
    explicit Finds(ImportSummary& summary) : summary_(&summary) {}

    /// An empty name stands for the stain. `place` may throw InputError.
    void add(const fs::path& file, std::string name,
             const std::function<Affine(const ImageInfo&)>& place) {
        tried_ = true;
        try {
            const ImageFile image(file);
            const Affine toTissue = place(image.info());
            if (!std::isnormal(cross(toTissue.xAxis, toTissue.yAxis)) ||
                !std::isfinite(toTissue.origin.x + toTissue.origin.y)) {
                throw InputError(file, "", "has a transform that flattens it. Export that again.");
            }
            name = name.empty() ? image.info().stain : name;
            if (name.empty()) {
                name = bareName(file);
            } else if (std::ranges::count(images_, name, &TissueImage::name) > 0) {
                name += " (" + bareName(file) + ")";
            }
            images_.push_back({.name = name, .file = fs::absolute(file), .toTissue = toTissue});
        } catch (const InputError& problem) {
            summary_->notices.push_back(std::string("An image is not shown. ") + problem.what());
        }
    }

    [[nodiscard]] bool empty() const { return images_.empty(); }

    std::vector<TissueImage> finish() {
        if (!tried_) {
            summary_->notices.emplace_back("The folder has no tissue image.");
        }
        std::ranges::stable_partition(images_,
                                      [](const TissueImage& image) { return isDapi(image.name); });
        return std::move(images_);
    }

private:
    ImportSummary* summary_;
    std::vector<TissueImage> images_;
    bool tried_ = false;
};

fs::path alignmentOf(const fs::path& image) {
    const std::string name = bareName(image);
    const std::string aligned = std::regex_replace(name, std::regex("_unaligned"), "");
    for (const std::string& start : {name, name + "_image", aligned}) {
        std::error_code ignored;
        if (fs::path file = image.parent_path() / (start + "alignment.csv");
            fs::exists(file, ignored)) {
            return file;
        }
    }
    throw InputError(image, "",
                     "has no alignment. Put " + aligned +
                         "alignment.csv, from Xenium Explorer, beside it.");
}

Affine merscopeToTissue(const fs::path& file, const std::string& prefix, const ImageLevel& size) {
    const fs::path images = file.parent_path();
    const Json manifest = jsonIn(images / (prefix + "manifest.json"));
    for (const fs::path& folder : {images, images.parent_path()}) {
        const auto found = filesIn(folder, prefix, R"(micron_to_mosaic_pixel_transform\.csv)");
        if (!found.empty()) {
            // Mosaics are so large that they are often passed on at a smaller size.
            const double width = positiveIn(manifest, "mosaic_width_pixels").value_or(size.width);
            return Affine::scaling(width / size.width).then(matrixIn(found.front()).inverse());
        }
    }
    const auto box = manifest.find("bbox_microns");
    if (box == manifest.end() || !box->is_array() || box->size() != 4 ||
        !std::ranges::all_of(*box, &Json::is_number)) {
        throw InputError(file, "",
                         "cannot be placed. Put micron_to_mosaic_pixel_transform.csv beside it.");
    }
    const auto edges = box->get<std::array<double, 4>>();
    return {.xAxis = {(edges[2] - edges[0]) / size.width, 0},
            .yAxis = {0, (edges[3] - edges[1]) / size.height},
            .origin = {edges[0], edges[1]}};
}

} // namespace

std::vector<TissueImage> xeniumImages(const fs::path& folder, ImportSummary& summary,
                                      const std::string& prefix) {
    const auto stated = positiveIn(jsonIn(folder / (prefix + "experiment.xenium")), "pixel_size");
    std::optional<double> morphologyPixel = stated;
    const auto scaling = [](const fs::path& file, std::optional<double> size) {
        if (!size) {
            throw InputError(file, "", "has no pixel size. Put experiment.xenium in the folder.");
        }
        return Affine::scaling(*size);
    };
    Finds finds(summary);
    const auto addMorphology = [&](const fs::path& within, const char* pattern) {
        for (const fs::path& file : filesIn(within, prefix, pattern)) {
            finds.add(file, "", [&](const ImageInfo& info) {
                const auto size = stated ? stated : info.micrometresPerPixel;
                morphologyPixel = morphologyPixel ? morphologyPixel : size;
                return scaling(file, size);
            });
        }
    };
    // The files tell the layout, since the version in the manifest may be anything.
    addMorphology(folder / "morphology_focus", R"(.*\.tiff?)");
    addMorphology(folder, R"(morphology_(focus|mip).*\.tiff?)");
    if (finds.empty()) {
        addMorphology(folder, R"(morphology(\.ome)?\.tiff?)");
    }
    for (const auto& [name, pattern] :
         {std::pair("H&E", R"((.*[-_])?he(_unaligned)?_image(\.ome)?\.tiff?)"),
          std::pair("IF", R"((.*[-_])?if(_unaligned)?_image(\.ome)?\.tiff?)")}) {
        for (const fs::path& file : filesIn(folder, prefix, pattern)) {
            finds.add(file, name, [&](const ImageInfo&) {
                return matrixIn(alignmentOf(file)).then(scaling(file, morphologyPixel));
            });
        }
    }
    return finds.finish();
}

std::vector<TissueImage> merscopeImages(const fs::path& folder, ImportSummary& summary,
                                        const std::string& prefix) {
    constexpr const char* pattern = R"(mosaic_(.+)_z(\d{1,4})(\.ome)?\.tiff?)";
    const std::regex parts(pattern, std::regex::icase);
    std::map<std::string, std::map<int, fs::path>> planesOfStain;
    for (const fs::path& within : {folder, folder / "images"}) {
        for (const fs::path& file : filesIn(within, prefix, pattern)) {
            const std::string name = file.filename().string().substr(prefix.size());
            std::smatch match;
            std::regex_match(name, match, parts);
            planesOfStain[match[1]][std::stoi(match[2])] = file;
        }
    }
    Finds finds(summary);
    for (const auto& [stain, planes] : planesOfStain) {
        const fs::path& file = std::next(planes.begin(), std::ssize(planes) / 2)->second;
        finds.add(file, stain, [&](const ImageInfo& info) {
            return merscopeToTissue(file, prefix, info.levels.front());
        });
    }
    return finds.finish();
}

std::vector<TissueImage> visiumImages(const fs::path& spatialFolder, double lengthPerPixel,
                                      ImportSummary& summary, const std::string& prefix,
                                      const fs::path& factorsFolder) {
    const std::string factors = prefix + "scalefactors_json.json";
    const Json scales = jsonIn((factorsFolder.empty() ? spatialFolder : factorsFolder) / factors);
    Finds finds(summary);
    for (const std::string kind : {"tissue_hires", "tissue_lowres"}) {
        for (const fs::path& file :
             filesIn(spatialFolder, prefix, kind + R"(_image\.(png|jpe?g|tiff?))")) {
            finds.add(file, "Tissue", [&](const ImageInfo&) {
                const auto factor = positiveIn(scales, kind + "_scalef");
                if (!factor) {
                    throw InputError(file, "", "has no scale. Put " + factors + " beside it.");
                }
                return Affine::scaling(lengthPerPixel / *factor);
            });
        }
        if (!finds.empty()) {
            break;
        }
    }
    return finds.finish();
}

std::optional<TissueImage> imageAtOrigin(const fs::path& file, double micrometresPerPixel) {
    const ImageFile image(file);
    const auto size = micrometresPerPixel > 0 ? std::optional(micrometresPerPixel)
                                              : image.info().micrometresPerPixel;
    if (!size) {
        return std::nullopt;
    }
    return TissueImage{
        .name = bareName(file), .file = fs::absolute(file), .toTissue = Affine::scaling(*size)};
}

} // namespace juxta
