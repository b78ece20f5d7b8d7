#include "core/images/image_decoder.h"

#include <jpeglib.h>
// Needs the header above.
#include <jerror.h>

namespace juxta {
namespace {

/// libjpeg's state for one pass through a file.
struct JpegReader {
    explicit JpegReader(std::filesystem::path path)
        : file(std::move(path)), bytes(openImageBytes(file)) {
        jpeg.err = jpeg_std_error(&errors);
        jpeg.client_data = &file;
        errors.error_exit = fail;
        errors.emit_message = warn;
        jpeg_create_decompress(&jpeg);
        jpeg.mem->max_memory_to_use = mostBytesDecodedAtOnce;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg); }

    /// libjpeg's own handler ends the program.
    static void fail(j_common_ptr state) {
        const auto& file = *static_cast<std::filesystem::path*>(state->client_data);
        if (state->err->msg_code == JERR_NO_BACKING_STORE) {
            throw InputError(file, "", "is too large for a progressive JPEG. Save it as a TIFF.");
        }
        std::array<char, JMSG_LENGTH_MAX> message{};
        state->err->format_message(state, message.data());
        throw damagedImage(file, message.data());
    }

    /// libjpeg only warns of lost data, and paints it grey.
    static void warn(j_common_ptr state, int level) {
        const int code = state->err->msg_code;
        if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR &&
            code != JWRN_ADOBE_XFORM && code != JWRN_NOT_SEQUENTIAL) {
            fail(state);
        }
    }

    void readHeader() {
        jpeg_stdio_src(&jpeg, bytes.get());
        jpeg_read_header(&jpeg, TRUE);
    }

    /// JPEG is decoded at a half, a quarter or an eighth for less work, like a pyramid.
    ImageLevel chooseLevel(std::size_t level) {
        jpeg.scale_num = 1;
        jpeg.scale_denom = 1U << level;
        jpeg_calc_output_dimensions(&jpeg);
        return {.width = static_cast<int>(jpeg.output_width),
                .height = static_cast<int>(jpeg.output_height),
                .shrink = static_cast<double>(jpeg.scale_denom)};
    }

    std::filesystem::path file;
    OpenFile bytes;
    jpeg_error_mgr errors{};
    jpeg_decompress_struct jpeg{};
};

class JpegDecoder : public ImageDecoder {
public:
    explicit JpegDecoder(const std::filesystem::path& file) : file_(file) {
        JpegReader reader(file);
        reader.readHeader();
        info.channels = reader.jpeg.num_components;
        if ((info.channels != 1 && info.channels != 3) || reader.jpeg.data_precision != 8) {
            throw InputError(file, "", "is not an 8-bit grey or RGB JPEG. Save it as one.");
        }
        info.levels = {reader.chooseLevel(0), reader.chooseLevel(1), reader.chooseLevel(2),
                       reader.chooseLevel(3)};
    }

    void decode(const RowRequest& request, const RunSink& sink, const Job& job) override {
        JpegReader reader(file_);
        reader.readHeader();
        const int width = reader.chooseLevel(request.level).width;
        if (width != info.levels[request.level].width ||
            reader.jpeg.output_components != info.channels) {
            throw damagedImage(file_, "it has changed since it was opened");
        }
        jpeg_start_decompress(&reader.jpeg);
        std::vector<unsigned char> samples(static_cast<std::size_t>(width) * info.channels);
        for (int y = 0; y < request.area.bottom(); ++y) {
            job.throwIfCancelled();
            unsigned char* row = samples.data();
            jpeg_read_scanlines(&reader.jpeg, &row, 1);
            if (request.wants(y)) {
                emitRow<std::uint8_t>({.bytes = row,
                                       .y = y,
                                       .width = width,
                                       .samplesPerPixel = info.channels,
                                       .channels = info.channels},
                                      request.area, sink);
            }
        }
    }

private:
    std::filesystem::path file_;
};

} // namespace

std::unique_ptr<ImageDecoder> openJpeg(const std::filesystem::path& file) {
    return std::make_unique<JpegDecoder>(file);
}

} // namespace juxta
