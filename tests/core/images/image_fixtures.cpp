#include "tests/core/images/image_fixtures.h"

#include "tests/support/suite.h"

#include <cstring>
#include <jpeglib.h>
#include <openjpeg.h>
#include <png.h>

namespace juxta::test {
namespace {

using Bytes = std::vector<unsigned char>;

struct Block {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    int firstChannel = 0;
    int channels = 1;
    int directory = 0;
};

Bytes samplesOf(const ImageRecipe& recipe, const Block& block) {
    Bytes bytes;
    for (int i = 0; i < block.width * block.height * block.channels; ++i) {
        const int pixel = i / block.channels;
        const double value =
            recipe.pattern(block.x + pixel % block.width, block.y + pixel / block.width,
                           block.firstChannel + i % block.channels, block.directory);
        const std::int64_t word = recipe.sampleFormat == SAMPLEFORMAT_IEEEFP
                                      ? std::bit_cast<std::int32_t>(static_cast<float>(value))
                                      : static_cast<std::int64_t>(value);
        bytes.resize(bytes.size() + recipe.bits / 8);
        std::memcpy(&bytes[bytes.size() - recipe.bits / 8], &word, recipe.bits / 8);
    }
    return bytes;
}

std::string jpeg2000Of(const ImageRecipe& recipe, const Block& block) {
    const auto width = static_cast<OPJ_UINT32>(block.width);
    const auto height = static_cast<OPJ_UINT32>(block.height);
    std::vector planes(block.channels,
                       opj_image_cmptparm_t{.dx = 1,
                                            .dy = 1,
                                            .w = width,
                                            .h = height,
                                            .prec = static_cast<OPJ_UINT32>(recipe.bits)});
    opj_image_t* image = opj_image_create(block.channels, planes.data(),
                                          block.channels == 1 ? OPJ_CLRSPC_GRAY : OPJ_CLRSPC_SRGB);
    image->x1 = width;
    image->y1 = height;
    for (int channel = 0; channel < block.channels; ++channel) {
        for (int i = 0; i < block.width * block.height; ++i) {
            image->comps[channel].data[i] = static_cast<OPJ_INT32>(recipe.pattern(
                block.x + i % block.width, block.y + i / block.width, channel, block.directory));
        }
    }
    opj_cparameters_t parameters;
    opj_set_default_encoder_parameters(&parameters);
    parameters.numresolution = 2;
    const Scratch scratch;
    opj_codec_t* codec = opj_create_compress(recipe.jp2Box ? OPJ_CODEC_JP2 : OPJ_CODEC_J2K);
    opj_stream_t* stream =
        opj_stream_create_default_file_stream((scratch / "tile").c_str(), OPJ_FALSE);
    opj_setup_encoder(codec, &parameters, image);
    opj_start_compress(codec, image, stream);
    opj_encode(codec, stream);
    opj_end_compress(codec, stream);
    opj_stream_destroy(stream);
    opj_destroy_codec(codec);
    opj_image_destroy(image);
    return readFile(scratch / "tile");
}

void writeBlocks(TIFF* tiff, const ImageRecipe& recipe, int width, int height, int directory) {
    const int planes = recipe.separatePlanes ? recipe.channels : 1;
    const bool tiled = recipe.tile > 0;
    Block block{.width = tiled ? recipe.tile : width,
                .channels = recipe.channels / planes,
                .directory = directory};
    std::uint32_t index = 0;
    for (; block.firstChannel < planes; ++block.firstChannel) {
        for (block.y = 0; block.y < height; block.y += block.height) {
            block.height = tiled ? recipe.tile : std::min(recipe.rowsPerStrip, height - block.y);
            for (block.x = 0; block.x < width; block.x += block.width, ++index) {
                if (TIFFIsCODECConfigured(recipe.compression) == 0) {
                    std::string encoded = jpeg2000Of(recipe, block);
                    TIFFWriteRawTile(tiff, index, encoded.data(), std::ssize(encoded));
                } else {
                    Bytes bytes = samplesOf(recipe, block);
                    const auto write = tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
                    write(tiff, index, bytes.data(), std::ssize(bytes));
                }
            }
        }
    }
}

void describeColours(TIFF* tiff, const ImageRecipe& recipe) {
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 recipe.channels >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    if (recipe.compression == COMPRESSION_JPEG) {
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_YCBCR);
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        TIFFSetField(tiff, TIFFTAG_JPEGQUALITY, 100);
    }
    if (recipe.palette) {
        std::array<std::array<std::uint16_t, 256>, 3> map{};
        for (int i = 0; i < 256; ++i) {
            map[0][i] = 257 * i;
            map[1][i] = 257 * (255 - i);
            map[2][i] = 257 * 7;
        }
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
        TIFFSetField(tiff, TIFFTAG_COLORMAP, map[0].data(), map[1].data(), map[2].data());
    }
}

} // namespace

