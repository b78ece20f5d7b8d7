#pragma once

#include "core/images/image_file.h"

#include <cstdio>
#include <cstring>

namespace juxta {

/// What to decode: the rows of `area` that lie a multiple of `rowStep` below its top.
struct RowRequest {
    std::size_t level = 0;
    PixelBox area;
    int rowStep = 1;

    [[nodiscard]] bool wants(int y) const {
        return y >= area.y && y < area.bottom() && (y - area.y) % rowStep == 0;
    }
};

/// One per file format.
class ImageDecoder {
public:
    virtual ~ImageDecoder() = default;
    virtual void decode(const RowRequest& request, const RunSink& sink, const Job& job) = 0;

    ImageInfo info;
};

/// Any of the three, told by its content. `stain` is read if it is one of its other stains.
std::unique_ptr<ImageDecoder> openImage(const std::filesystem::path& file,
                                        const std::string& stain = {});
std::unique_ptr<ImageDecoder> openTiff(const std::filesystem::path& file, const std::string& stain);
std::unique_ptr<ImageDecoder> openPng(const std::filesystem::path& file);
std::unique_ptr<ImageDecoder> openJpeg(const std::filesystem::path& file);

/// Far above any slide scanner's, and low enough for a row to be cheap.
constexpr std::uint32_t longestImageSide = 2'000'000;
/// For an image whose encoding cannot be read row by row.
constexpr std::size_t mostBytesDecodedAtOnce = std::size_t{1} << 30;

InputError damagedImage(const std::filesystem::path& file, const std::string& detail);

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
OpenFile openImageBytes(const std::filesystem::path& file);

/// Decoded samples of a row or part of it, whose first pixel is at (x, y).
struct StoredRow {
    const unsigned char* bytes = nullptr;
    int x = 0;
    int y = 0;
    int width = 0;
    int samplesPerPixel = 1;
    int firstChannel = 0;
    int channels = 1; ///< Samples beyond these, such as opacity, are skipped
};

/// Hands the part of a row that lies in `area` to the sink.
using RowEmitter = void (*)(const StoredRow& row, const PixelBox& area, const RunSink& sink);

template <typename Sample>
void emitRow(const StoredRow& row, const PixelBox& area, const RunSink& sink) {
    const int left = std::max(row.x, area.x);
    std::vector<double> values(std::min(row.x + row.width, area.right()) - left);
    for (int channel = 0; channel < row.channels; ++channel) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            const std::size_t index = (left - row.x + i) * row.samplesPerPixel + channel;
            Sample sample;
            std::memcpy(&sample, row.bytes + index * sizeof(Sample), sizeof(Sample));
            values[i] = static_cast<double>(sample);
        }
        sink({.x = left, .y = row.y, .channel = row.firstChannel + channel, .values = values});
    }
}

} // namespace juxta
