#pragma once

#include "core/base/job.h"

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace juxta {

struct PixelBox {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] int right() const { return x + width; }
    [[nodiscard]] int bottom() const { return y + height; }
    bool operator==(const PixelBox&) const = default;
};

struct ImageLevel {
    int width = 0;
    int height = 0;
    double shrink = 1; ///< Pixels of the full resolution along one pixel of this level

    [[nodiscard]] PixelBox whole() const { return {.width = width, .height = height}; }
    bool operator==(const ImageLevel&) const = default;
};

/// Of a file with several planes one is read: the middle of a z-stack, and DAPI or else the first
/// of several stains.
struct ImageInfo {
    std::vector<ImageLevel> levels; ///< The full resolution first
    int channels = 1;               ///< 1, or 3 for red, green and blue
    int bits = 8;
    int tileHeight = 1;
    std::vector<std::array<float, 3>> palette; ///< Where the one channel holds indices

    std::optional<double> micrometresPerPixel;
    std::vector<std::string> stains;      ///< All that the OME-XML lists
    std::string stain;                    ///< Of the plane that is read
    std::vector<std::string> otherStains; ///< That this file holds, beside its usual one

    [[nodiscard]] bool isLike(const ImageInfo& other) const {
        return levels == other.levels && channels == other.channels && bits == other.bits &&
               palette == other.palette;
    }
};

/// Neighbouring values of one channel, as the file has them. Doubles keep 32-bit labels exact.
struct PixelRun {
    int x = 0;
    int y = 0;
    int channel = 0;
    std::span<const double> values;
};
using RunSink = std::function<void(const PixelRun&)>;

/// Row by row, with the channels of a pixel together.
struct Pixels {
    int width = 0;
    int height = 0;
    int channels = 1;
    std::vector<float> values;

    [[nodiscard]] float at(int x, int y, int channel = 0) const {
        return values[(static_cast<std::size_t>(y) * width + x) * channels + channel];
    }
};

class ImageDecoder;

/// A TIFF, PNG or JPEG file, told by its content. Opening decodes no pixels. One thread at a time
/// may read.
class ImageFile {
public:
    explicit ImageFile(const std::filesystem::path& file);
    explicit ImageFile(std::unique_ptr<ImageDecoder> decoder);
    ~ImageFile();

    [[nodiscard]] const ImageInfo& info() const;

    /// A part of a level, with one pixel for each `step` by `step`. Memory follows the result, and
    /// rows that a large step leaves out are not decoded where the format allows.
    Pixels read(std::size_t level, const PixelBox& area, int step, const Job& job);

    /// Every value of the full resolution, tile after tile in reading order.
    void scan(const RunSink& sink, const Job& job);

private:
    std::unique_ptr<ImageDecoder> decoder_;
};

} // namespace juxta