double speckle(int x, int y, int channel, int directory) {
    return (x * 7 + y * 31 + channel * 83 + directory * 17) % 251;
}

std::filesystem::path writeTiff(const std::filesystem::path& file, const ImageRecipe& recipe) {
    std::filesystem::create_directories(file.parent_path());
    TIFF* tiff = TIFFOpen(file.c_str(), recipe.mode.c_str());
    for (int directory = 0; directory < recipe.pages * (recipe.reducedLevels + 1); ++directory) {
        const int level = directory % (recipe.reducedLevels + 1);
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, recipe.width >> level);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, recipe.height >> level);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, recipe.bits);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, recipe.sampleFormat);
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, recipe.channels);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                     recipe.separatePlanes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, recipe.compression);
        describeColours(tiff, recipe);
        if (recipe.tile > 0) {
            TIFFSetField(tiff, TIFFTAG_TILEWIDTH, recipe.tile);
            TIFFSetField(tiff, TIFFTAG_TILELENGTH, recipe.tile);
        } else {
            TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, recipe.rowsPerStrip);
        }
        if (directory == 0 && !recipe.description.empty()) {
            TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, recipe.description.c_str());
        }
        if (level == 0 && recipe.reducedLevels > 0 && !recipe.levelsAsPages) {
            std::vector<std::uint64_t> offsets(recipe.reducedLevels);
            TIFFSetField(tiff, TIFFTAG_SUBIFD, recipe.reducedLevels, offsets.data());
        }
        writeBlocks(tiff, recipe, recipe.width >> level, recipe.height >> level, directory);
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return file;
}

std::filesystem::path writePng(const std::filesystem::path& file, const ImageRecipe& recipe,
                               bool interlaced) {
    constexpr std::array kinds = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                  PNG_COLOR_TYPE_RGBA};
    std::FILE* out = std::fopen(file.c_str(), "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop header = png_create_info_struct(png);
    png_init_io(png, out);
    png_set_IHDR(png, header, recipe.width, recipe.height, recipe.bits, kinds[recipe.channels - 1],
                 interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    png_write_info(png, header);
    png_set_swap(png);
    for (int row = 0, passes = png_set_interlace_handling(png); row < passes * recipe.height;
         ++row) {
        const Block block{.y = row % recipe.height,
                          .width = recipe.width,
                          .height = 1,
                          .channels = recipe.channels};
        png_write_row(png, samplesOf(recipe, block).data());
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &header);
    std::fclose(out);
    return file;
}

std::filesystem::path writeJpeg(const std::filesystem::path& file, const ImageRecipe& recipe) {
    std::FILE* out = std::fopen(file.c_str(), "wb");
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, out);
    jpeg.image_width = recipe.width;
    jpeg.image_height = recipe.height;
    jpeg.input_components = recipe.channels;
    jpeg.in_color_space = recipe.channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < recipe.height; ++y) {
        Bytes bytes = samplesOf(
            recipe, {.y = y, .width = recipe.width, .height = 1, .channels = recipe.channels});
        unsigned char* row = bytes.data();
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::fclose(out);
    return file;
}

std::string omeXml(const std::string& pixelsAttributes, const std::string& content) {
    return "<OME UUID='this'><Image><Pixels " + pixelsAttributes + ">" + content +
           "</Pixels></Image></OME>";
}

} // namespace juxta::test
