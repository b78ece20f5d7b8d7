#include "core/images/image_file.h"

#include "core/base/memory.h"
#include "core/images/image_decoder.h"

namespace juxta {
namespace {

int roundedUpShare(int count, int step) {
    return (count + step - 1) / step;
}

} // namespace

std::unique_ptr<ImageDecoder> openImage(const std::filesystem::path& file,
                                        const std::string& stain) {
    std::string start(4, '\0');
    start.resize(std::fread(start.data(), 1, start.size(), openImageBytes(file).get()));
    if (start.starts_with("II") || start.starts_with("MM")) {
        return openTiff(file, stain);
    }
    if (start == "\x89PNG") {
        return openPng(file);
    }
    if (start.starts_with("\xff\xd8")) {
        return openJpeg(file);
    }
    throw InputError(file, "", "is not a TIFF, PNG or JPEG image. Save it as one of these.");
}

InputError damagedImage(const std::filesystem::path& file, const std::string& detail) {
    return {file, "", "is a damaged or incomplete image (" + detail + "). Copy it again."};
}

OpenFile openImageBytes(const std::filesystem::path& file) {
    std::error_code ignored;
    OpenFile bytes(std::filesystem::is_regular_file(file, ignored)
                       ? std::fopen(file.string().c_str(), "rb")
                       : nullptr,
                   [](std::FILE* open) { return std::fclose(open); });
    if (!bytes) {
        throw InputError(file, "", "cannot be opened. Check that it exists and may be read.");
    }
    return bytes;
}

ImageFile::ImageFile(const std::filesystem::path& file) : decoder_(openImage(file)) {}

ImageFile::ImageFile(std::unique_ptr<ImageDecoder> decoder) : decoder_(std::move(decoder)) {}

ImageFile::~ImageFile() = default;

const ImageInfo& ImageFile::info() const {
    return decoder_->info;
}

Pixels ImageFile::read(std::size_t level, const PixelBox& area, int step, const Job& job) {
    const ImageLevel& size = info().levels.at(level);
    if (step < 1 || area.x < 0 || area.y < 0 || area.width < 1 || area.height < 1 ||
        area.right() > size.width || area.bottom() > size.height) {
        throw std::out_of_range("The area is not inside the image");
    }
    const auto& palette = info().palette;
    Pixels pixels{.width = roundedUpShare(area.width, step),
                  .height = roundedUpShare(area.height, step),
                  .channels = palette.empty() ? info().channels : 3};
    const std::size_t count = static_cast<std::size_t>(pixels.width) * pixels.height;
    requireMemory(4.0 * count * (pixels.channels + 1), "This image", "Use a smaller one.");
    pixels.values.resize(count * pixels.channels);
    std::vector<float> weights(count);

    const auto add = [&](const PixelRun& run) {
        const std::size_t row = static_cast<std::size_t>((run.y - area.y) / step) * pixels.width;
        for (int i = 0; i < std::ssize(run.values); ++i) {
            const std::size_t pixel = row + (run.x + i - area.x) / step;
            const double value = run.values[i];
            weights[pixel] += run.channel == 0 ? 1 : 0;
            if (palette.empty()) {
                pixels.values[pixel * pixels.channels + run.channel] += static_cast<float>(value);
                continue;
            }
            for (std::size_t channel = 0; channel < 3; ++channel) {
                pixels.values[pixel * 3 + channel] +=
                    palette[static_cast<std::size_t>(value)][channel];
            }
        }
    };
    // Two rows of each step smooth the noise, and spare most of a mosaic of many gigabytes.
    decoder_->decode({.level = level, .area = area, .rowStep = step % 2 == 0 ? step / 2 : 1}, add,
                     job);
    for (std::size_t i = 0; i < pixels.values.size(); ++i) {
        pixels.values[i] /= weights[i / pixels.channels];
    }
    return pixels;
}

void ImageFile::scan(const RunSink& sink, const Job& job) {
    decoder_->decode({.area = info().levels.front().whole()}, sink, job);
}

} // namespace juxta
