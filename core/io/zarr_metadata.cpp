// The part of ZarrArray that understands the metadata of both versions.
#include "core/base/text.h"
#include "core/io/zarr_array.h"

#include <cmath>
#include <nlohmann/json.hpp>

namespace juxta {
namespace {

using Json = nlohmann::json;
using Holds = ArrayStore::Holds;

// Blosc's limit, which writers keep to with every codec.
constexpr double mostChunkBytes = 2.0 * (1 << 30);

std::vector<std::size_t> lengthsOf(const Json& list) {
    if (!list.is_array() || !std::ranges::all_of(list, &Json::is_number_unsigned)) {
        throw ZarrArray::Damaged("has an impossible shape");
    }
    return list.get<std::vector<std::size_t>>();
}

ZarrArray::Pair pairOf(const std::vector<std::size_t>& lengths) {
    return {lengths.empty() ? 1 : lengths[0], lengths.size() < 2 ? 1 : lengths[1]};
}

void setChunk(ZarrArray& array, const Json& list) {
    const auto lengths = lengthsOf(list);
    array.chunk = pairOf(lengths);
    const bool isEmpty = array.size[0] == 0 || array.size[1] == 0;
    for (std::size_t& length : array.chunk) {
        length = isEmpty ? 1 : length;
    }
    if (lengths.size() != array.layout.shape.size() || std::ranges::min(array.chunk) == 0) {
        throw ZarrArray::Damaged("has chunks that do not fit its shape");
    }
}

/// In NumPy's notation, such as 'f' and 4.
void setType(ZarrArray& array, char kind, double width) {
    const bool isNumberWidth = width == 1 || width == 2 || width == 4 || width == 8;
    Holds& holds = array.layout.holds;
    if (kind == 'O' || ((kind == 'S' || kind == 'U') && width >= 1 && width < 1e8)) {
        holds = Holds::Text;
    } else if (kind == 'b' && width == 1) {
        holds = Holds::Booleans;
    } else if ((kind == 'i' || kind == 'u') && isNumberWidth) {
        holds = kind == 'i' ? Holds::Signed : Holds::Unsigned;
    } else if (kind == 'f' && isNumberWidth && width > 1) {
        holds = Holds::Reals;
    } else {
        return;
    }
    array.isUtf32 = kind == 'U';
    array.itemBytes = kind == 'O' ? 0 : static_cast<std::size_t>(width) * (array.isUtf32 ? 4 : 1);
}

void readVersion2(ZarrArray& array, const Json& metadata) {
    setChunk(array, metadata.at("chunks"));
    if (const Json& type = metadata.at("dtype"); type.is_string()) {
        const std::string code = type.get<std::string>() + "  ";
        array.isBigEndian = code[0] == '>';
        setType(array, code[1], parseNumber(trimmed(code.substr(2))).value_or(0));
    }
    array.isColumnMajor = metadata.at("order") == "F";
    array.keySeparator = metadata.value("dimension_separator", Json()) == "/" ? "/" : ".";
    for (const Json& filter : metadata.value("filters", Json())) {
        if (const std::string name = filter.at("id"); name != "vlen-utf8" && name != "vlen-bytes") {
            array.codecs.push_back(name);
        }
    }
    if (const Json& compressor = metadata.at("compressor"); !compressor.is_null()) {
        array.codecs.push_back(compressor.at("id"));
    }
}

/// Zarr 3 gives a name alone, or a name with a configuration.
std::string nameOf(const Json& part) {
    return part.is_string() ? part : part.at("name");
}

Json configurationOf(const Json& part) {
    return part.is_object() ? part.value("configuration", Json::object()) : Json::object();
}

void readType3(ZarrArray& array, const Json& type) {
    const std::string name = nameOf(type);
    const double bytes = configurationOf(type).value("length_bytes", 0.0);
    if (name == "string" || name == "bytes" || name == "variable_length_bytes") {
        setType(array, 'O', 0);
    } else if (name == "fixed_length_utf32") {
        setType(array, 'U', bytes / 4);
    } else if (name == "null_terminated_bytes") {
        setType(array, 'S', bytes);
    } else if (name == "bool") {
        setType(array, 'b', 1);
    }
    for (const std::string_view family : {"int", "uint", "float"}) {
        if (name.starts_with(family)) {
            setType(array, family.front(), parseNumber(name.substr(family.size())).value_or(0) / 8);
        }
    }
}

/// Returns the codecs of the chunks within a shard.
Json readShards(ZarrArray& array, const Json& configuration) {
    const ZarrArray::Pair shard = array.chunk;
    setChunk(array, configuration.at("chunk_shape"));
    ZarrArray::Shards shards{.chunks = {shard[0] / array.chunk[0], shard[1] / array.chunk[1]},
                             .indexIsLast = configuration.value("index_location", "end") == "end"};
    if (shard[0] % array.chunk[0] != 0 || shard[1] % array.chunk[1] != 0 ||
        16.0 * shards.chunks[0] * shards.chunks[1] > mostChunkBytes) {
        throw ZarrArray::Damaged("has chunks that do not fit its shards");
    }
    for (const Json& codec : configuration.at("index_codecs")) {
        if (nameOf(codec) == "crc32c") {
            shards.indexHasChecksum = true;
        } else if (nameOf(codec) != "bytes" ||
                   configurationOf(codec).value("endian", "") == "big") {
            throw ZarrArray::Unsupported("an unusual index of shards");
        }
    }
    array.shards = shards;
    return configuration.at("codecs");
}

void readVersion3(ZarrArray& array, const Json& metadata) {
    if (nameOf(metadata.at("chunk_grid")) != "regular") {
        throw ZarrArray::Unsupported("chunks of several sizes");
    }
    setChunk(array, configurationOf(metadata.at("chunk_grid")).at("chunk_shape"));
    readType3(array, metadata.at("data_type"));
    const Json& keys = metadata.at("chunk_key_encoding");
    const bool hasOldKeys = nameOf(keys) == "v2";
    array.keyPrefix = hasOldKeys ? "" : "c";
    array.keySeparator =
        configurationOf(keys).value("separator", hasOldKeys ? "." : "/") == "/" ? "/" : ".";

    Json codecs = metadata.at("codecs");
    if (codecs.size() == 1 && nameOf(codecs.at(0)) == "sharding_indexed") {
        codecs = readShards(array, configurationOf(codecs.at(0)));
    }
    for (const Json& codec : codecs) {
        const std::string name = nameOf(codec);
        if (name == "transpose") {
            const bool swaps = configurationOf(codec).at("order") == Json{1, 0};
            array.isColumnMajor = array.isColumnMajor != swaps;
        } else if (name == "bytes") {
            array.isBigEndian = configurationOf(codec).value("endian", "") == "big";
        } else if (name != "vlen-utf8" && name != "vlen-bytes") {
            array.codecs.push_back(name.substr(name.rfind('.') + 1)); // "numcodecs.zlib"
        }
    }
}

} // namespace

ZarrArray::ZarrArray(std::filesystem::path place, const Json& metadata)
    : folder(std::move(place)), layout{.shape = lengthsOf(metadata.at("shape"))},
      size(pairOf(layout.shape)) {
    if (metadata.at("zarr_format") == 2) {
        readVersion2(*this, metadata);
    } else {
        readVersion3(*this, metadata);
    }
    if (1.0 * chunk[0] * chunk[1] * std::max<std::size_t>(itemBytes, 1) > mostChunkBytes) {
        throw Damaged("has chunks of more than 2 GiB");
    }
    layout.chunkRows = chunk[0];

    const Json fill = metadata.value("fill_value", Json());
    if (fill.is_string()) {
        fillText = itemBytes == 0 || isUtf32 ? fill.get<std::string>() : "";
        fillNumber = NAN; // JSON has no numbers for NaN and the infinities
    } else if (fill.is_boolean()) {
        fillNumber = fill == true ? 1 : 0;
    } else if (fill.is_number()) {
        fillNumber = fill;
    }
}

} // namespace juxta
