#include "core/images/tiff_file.h"

#include "core/base/text.h"
#include "core/images/ome_xml.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

namespace juxta {
namespace {

constexpr int aperioYCbCr = 33003;
constexpr int aperioRgb = 33005;
constexpr int bioFormatsLossy = 33004;
constexpr std::size_t mostBytesInABlock = std::size_t{256} << 20;
constexpr std::size_t mostDirectoriesSearched = 256;

int keepMessage(TIFF* /*tiff*/, void* target, const char* /*module*/, const char* format,
                va_list arguments) {
    if (target != nullptr) {
        std::array<char, 200> text{};
        std::vsnprintf(text.data(), text.size(), format, arguments);
        *static_cast<std::string*>(target) = text.data();
    }
    return 1;
}

TIFF* openQuietly(const std::filesystem::path& file, std::string& message) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepMessage, &message);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepMessage, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 2 * mostBytesDecodedAtOnce);
    // Not mapped, or a network drive that goes away would end the program.
    return TIFFOpenExt(file.string().c_str(), "rm", options.get());
}

template <typename Value>
Value fieldOf(TIFF* tiff, std::uint32_t tag, Value absent) {
    TIFFGetField(tiff, tag, &absent);
    return absent;
}

/// A level drops or pads the pixels that a whole factor leaves over.
double shrinkOf(int full, int reduced) {
    const double ratio = static_cast<double>(full) / reduced;
    const double power = std::exp2(std::round(std::log2(ratio)));
    return std::abs(full / power - reduced) < 1 ? power : ratio;
}

/// CosMx keeps a page for each light, and shows nuclei under ultraviolet.
std::optional<OmeDescription> readCosmxDescription(const char* text) {
    const auto description = nlohmann::json::parse(text, nullptr, false);
    const auto order = description.find("ChannelOrder");
    const std::string letters =
        order != description.end() && order->is_string() ? order->get<std::string>() : "";
    if (letters.find('U') >= mostDirectoriesSearched) {
        return std::nullopt;
    }
    OmeDescription found{.page = static_cast<int>(letters.find('U'))};
    for (std::size_t page = 0;
         page < std::min<std::size_t>(letters.size(), mostDirectoriesSearched); ++page) {
        if (letters[page] != 'U') {
            found.otherPages.try_emplace("Channel " + letters.substr(page, 1), page);
        }
    }
    return found;
}

} // namespace

bool TiffLayout::isJpeg2000() const {
    return compression == COMPRESSION_JP2000 || compression == aperioYCbCr ||
           compression == aperioRgb || compression == bioFormatsLossy;
}

bool TiffLayout::isYCbCr() const {
    return photometric == PHOTOMETRIC_YCBCR;
}

RowEmitter TiffLayout::emitter() const {
    static const std::map<std::pair<int, int>, RowEmitter> emitters = {
        {{SAMPLEFORMAT_UINT, 8}, emitRow<std::uint8_t>},
        {{SAMPLEFORMAT_UINT, 16}, emitRow<std::uint16_t>},
        {{SAMPLEFORMAT_UINT, 32}, emitRow<std::uint32_t>},
        {{SAMPLEFORMAT_UINT, 64}, emitRow<std::uint64_t>},
        {{SAMPLEFORMAT_INT, 8}, emitRow<std::int8_t>},
        {{SAMPLEFORMAT_INT, 16}, emitRow<std::int16_t>},
        {{SAMPLEFORMAT_INT, 32}, emitRow<std::int32_t>},
        {{SAMPLEFORMAT_INT, 64}, emitRow<std::int64_t>},
        {{SAMPLEFORMAT_IEEEFP, 32}, emitRow<float>},
        {{SAMPLEFORMAT_IEEEFP, 64}, emitRow<double>}};
    const auto found = emitters.find({sampleFormat, bits});
    return found == emitters.end() ? nullptr : found->second;
}

