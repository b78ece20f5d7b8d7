// The part of ZarrArray that finds and decodes a chunk.
#include "core/io/zarr_array.h"

#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/memory.h>
#include <arrow/util/compression.h>
#include <bit>
#include <blosc.h>
#include <format>
#include <fstream>
#include <limits>

namespace juxta {
namespace {

namespace fs = std::filesystem;
using Damaged = ZarrArray::Damaged;

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t mostBytes = std::numeric_limits<std::int32_t>::max();
// Zstandard comes closest, with a run of one value.
constexpr std::size_t highestRatio = 40'000;

template <typename Number>
Number takeNumber(std::string_view& bytes) {
    Number number = 0;
    if (bytes.size() < sizeof(number)) {
        throw Damaged("has a chunk that ends early");
    }
    bytes.copy(reinterpret_cast<char*>(&number), sizeof(number));
    bytes.remove_prefix(sizeof(number));
    return number;
}

std::string readBytes(const fs::path& file, std::uint64_t start, std::uint64_t length) {
    const std::uint64_t size = fs::file_size(file);
    if (start > size || length > size - start || length > mostBytes) {
        throw Damaged("has a chunk that ends early");
    }
    std::string bytes(length, '\0');
    std::ifstream stream(file, std::ios::binary);
    if (!stream.seekg(static_cast<std::streamoff>(start)).read(bytes.data(), std::ssize(bytes))) {
        throw Damaged("has a chunk that cannot be read");
    }
    return bytes;
}

void removeChecksum(std::string& bytes) {
    static const auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t byte = 0; byte < entries.size(); ++byte) {
            std::uint32_t& entry = entries[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                entry = (entry >> 1) ^ (0x82F63B78 * (entry & 1)); // CRC-32C
            }
        }
        return entries;
    }();
    const std::size_t length = std::max<std::size_t>(bytes.size(), 4) - 4;
    std::string_view end = std::string_view(bytes).substr(length);
    const auto expected = takeNumber<std::uint32_t>(end);
    bytes.resize(length);
    std::uint32_t sum = ~0U;
    for (const unsigned char byte : bytes) {
        sum = table[(sum ^ byte) & 0xFF] ^ (sum >> 8);
    }
    if (~sum != expected) {
        throw Damaged("fails its checksum");
    }
}

std::string expandBlosc(const std::string& bytes, std::size_t limit) {
    std::size_t size = 0;
    if (blosc_cbuffer_validate(bytes.data(), bytes.size(), &size) == 0 && size <= limit) {
        std::string plain(size, '\0');
        if (blosc_decompress_ctx(bytes.data(), plain.data(), size, 1) == std::ssize(plain)) {
            return plain;
        }
    }
    throw Damaged("has a chunk that Blosc cannot expand");
}

/// Arrow's gzip also takes zlib.
std::string expandStream(const std::string& bytes, arrow::Compression::type kind,
                         std::size_t limit) {
    const auto checked = [](auto result) {
        if (!result.ok()) {
            throw Damaged(
                std::format("has a chunk that cannot be expanded ({})", result.status().message()));
        }
        return std::move(result).ValueUnsafe();
    };
    const auto codec = checked(arrow::util::Codec::Create(kind));
    const auto stream = checked(arrow::io::CompressedInputStream::Make(
        codec.get(),
        std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes))));
    std::string plain;
    while (plain.size() <= limit) {
        const auto piece = checked(stream->Read(1 << 18));
        if (piece->size() == 0) {
            return plain;
        }
        plain += std::string_view(*piece);
    }
    throw Damaged("has a chunk that is larger than its shape");
}

void decode(std::string& bytes, const std::string& codec, std::size_t limit) {
    limit = std::min(limit, bytes.size() * highestRatio);
    if (codec == "blosc") {
        bytes = expandBlosc(bytes, limit);
    } else if (codec == "zstd") {
        bytes = expandStream(bytes, arrow::Compression::ZSTD, limit);
    } else if (codec == "gzip" || codec == "zlib") {
        bytes = expandStream(bytes, arrow::Compression::GZIP, limit);
    } else if (codec == "crc32c") {
        removeChecksum(bytes);
    } else {
        throw ZarrArray::Unsupported(std::format("the codec \"{}\"", codec));
    }
}

