#include "core/images/image_decoder.h"

#include <bit>
#include <png.h>

namespace juxta {
namespace {

/// libpng's state for one pass through a file.
struct PngReader {
    explicit PngReader(std::filesystem::path path)
        : file(std::move(path)), bytes(openImageBytes(file)),
          png(png_create_read_struct(PNG_LIBPNG_VER_STRING, &file, fail,
                                     [](png_structp, png_const_charp) {})),
          header(png_create_info_struct(png)) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png, &header, nullptr); }

    /// An exception leaves libpng as its own longjmp would, and runs our destructors too.
    static void fail(png_structp png, png_const_charp message) {
        throw damagedImage(*static_cast<std::filesystem::path*>(png_get_error_ptr(png)), message);
    }

    /// Asks for grey or RGB in whole bytes, and returns the number of interlaced passes.
    [[nodiscard]] int start() const {
        png_init_io(png, bytes.get());
        png_read_info(png, header);
        png_set_expand(png);
        if ((png_get_color_type(png, header) & PNG_COLOR_MASK_COLOR) != 0) {
            const png_uint_16 full = png_get_bit_depth(png, header) == 16 ? 0xffff : 0xff;
            const png_color_16 white{.red = full, .green = full, .blue = full};
            png_set_background(png, &white, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
        } else {
            png_set_strip_alpha(png);
        }
        if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(png);
        }
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, header);
        return passes;
    }

    std::filesystem::path file;
    OpenFile bytes;
    png_structp png;
    png_infop header;
};

class PngDecoder : public ImageDecoder {
public:
    explicit PngDecoder(const std::filesystem::path& file) : file_(file) {
        const PngReader reader(file);
        const int passes = reader.start();
        const ImageLevel size{
            .width = static_cast<int>(png_get_image_width(reader.png, reader.header)),
            .height = static_cast<int>(png_get_image_height(reader.png, reader.header))};
        info = {.levels = {size},
                .channels = png_get_channels(reader.png, reader.header),
                .bits = png_get_bit_depth(reader.png, reader.header)};
        rowBytes_ = png_get_rowbytes(reader.png, reader.header);
        if (passes > 1 && rowBytes_ * size.height > mostBytesDecodedAtOnce) {
            throw InputError(file, "", "is too large for an interlaced PNG. Save it as a TIFF.");
        }
    }

    void decode(const RowRequest& request, const RunSink& sink, const Job& job) override {
        const PngReader reader(file_);
        const int passes = reader.start();
        if (png_get_rowbytes(reader.png, reader.header) != rowBytes_) {
            throw damagedImage(file_, "it has changed since it was opened");
        }
        const ImageLevel& size = info.levels.front();
        const RowEmitter emit = info.bits == 16 ? emitRow<std::uint16_t> : emitRow<std::uint8_t>;
        const std::size_t rowsKept = passes > 1 ? size.height : 1;
        std::vector<unsigned char> rows(rowsKept * rowBytes_);
        for (int pass = 1; pass <= passes; ++pass) {
            for (int y = 0; y < (pass < passes ? size.height : request.area.bottom()); ++y) {
                job.throwIfCancelled();
                unsigned char* row = &rows[y % rowsKept * rowBytes_];
                png_read_row(reader.png, row, nullptr);
                if (pass == passes && request.wants(y)) {
                    emit({.bytes = row,
                          .y = y,
                          .width = size.width,
                          .samplesPerPixel = info.channels,
                          .channels = info.channels},
                         request.area, sink);
                }
            }
        }
    }

private:
    std::filesystem::path file_;
    std::size_t rowBytes_ = 0;
};

} // namespace

std::unique_ptr<ImageDecoder> openPng(const std::filesystem::path& file) {
    return std::make_unique<PngDecoder>(file);
}

} // namespace juxta