TiffFile::TiffFile(std::filesystem::path file, const std::string& stain)
    : file_(std::move(file)), tiff_(openQuietly(file_, message_), TIFFClose) {
    require(tiff_ != nullptr);
    const char* description = fieldOf(handle(), TIFFTAG_IMAGEDESCRIPTION, "");
    auto ome = readOmeXml(description, file_.filename());
    ome = ome ? ome : readCosmxDescription(description);
    if (ome) {
        info_ = {.micrometresPerPixel = ome->micrometresPerPixel,
                 .stains = ome->stains,
                 .stain = ome->stain};
        if (const auto wanted = ome->otherPages.find(stain); wanted != ome->otherPages.end()) {
            ome->page = wanted->second;
            info_.stain = stain;
        }
        const std::int64_t pages = ome->otherPages.empty() ? 0 : TIFFNumberOfDirectories(handle());
        for (const auto& [name, page] : ome->otherPages) {
            if (page < pages) {
                info_.otherStains.push_back(name);
            }
        }
        // Tools that save one plane of a stack often keep the description of them all.
        if (ome->page > 0 && TIFFSetDirectory(handle(), ome->page) == 0) {
            require(TIFFSetDirectory(handle(), 0) != 0);
            info_.stain = ome->stains.size() == 1 ? ome->stain : "";
        }
    }
    const TiffLayout full = currentLayout();
    requireReadable(full);
    layouts_ = {full};
    info_.levels = {{.width = full.width, .height = full.height}};
    info_.channels = full.channels;
    info_.bits = full.bits;
    info_.tileHeight = full.tiled ? full.blockHeight : 1;
    readPalette();
    findLevels(!ome);
}

void TiffFile::require(bool succeeded) const {
    if (!succeeded) {
        throw damagedImage(file_, message_);
    }
}

