#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <span>

/// Files that only Juxta writes and reads: a document as MessagePack, and then its CRC-32.
namespace juxta {

struct SealedKind {
    std::string_view name; ///< Stored in the file: "Juxta Segger model"
    int version = 1;
    std::string_view noun;   ///< For messages: "a model"
    std::string_view remedy; ///< For a file of another version: "Train it again."
    std::uintmax_t mostBytes = 1 << 30;
};

/// The bytes of the file. `document` is an object, which gains the keys "kind" and "format".
std::string sealedBytes(const SealedKind& kind, nlohmann::json document);

void writeSealed(const std::filesystem::path& file, const SealedKind& kind,
                 nlohmann::json document);

/// Passes the document to `read`. Throws InputError if the file is absent, damaged or of another
/// kind or version, and also when `read` meets a missing key, a wrong type or BrokenDocument.
void readSealed(const std::filesystem::path& file, const SealedKind& kind,
                const std::function<void(const nlohmann::json&)>& read);

class BrokenDocument : public std::exception {};

/// For `read` to check that the parts of a document fit each other.
inline void requireIntact(bool condition) {
    if (!condition) {
        throw BrokenDocument();
    }
}

/// An array of numbers, or of structs of them without padding, as one binary value.
template <typename Values>
nlohmann::json toBlob(const Values& values) {
    const auto bytes = std::as_bytes(std::span(values));
    const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
    return nlohmann::json::binary(std::vector<std::uint8_t>(first, first + bytes.size()));
}

template <typename T>
    requires std::is_trivially_copyable_v<T>
std::vector<T> fromBlob(const nlohmann::json& blob) {
    const std::vector<std::uint8_t>& bytes = blob.get_binary();
    requireIntact(bytes.size() % sizeof(T) == 0);
    std::vector<T> values(bytes.size() / sizeof(T));
    std::copy_n(bytes.data(), bytes.size(), reinterpret_cast<std::uint8_t*>(values.data()));
    return values;
}

} // namespace juxta
