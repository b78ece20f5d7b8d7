#pragma once

#include <filesystem>
#include <span>

namespace juxta {

struct Jpeg2000Tile {
    int width = 0;
    int height = 0;
    int usedWidth = 0; ///< Less at the edge of the image, where the stream may leave out the rest
    int usedHeight = 0;
    int samplesPerPixel = 1;
    int bytesPerSample = 1;
    bool isYCbCr = false;
};

/// Decodes a bare codestream or a JP2 box into `samples`, laid out as an uncompressed TIFF tile.
void decodeJpeg2000(std::span<const unsigned char> encoded, const Jpeg2000Tile& tile,
                    std::span<unsigned char> samples, const std::filesystem::path& file);

} // namespace juxta
