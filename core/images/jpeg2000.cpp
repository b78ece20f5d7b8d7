#include "core/images/jpeg2000.h"

#include "core/base/parallel.h"
#include "core/images/image_decoder.h"

#include <algorithm>
#include <cmath>
#include <openjpeg.h>
#include <utility>

namespace juxta {
namespace {

struct Source {
    std::span<const unsigned char> bytes;
    std::size_t position = 0;

    static OPJ_SIZE_T read(void* target, OPJ_SIZE_T count, void* self) {
        auto& source = *static_cast<Source*>(self);
        count = std::min(count, source.bytes.size() - source.position);
        std::memcpy(target, source.bytes.data() + source.position, count);
        source.position += count;
        return count > 0 ? count : static_cast<OPJ_SIZE_T>(-1);
    }
    static OPJ_BOOL seek(OPJ_OFF_T position, void* self) {
        auto& source = *static_cast<Source*>(self);
        if (position < 0 || position > std::ssize(source.bytes)) {
            return OPJ_FALSE;
        }
        source.position = position;
        return OPJ_TRUE;
    }
    static OPJ_OFF_T skip(OPJ_OFF_T count, void* self) {
        const auto position = static_cast<OPJ_OFF_T>(static_cast<Source*>(self)->position);
        return seek(position + count, self) == OPJ_TRUE ? count : -1;
    }
};

/// Checked before decoding, since a damaged header could ask for any amount of memory.
bool fits(const opj_image_t& image, const Jpeg2000Tile& tile) {
    return image.x0 == 0 && image.y0 == 0 && std::cmp_less_equal(image.x1, tile.width) &&
           std::cmp_less_equal(image.y1, tile.height) &&
           std::cmp_greater_equal(image.x1, tile.usedWidth) &&
           std::cmp_greater_equal(image.y1, tile.usedHeight) &&
           std::cmp_equal(image.numcomps, tile.samplesPerPixel);
}

void convertToRgb(std::span<OPJ_INT32> pixel, int bits) {
    const double middle = std::ldexp(1, bits - 1);
    const double luma = pixel[0];
    const double blue = pixel[1] - middle;
    const double red = pixel[2] - middle;
    const std::array rgb = {luma + 1.402 * red, luma - 0.344136 * blue - 0.714136 * red,
                            luma + 1.772 * blue};
    std::ranges::transform(rgb, pixel.begin(), [&](double value) {
        return static_cast<OPJ_INT32>(std::lround(std::clamp(value, 0.0, 2 * middle - 1)));
    });
}

template <typename Sample>
void interleave(const opj_image_t& image, const Jpeg2000Tile& tile, unsigned char* samples) {
    const bool convert =
        image.numcomps >= 3 && (tile.isYCbCr || image.color_space == OPJ_CLRSPC_SYCC);
    std::vector<OPJ_INT32> pixel(tile.samplesPerPixel);
    for (std::size_t y = 0; y < image.y1; ++y) {
        unsigned char* target = samples + y * tile.width * pixel.size() * sizeof(Sample);
        for (std::uint32_t x = 0; x < image.x1; ++x) {
            for (std::size_t channel = 0; channel < pixel.size(); ++channel) {
                const opj_image_comp_t& plane = image.comps[channel];
                pixel[channel] = plane.data[y / plane.dy * plane.w + x / plane.dx];
            }
            if (convert) {
                convertToRgb(pixel, 8 * sizeof(Sample));
            }
            for (const OPJ_INT32 value : pixel) {
                const auto sample = static_cast<Sample>(value);
                std::memcpy(target, &sample, sizeof(Sample));
                target += sizeof(Sample);
            }
        }
    }
}

} // namespace

void decodeJpeg2000(std::span<const unsigned char> encoded, const Jpeg2000Tile& tile,
                    std::span<unsigned char> samples, const std::filesystem::path& file) {
    const bool bare = !encoded.empty() && encoded.front() == 0xff;
    const std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec(
        opj_create_decompress(bare ? OPJ_CODEC_J2K : OPJ_CODEC_JP2), opj_destroy_codec);
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    opj_setup_decoder(codec.get(), &parameters);
    opj_codec_set_threads(codec.get(), std::min(threadCount(), 8));

    Source source{.bytes = encoded};
    const std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> stream(
        opj_stream_default_create(OPJ_TRUE), opj_stream_destroy);
    opj_stream_set_user_data(stream.get(), &source, nullptr);
    opj_stream_set_user_data_length(stream.get(), encoded.size());
    opj_stream_set_read_function(stream.get(), Source::read);
    opj_stream_set_seek_function(stream.get(), Source::seek);
    opj_stream_set_skip_function(stream.get(), Source::skip);

    opj_image_t* header = nullptr;
    const bool begun = opj_read_header(stream.get(), codec.get(), &header) == OPJ_TRUE;
    const std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image(header,
                                                                           opj_image_destroy);
    if (!begun || !fits(*image, tile) ||
        opj_decode(codec.get(), stream.get(), image.get()) != OPJ_TRUE || !fits(*image, tile) ||
        std::ranges::any_of(std::span(image->comps, image->numcomps),
                            [](const opj_image_comp_t& plane) { return plane.data == nullptr; })) {
        throw damagedImage(file, "a JPEG 2000 tile cannot be decoded");
    }
    if (tile.bytesPerSample == 1) {
        interleave<std::uint8_t>(*image, tile, samples.data());
    } else if (tile.bytesPerSample == 2) {
        interleave<std::uint16_t>(*image, tile, samples.data());
    } else {
        interleave<std::uint32_t>(*image, tile, samples.data());
    }
}

} // namespace juxta
