#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <tiffio.h>

namespace juxta::test {

/// The value of a channel of a pixel. Pages and levels follow each other in `directory`.
using Pattern = std::function<double(int x, int y, int channel, int directory)>;

/// Differs between neighbours, channels and directories, and stays below 251.
double speckle(int x, int y, int channel, int directory);

struct ImageRecipe {
    int width = 50;
    int height = 37;
    int channels = 1;
    int bits = 8;
    Pattern pattern = speckle;

    int sampleFormat = SAMPLEFORMAT_UINT;
    int compression = COMPRESSION_NONE;
    int tile = 0; ///< 0 for strips
    int rowsPerStrip = 5;
    bool separatePlanes = false;
    bool palette = false; ///< Index i is red i, green 255 - i and blue 7
    bool jp2Box = false;
    int pages = 1;
    int reducedLevels = 0; ///< As SubIFDs, or as further pages
    bool levelsAsPages = false;
    std::string mode = "w"; ///< With 8 for BigTIFF, and b for big-endian
    std::string description;
};

std::filesystem::path writeTiff(const std::filesystem::path& file, const ImageRecipe& recipe = {});
std::filesystem::path writePng(const std::filesystem::path& file, const ImageRecipe& recipe = {},
                               bool interlaced = false);
std::filesystem::path writeJpeg(const std::filesystem::path& file, const ImageRecipe& recipe = {});

std::string omeXml(const std::string& pixelsAttributes, const std::string& content);

} // namespace juxta::test