fs::path fileOf(const ZarrArray& array, ZarrArray::Pair at) {
    std::string key = array.keyPrefix;
    for (std::size_t axis = 0; axis < array.layout.shape.size(); ++axis) {
        key += (key.empty() ? "" : array.keySeparator) + std::to_string(at.at(axis));
    }
    return array.folder / (key.empty() ? "0" : key);
}

std::optional<std::string> storedChunk(const ZarrArray& array, ZarrArray::Pair at) {
    const auto [rows, columns] = array.shards.value_or(ZarrArray::Shards()).chunks;
    const fs::path file = fileOf(array, {at[0] / rows, at[1] / columns});
    if (!fs::exists(file)) {
        return std::nullopt;
    }
    if (!array.shards) {
        return readBytes(file, 0, fs::file_size(file));
    }
    const std::size_t indexBytes = 16 * rows * columns + (array.shards->indexHasChecksum ? 4 : 0);
    const std::size_t indexStart = array.shards->indexIsLast ? fs::file_size(file) - indexBytes : 0;
    const std::size_t entry = at[0] % rows * columns + at[1] % columns;
    // Arrays are read from their start, so this checks each index once.
    if (entry == 0 && array.shards->indexHasChecksum) {
        std::string index = readBytes(file, indexStart, indexBytes);
        removeChecksum(index);
    }
    const std::string bytes = readBytes(file, indexStart + 16 * entry, 16);
    std::string_view rest = bytes;
    const auto start = takeNumber<std::uint64_t>(rest);
    const auto length = takeNumber<std::uint64_t>(rest);
    if ((start & length) == std::numeric_limits<std::uint64_t>::max()) {
        return std::nullopt;
    }
    return readBytes(file, start, length);
}

std::string fromUtf32(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const auto point = takeNumber<std::uint32_t>(bytes);
        int following = 0;
        for (const std::uint32_t limit : {0x80U, 0x800U, 0x10000U}) {
            following += point >= limit ? 1 : 0;
        }
        constexpr std::array leads = {0U, 0xC0U, 0xE0U, 0xF0U};
        text += static_cast<char>(leads[following] | point >> (6 * following));
        while (following-- > 0) {
            text += static_cast<char>(0x80 | (point >> (6 * following) & 0x3F));
        }
    }
    return text;
}

} // namespace

std::optional<std::string> ZarrArray::readChunk(Pair at) const {
    auto stored = storedChunk(*this, at);
    if (!stored) {
        return std::nullopt;
    }
    std::string& bytes = *stored;
    const std::size_t expected = chunk[0] * chunk[1] * itemBytes;
    for (std::size_t codec = codecs.size(); codec-- > 0;) {
        decode(bytes, codecs[codec], codec == 0 && itemBytes > 0 ? expected : mostBytes);
    }
    if (itemBytes > 0 && bytes.size() != expected) {
        throw Damaged("has a chunk that does not fit its shape");
    }
    if (isBigEndian && (isUtf32 || layout.holds != ArrayStore::Holds::Text)) {
        const std::ptrdiff_t width = isUtf32 ? 4 : static_cast<std::ptrdiff_t>(itemBytes);
        for (auto value = bytes.begin(); value != bytes.end(); value += width) {
            std::reverse(value, value + width);
        }
    }
    return stored;
}

std::vector<std::string> ZarrArray::textsOf(std::string_view bytes) const {
    const std::size_t count = chunk[0] * chunk[1];
    if (itemBytes == 0 && (takeNumber<std::uint32_t>(bytes) != count || bytes.size() < 4 * count)) {
        throw Damaged("has a chunk that does not fit its shape");
    }
    std::vector<std::string> texts(count);
    for (std::string& text : texts) {
        const std::size_t length = itemBytes > 0 ? itemBytes : takeNumber<std::uint32_t>(bytes);
        if (length > bytes.size()) {
            throw Damaged("has a chunk that ends early");
        }
        text = isUtf32 ? fromUtf32(bytes.substr(0, length)) : bytes.substr(0, length);
        text.erase(std::min(text.find('\0'), text.size())); // Padding
        bytes.remove_prefix(length);
    }
    return texts;
}

} // namespace juxta