const TiffLayout& TiffFile::select(std::size_t level) {
    const TiffLayout& layout = layouts_[level];
    // Also when it is current, since that resets a codec that an earlier read left half way.
    require(TIFFSetSubDirectory(handle(), layout.offset) != 0);
    if (layout.compression == COMPRESSION_JPEG && layout.isYCbCr()) {
        TIFFSetField(handle(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
    return layout;
}

TiffLayout TiffFile::currentLayout() const {
    const auto length = [&](std::uint32_t tag) {
        return static_cast<int>(
            std::min(fieldOf(handle(), tag, longestImageSide + 1), longestImageSide + 1));
    };
    const auto code = [&](std::uint32_t tag, std::uint16_t absent) {
        return fieldOf(handle(), tag, absent);
    };
    TiffLayout layout{.offset = TIFFCurrentDirOffset(handle()),
                      .width = length(TIFFTAG_IMAGEWIDTH),
                      .height = length(TIFFTAG_IMAGELENGTH),
                      .tiled = TIFFIsTiled(handle()) != 0,
                      .separatePlanes = code(TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE,
                      .bits = code(TIFFTAG_BITSPERSAMPLE, 1),
                      .sampleFormat = code(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
                      .photometric = code(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK),
                      .compression = code(TIFFTAG_COMPRESSION, COMPRESSION_NONE)};
    layout.blockWidth = layout.tiled ? length(TIFFTAG_TILEWIDTH) : layout.width;
    layout.blockHeight = layout.tiled ? length(TIFFTAG_TILELENGTH)
                                      : std::min(length(TIFFTAG_ROWSPERSTRIP), layout.height);
    const int samples = code(TIFFTAG_SAMPLESPERPIXEL, 1);
    layout.samplesPerPixel = layout.separatePlanes ? 1 : samples;
    // Aperio calls these tiles RGB, while Bio-Formats uses the same code for tiles that are.
    if (layout.compression == aperioYCbCr && !info_.micrometresPerPixel && info_.stains.empty() &&
        samples == 3) {
        layout.photometric = PHOTOMETRIC_YCBCR;
    }
    const bool coloured = layout.photometric == PHOTOMETRIC_RGB || layout.isYCbCr();
    layout.channels = coloured && samples >= 3 ? 3 : 1;
    return layout;
}

void TiffFile::requireReadable(const TiffLayout& layout) const {
    const auto refuse = [&](const std::string& problem) {
        throw InputError(file_, "", problem + ". Save it again as a grey or RGB, tiled OME-TIFF.");
    };
    require(std::min({layout.width, layout.height, layout.blockWidth, layout.blockHeight}) > 0);
    if (std::cmp_greater(std::max(layout.width, layout.height), longestImageSide)) {
        refuse("claims a side of more than " + counted(longestImageSide, "pixel"));
    }
    if (layout.emitter() == nullptr || (layout.isJpeg2000() && layout.bits > 32)) {
        refuse(std::format("has {}-bit pixels of a kind that is not read", layout.bits));
    }
    if (!layout.isJpeg2000() && TIFFIsCODECConfigured(layout.compression) == 0) {
        refuse(std::format("uses compression {}, which is not read", layout.compression));
    }
    const bool converted = layout.isJpeg2000() || layout.compression == COMPRESSION_JPEG;
    if (layout.photometric > PHOTOMETRIC_PALETTE &&
        (!layout.isYCbCr() || !converted || layout.separatePlanes)) {
        refuse("has a colour space that is not read");
    }
    const bool wholeBlocks = layout.tiled || layout.isJpeg2000();
    if (layout.rowBytes() * (wholeBlocks ? layout.blockHeight : 1) > mostBytesInABlock) {
        refuse("has tiles or rows that are too large to decode");
    }
}

void TiffFile::readPalette() {
    const TiffLayout& layout = layouts_.front();
    std::uint16_t* red = nullptr;
    std::uint16_t* green = nullptr;
    std::uint16_t* blue = nullptr;
    if (layout.photometric != PHOTOMETRIC_PALETTE || layout.bits != 8 ||
        layout.sampleFormat != SAMPLEFORMAT_UINT ||
        TIFFGetField(handle(), TIFFTAG_COLORMAP, &red, &green, &blue) == 0) {
        return;
    }
    info_.palette.resize(256);
    for (std::size_t i = 0; i < info_.palette.size(); ++i) {
        info_.palette[i] = {red[i] / 257.0F, green[i] / 257.0F, blue[i] / 257.0F};
    }
}

void TiffFile::findLevels(bool onLaterPages) {
    std::uint16_t count = 0;
    std::uint64_t* stored = nullptr;
    if (TIFFGetField(handle(), TIFFTAG_SUBIFD, &count, &stored) != 0) {
        const std::vector offsets(stored,
                                  stored + std::min<std::size_t>(count, mostDirectoriesSearched));
        for (const std::uint64_t offset : offsets) {
            require(offset != 0 && TIFFSetSubDirectory(handle(), offset) != 0);
            addIfLevel();
        }
    } else if (onLaterPages && layouts_.front().tiled) {
        for (std::size_t page = 0;
             page < mostDirectoriesSearched && TIFFReadDirectory(handle()) != 0; ++page) {
            if (TIFFIsTiled(handle()) != 0) { // Thumbnails and photos of the slide are not
                addIfLevel();
            }
        }
    }
}

void TiffFile::addIfLevel() {
    const TiffLayout layout = currentLayout();
    const TiffLayout& full = layouts_.front();
    if (layout.width < 1 || layout.width >= layouts_.back().width ||
        layout.channels != full.channels || layout.bits != full.bits ||
        layout.sampleFormat != full.sampleFormat) {
        return;
    }
    const double shrink = shrinkOf(full.width, layout.width);
    if (std::abs(full.height / shrink - layout.height) <= 2 + 0.01 * layout.height) {
        requireReadable(layout);
        layouts_.push_back(layout);
        info_.levels.push_back({.width = layout.width, .height = layout.height, .shrink = shrink});
    }
}

} // namespace juxta
