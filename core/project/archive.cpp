#include "core/project/archive.h"

#include "core/io/output_file.h"

#include <bit>
#include <fstream>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace juxta {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little && sizeof(std::size_t) == 8,
              "Arrays are stored as they lie in memory");

constexpr std::string_view signature = "Juxta project\n";
constexpr int formatVersion = 1;

/// Where an array or the document lies. That of the document ends the file.
struct Place {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
};

Place append(std::ostream& stream, std::span<const std::byte> bytes) {
    const Place place{.offset = static_cast<std::uint64_t>(stream.tellp()),
                      .size = bytes.size(),
                      .checksum = checksumOf(bytes)};
    stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    return place;
}

void fetch(std::istream& stream, std::uint64_t offset, std::span<std::byte> bytes) {
    requireIntact(stream.seekg(static_cast<std::streamoff>(offset))
                      .read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))
                      .good());
}

Archive::Json documentIn(std::istream& stream, std::uint64_t size) {
    std::string start(signature.size(), 0);
    fetch(stream, 0, std::as_writable_bytes(std::span(start)));
    requireIntact(start == signature && size > sizeof(Place));
    Place place;
    fetch(stream, size - sizeof place, std::as_writable_bytes(std::span(&place, 1)));
    requireIntact(place.size < size);
    std::vector<std::uint8_t> bytes(place.size);
    fetch(stream, place.offset, std::as_writable_bytes(std::span(bytes)));
    requireIntact(checksumOf(std::as_bytes(std::span(bytes))) == place.checksum);
    return Archive::Json::from_msgpack(bytes);
}

} // namespace

std::uint64_t checksumOf(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

void Archive::write(const fs::path& file, const Job& job, const Visit& visit) {
    writeStream(file, [&](std::ostream& stream) {
        Json document = {{"format", formatVersion}};
        Archive archive(file, job);
        archive.out_ = &(stream << signature);
        archive.node_ = &document;
        visit(archive);
        const std::vector<std::uint8_t> bytes = Json::to_msgpack(document);
        const Place place = append(stream, std::as_bytes(std::span(bytes)));
        append(stream, std::as_bytes(std::span(&place, 1)));
    });
}

void Archive::read(const fs::path& file, const Job& job, const Visit& visit) {
    const auto damaged = [&] {
        return InputError(file, "", "is damaged, or is not a project that Juxta saved.");
    };
    std::ifstream stream(file, std::ios::binary);
    if (!stream || !fs::is_regular_file(file)) {
        throw InputError(file, "",
                         "cannot be opened. Check that it is there, and that you may read it.");
    }
    try {
        Json document = documentIn(stream, fs::file_size(file));
        if (document.at("format") > formatVersion) {
            throw InputError(file, "",
                             "was saved by a later version of Juxta. Install that to open it.");
        }
        Archive archive(file, job);
        archive.in_ = &stream;
        archive.node_ = &document;
        visit(archive);
    } catch (const Json::exception&) {
        throw damaged();
    } catch (const BrokenDocument&) {
        throw damaged();
    }
}

void Archive::within(const char* key, const std::function<void()>& visit) {
    if (!reading() || node_->contains(key)) {
        Json* const outer = std::exchange(node_, &(*node_)[key]);
        visit();
        node_ = outer;
    }
}

void Archive::settings(const Settings& settings) {
    for (const Setting& setting : settings) {
        // Not as text, which a later release might refuse for lying outside its range.
        std::visit(
            [&]<typename Target>(const Target& target) {
                if constexpr (std::is_same_v<Target, Choice>) {
                    std::string key = setting.text();
                    (*this)(setting.key.c_str(), key);
                    if (reading()) {
                        setting.assign(key);
                    }
                } else if constexpr (std::is_same_v<Target, Length*>) {
                    within(setting.key.c_str(), [&] {
                        (*this)("rule", target->rule);
                        (*this)("value", target->value);
                    });
                } else {
                    (*this)(setting.key.c_str(), *target);
                }
            },
            setting.target);
    }
}

void Archive::transfer(fs::path& path) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(file_)).parent_path();
    std::error_code unreachable;
    if (!reading() && !path.empty()) {
        // The last name stays, since a link may have the extension that tells the format.
        const fs::path whole = fs::absolute(path).lexically_normal();
        const fs::path absolute =
            fs::weakly_canonical(whole.parent_path(), unreachable) / whole.filename();
        *node_ = {{"relative", absolute.lexically_proximate(folder).generic_string()},
                  {"absolute", whole.generic_string()}};
    } else if (reading() && !node_->is_null()) {
        const fs::path nearby =
            (folder / node_->at("relative").get<std::string>()).lexically_normal();
        path = fs::exists(nearby, unreachable) ? nearby
                                               : fs::path(node_->at("absolute").get<std::string>());
    }
}

std::size_t Archive::sizeOfArray() const {
    return node_->at("size");
}

void Archive::transferArray(std::span<std::byte> bytes) {
    job_->report(reading() ? "Reading the project" : "Saving the project");
    if (reading()) {
        fetch(*in_, node_->at("offset"), bytes);
        requireIntact(checksumOf(bytes) == node_->at("checksum"));
    } else {
        const Place place = append(*out_, bytes);
        *node_ = {{"offset", place.offset}, {"size", place.size}, {"checksum", place.checksum}};
    }
}

} // namespace juxta
