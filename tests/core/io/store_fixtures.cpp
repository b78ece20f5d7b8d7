#include "tests/core/io/store_fixtures.h"

#include "tests/support/suite.h"

#include <blosc.h>
#include <format>
#include <fstream>
#include <random>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

std::string word(std::size_t value) {
    return bytesOf(std::vector{static_cast<std::uint32_t>(value)});
}

void writeArray(const ZarrWriter& zarr, const std::string& element, const std::string& shape,
                bool isText, const std::string& bytes) {
    if (const std::string parent = fs::path(element).parent_path();
        !fs::exists(zarr.root / parent)) {
        zarr.group(parent);
    }
    const bool isTable = shape.find(',') != std::string::npos;
    if (zarr.version == 2) {
        zarr.file(element + "/.zarray",
                  std::format(R"({{"zarr_format":2,"shape":[{0}],"chunks":[{0}],"order":"C",)"
                              R"("compressor":{{"id":"blosc"}},"fill_value":0,"dtype":{1}}})",
                              shape,
                              isText ? R"("|O","filters":[{"id":"vlen-utf8"}])" : R"("<f8")"));
        zarr.file(element + (isTable ? "/0.0" : "/0"), encoded(bytes, "blosc"));
        return;
    }
    zarr.file(
        element + "/zarr.json",
        std::format(R"({{"zarr_format":3,"node_type":"array","shape":[{0}],"data_type":"{1}",)"
                    R"("chunk_grid":{{"name":"regular","configuration":{{"chunk_shape":[{0}]}}}},)"
                    R"("chunk_key_encoding":{{"name":"default"}},)"
                    R"("codecs":[{{"name":"{2}"}},{{"name":"zstd"}}]}})",
                    shape, isText ? "string" : "float64", isText ? "vlen-utf8" : "bytes"));
    zarr.file(element + (isTable ? "/c/0/0" : "/c/0"), encoded(bytes, "zstd"));
}

} // namespace

int refusalsOfDamage(const fs::path& path, int trials, const std::function<void()>& read) {
    std::vector<fs::path> files{path};
    if (fs::is_directory(path)) {
        files.clear();
        std::ranges::copy_if(fs::recursive_directory_iterator(path), std::back_inserter(files),
                             [](const auto& entry) { return entry.is_regular_file(); });
        std::ranges::sort(files);
    }
    int refusals = 0;
    for (int trial = 0; trial < trials; ++trial) {
        std::mt19937 random(trial);
        const fs::path& file = files[random() % files.size()];
        const std::string whole = readFile(file);
        std::string damaged = whole;
        if (const std::size_t at = random() % whole.size(); trial % 4 == 0) {
            damaged.resize(at);
        } else {
            damaged[at] = static_cast<char>(damaged[at] ^ (1 << random() % 8));
        }
        std::ofstream(file, std::ios::binary) << damaged;
        try {
            read();
        } catch (const InputError&) {
            ++refusals;
        }
        std::ofstream(file, std::ios::binary) << whole;
    }
    return refusals;
}

std::string bytesOf(const Texts& texts) {
    std::string bytes = word(texts.size());
    for (const std::string& text : texts) {
        bytes += word(text.size()) + text;
    }
    return bytes;
}

std::string encoded(const std::string& bytes, const std::string& codec) {
    if (codec == "blosc") {
        std::string packed(bytes.size() + BLOSC_MAX_OVERHEAD, '\0');
        packed.resize(blosc_compress_ctx(5, BLOSC_SHUFFLE, 4, bytes.size(), bytes.data(),
                                         packed.data(), packed.size(), "lz4", 0, 1));
        return packed;
    }
    if (codec == "zlib") {
        return qCompress(QByteArray::fromStdString(bytes)).toStdString().substr(4);
    }
    if (codec == "zstd") { // A frame of one raw block
        return word(0xFD2FB528) + word(0x5000).substr(0, 2) +
               word(bytes.size() << 3 | 1).substr(0, 3) + bytes;
    }
    std::uint32_t sum = ~0U;
    for (const unsigned char byte : bytes) {
        sum ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum & 1) != 0 ? sum >> 1 ^ 0x82F63B78 : sum >> 1;
        }
    }
    return bytes + word(~sum);
}

void ZarrWriter::file(const std::string& name, const std::string& content) const {
    fs::create_directories((root / name).parent_path());
    std::ofstream(root / name, std::ios::binary) << content;
}

void ZarrWriter::group(const std::string& element, const std::string& attributes) const {
    const fs::path place = element;
    if (!element.empty() && !fs::exists(root / place.parent_path())) {
        group(place.parent_path());
    }
    if (version == 2) {
        file(place / ".zgroup", R"({"zarr_format":2})");
        file(place / ".zattrs", attributes);
    } else {
        file(place / "zarr.json",
             std::format(R"({{"zarr_format":3,"node_type":"group","attributes":{}}})", attributes));
    }
}

void ZarrWriter::numbers(const std::string& element, const std::vector<double>& values,
                         std::size_t columns) const {
    writeArray(*this, element,
               columns == 0 ? std::to_string(values.size())
                            : std::format("{},{}", values.size() / columns, columns),
               false, bytesOf(values));
}

void ZarrWriter::texts(const std::string& element, const Texts& values) const {
    writeArray(*this, element, std::to_string(values.size()), true, bytesOf(values));
}

} // namespace juxta::test
