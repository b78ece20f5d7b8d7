#include "core/io/sealed_file.h"

#include "core/base/error.h"
#include "core/io/output_file.h"

#include <boost/crc.hpp>
#include <format>
#include <fstream>

namespace juxta {
namespace {

using Json = nlohmann::json;

constexpr std::size_t checksumDigits = 8;

std::string checksumOf(std::string_view bytes) {
    boost::crc_32_type crc;
    crc.process_bytes(bytes.data(), bytes.size());
    return std::format("{:0{}x}", crc.checksum(), checksumDigits);
}

Json documentIn(const std::filesystem::path& file, const SealedKind& kind) {
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    std::ifstream stream;
    if (!failure) {
        stream.open(file, std::ios::binary);
    }
    if (!stream.is_open()) {
        throw InputError(file, "",
                         std::format("cannot be opened. Choose {} that Juxta saved.", kind.noun));
    }
    requireIntact(size > checksumDigits && size <= kind.mostBytes);
    std::string bytes(size, '\0');
    stream.read(bytes.data(), std::ssize(bytes));
    const std::string_view content = std::string_view(bytes).substr(0, size - checksumDigits);
    requireIntact(bytes.ends_with(checksumOf(content)));
    return Json::from_msgpack(content);
}

} // namespace

std::string sealedBytes(const SealedKind& kind, Json document) {
    document["kind"] = kind.name;
    document["format"] = kind.version;
    std::string bytes;
    Json::to_msgpack(document, bytes);
    bytes += checksumOf(bytes);
    return bytes;
}

void writeSealed(const std::filesystem::path& file, const SealedKind& kind, Json document) {
    writeTextFile(file, sealedBytes(kind, std::move(document)));
}

void readSealed(const std::filesystem::path& file, const SealedKind& kind,
                const std::function<void(const Json&)>& read) {
    const auto damaged = [&] {
        return InputError(file, "",
                          std::format("is damaged, or is not {} that Juxta saved.", kind.noun));
    };
    try {
        const Json document = documentIn(file, kind);
        if (const auto name = document.at("kind").get<std::string>(); name != kind.name) {
            throw InputError(
                file, "",
                std::format("is a {}, and not a {}. Choose another file.", name, kind.name));
        }
        if (document.at("format") != kind.version) {
            throw InputError(
                file, "",
                std::format("is not {} of this version of Juxta. {}", kind.noun, kind.remedy));
        }
        read(document);
    } catch (const Json::exception&) {
        throw damaged();
    } catch (const BrokenDocument&) {
        throw damaged();
    }
}

} // namespace juxta
