#include "core/images/jpeg2000.h"
#include "core/images/tiff_file.h"

#include <algorithm>
#include <list>

namespace juxta {
namespace {

/// A few screens, so that panning decodes only the tiles that come into view.
constexpr std::size_t mostCachedBytes = std::size_t{128} << 20;
constexpr std::size_t mostCachedBlocks = 1024;

class TiffDecoder : public ImageDecoder {
public:
    TiffDecoder(const std::filesystem::path& file, const std::string& stain) : tiff_(file, stain) {
        info = tiff_.info();
    }

    void decode(const RowRequest& request, const RunSink& sink, const Job& job) override {
        const TiffLayout& layout = tiff_.select(request.level);
        const PixelBox& area = request.area;
        const int planes = layout.separatePlanes ? layout.channels : 1;
        for (int top = area.y - area.y % layout.blockHeight; top < area.bottom();
             top += layout.blockHeight) {
            int last = std::min(top + layout.blockHeight, area.bottom()) - 1;
            last -= (last - area.y) % request.rowStep;
            for (int left = area.x - area.x % layout.blockWidth; last >= top && left < area.right();
                 left += layout.blockWidth) {
                for (int plane = 0; plane < planes; ++plane) {
                    const StoredRow first{.x = left,
                                          .y = top,
                                          .width = layout.blockWidth,
                                          .samplesPerPixel = layout.samplesPerPixel,
                                          .firstChannel = plane,
                                          .channels = layout.channels / planes};
                    emitBlock(layout, first, last, request, sink, job);
                }
            }
        }
    }

private:
    struct Block {
        std::uint64_t directory = 0;
        std::uint32_t index = 0;
        std::vector<unsigned char> samples;
    };

    /// Strips are read row by row, because one may hold the whole image.
    void emitBlock(const TiffLayout& layout, StoredRow row, int last, const RowRequest& request,
                   const RunSink& sink, const Job& job) {
        job.throwIfCancelled();
        const RowEmitter emit = layout.emitter();
        const bool whole = layout.tiled || layout.isJpeg2000();
        std::vector<unsigned char> scanline;
        if (whole) {
            row.bytes = blockAt(layout, row).samples.data();
        } else {
            scanline.resize(
                std::max<std::size_t>(layout.rowBytes(), TIFFScanlineSize64(tiff_.handle())));
            row.bytes = scanline.data();
        }
        for (; row.y <= last; ++row.y) {
            if (!whole) {
                job.throwIfCancelled();
                tiff_.require(
                    TIFFReadScanline(tiff_.handle(), scanline.data(), row.y, row.firstChannel) > 0);
            }
            if (request.wants(row.y)) {
                emit(row, request.area, sink);
            }
            row.bytes += whole ? layout.rowBytes() : 0;
        }
    }

    const Block& blockAt(const TiffLayout& layout, const StoredRow& row) {
        const std::uint32_t index =
            layout.tiled ? TIFFComputeTile(tiff_.handle(), row.x, row.y, 0, row.firstChannel)
                         : TIFFComputeStrip(tiff_.handle(), row.y, row.firstChannel);
        const auto known = std::ranges::find_if(cache_, [&](const Block& block) {
            return block.directory == layout.offset && block.index == index;
        });
        if (known != cache_.end()) {
            cache_.splice(cache_.begin(), cache_, known);
            return cache_.front();
        }
        cache_.push_front({.directory = layout.offset,
                           .index = index,
                           .samples = decodeBlock(layout, row, index)});
        cachedBytes_ += cache_.front().samples.size();
        while (cache_.size() > (cachedBytes_ > mostCachedBytes ? 1 : mostCachedBlocks)) {
            cachedBytes_ -= cache_.back().samples.size();
            cache_.pop_back();
        }
        return cache_.front();
    }

    std::vector<unsigned char> decodeBlock(const TiffLayout& layout, const StoredRow& first,
                                           std::uint32_t index) {
        TIFF* tiff = tiff_.handle();
        const std::uint64_t size = TIFFGetStrileByteCount(tiff, index);
        // Scanners leave out the tiles of empty glass, but libtiff also pads a list that is short.
        const bool omitted = size == 0 && TIFFGetStrileOffset(tiff, index) == 0;
        const std::uint64_t fileSize = TIFFGetSizeProc(tiff)(TIFFClientdata(tiff));
        tiff_.require(size <= fileSize && (!omitted || TIFFNumberOfTiles(tiff) <= fileSize / 4));
        std::vector<unsigned char> samples(layout.rowBytes() * layout.blockHeight);
        if (omitted) {
            return samples;
        }
        if (!layout.isJpeg2000()) {
            tiff_.require(TIFFReadEncodedTile(tiff, index, samples.data(), std::ssize(samples)) ==
                          std::ssize(samples));
            return samples;
        }
        std::vector<unsigned char> encoded(size);
        const auto readRaw = layout.tiled ? TIFFReadRawTile : TIFFReadRawStrip;
        tiff_.require(readRaw(tiff, index, encoded.data(), std::ssize(encoded)) ==
                      std::ssize(encoded));
        decodeJpeg2000(encoded,
                       {.width = layout.blockWidth,
                        .height = layout.blockHeight,
                        .usedWidth = std::min(layout.blockWidth, layout.width - first.x),
                        .usedHeight = std::min(layout.blockHeight, layout.height - first.y),
                        .samplesPerPixel = layout.samplesPerPixel,
                        .bytesPerSample = layout.bits / 8,
                        .isYCbCr = layout.isYCbCr()},
                       samples, tiff_.path());
        return samples;
    }

    TiffFile tiff_;
    std::list<Block> cache_; ///< The most recently used first
    std::size_t cachedBytes_ = 0;
};

} // namespace

std::unique_ptr<ImageDecoder> openTiff(const std::filesystem::path& file,
                                       const std::string& stain) {
    return std::make_unique<TiffDecoder>(file, stain);
}

} // namespace juxta
