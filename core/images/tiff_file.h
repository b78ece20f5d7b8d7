#pragma once

#include "core/images/image_decoder.h"

#include <tiffio.h>

namespace juxta {

/// How one directory of a TIFF stores its pixels. A block is a tile or a strip.
struct TiffLayout {
    std::uint64_t offset = 0;
    int width = 0;
    int height = 0;
    bool tiled = false;
    int blockWidth = 0;
    int blockHeight = 0;
    int samplesPerPixel = 1; ///< Within a block
    bool separatePlanes = false;
    int channels = 1;
    int bits = 8;
    int sampleFormat = SAMPLEFORMAT_UINT;
    int photometric = PHOTOMETRIC_MINISBLACK;
    int compression = COMPRESSION_NONE;

    [[nodiscard]] bool isJpeg2000() const;
    [[nodiscard]] bool isYCbCr() const;
    [[nodiscard]] std::size_t rowBytes() const {
        return static_cast<std::size_t>(blockWidth) * samplesPerPixel * (bits / 8);
    }
    /// Null for a kind of sample that is not read.
    [[nodiscard]] RowEmitter emitter() const;
};

/// An open TIFF, whose messages become exceptions, and the pyramid of the plane to show.
class TiffFile {
public:
    explicit TiffFile(std::filesystem::path file, const std::string& stain = {});
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile() = default;

    [[nodiscard]] TIFF* handle() const { return tiff_.get(); }
    [[nodiscard]] const std::filesystem::path& path() const { return file_; }
    [[nodiscard]] const ImageInfo& info() const { return info_; }
    /// Makes a level the one that libtiff reads from.
    const TiffLayout& select(std::size_t level);
    /// Throws libtiff's last message unless `succeeded`.
    void require(bool succeeded) const;

private:
    [[nodiscard]] TiffLayout currentLayout() const;
    void requireReadable(const TiffLayout& layout) const;
    void readPalette();
    void findLevels(bool onLaterPages);
    void addIfLevel();

    std::filesystem::path file_;
    std::string message_ = "its structure makes no sense";
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_;
    std::vector<TiffLayout> layouts_;
    ImageInfo info_;
};

} // namespace juxta
