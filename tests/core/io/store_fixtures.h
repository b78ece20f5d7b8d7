#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace juxta::test {

using Texts = std::vector<std::string>;

/// Cuts or flips bytes of a file, or of one file of a folder at a time, and calls `read` after each
/// trial. Returns how many of them ended in InputError.
int refusalsOfDamage(const std::filesystem::path& path, int trials,
                     const std::function<void()>& read);

template <typename Number>
std::string bytesOf(const std::vector<Number>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
}

/// In Zarr's encoding for text of variable length.
std::string bytesOf(const Texts& texts);

/// With "blosc", "zlib", "zstd" or "crc32c".
std::string encoded(const std::string& bytes, const std::string& codec);

/// Writes a Zarr folder, with each array in one compressed chunk.
struct ZarrWriter {
    void file(const std::string& name, const std::string& content) const;
    /// Makes the groups above it as well. Attributes are JSON.
    void group(const std::string& element, const std::string& attributes = "{}") const;
    void numbers(const std::string& element, const std::vector<double>& values,
                 std::size_t columns = 0) const;
    void texts(const std::string& element, const Texts& values) const;

    std::filesystem::path root;
    int version = 2;
};

} // namespace juxta::test
