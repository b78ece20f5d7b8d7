#pragma once

#include "core/base/job.h"
#include "core/base/setting.h"
#include "core/io/sealed_file.h"

#include <map>
#include <optional>

namespace juxta {

/// Types that an array holds as their bytes. Their layout is part of the format.
template <typename T>
inline constexpr bool storedAsBytes = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// Reads or writes a project, so that one function `describe(Archive&, T&)` does both for a type.
/// The file is a signature, the long arrays one after another, and a MessagePack document that
/// refers to them. Each has a checksum, and none is copied on its way.
class Archive {
public:
    using Json = nlohmann::json;
    using Visit = std::function<void(Archive&)>;

    static void write(const std::filesystem::path& file, const Job& job, const Visit& visit);
    /// Throws InputError for a file that is absent, damaged, or of a later format.
    static void read(const std::filesystem::path& file, const Job& job, const Visit& visit);

    [[nodiscard]] bool reading() const { return in_ != nullptr; }

    /// A key that the file lacks leaves the value as it is, so later formats may add some.
    template <typename T>
    void operator()(const char* key, T& value) {
        within(key, [&] { transfer(value); });
    }
    void within(const char* key, const std::function<void()>& visit);

    /// One member of each item, as an array of `Stored`. The first column sets the items' number.
    template <typename Stored, typename Item, typename Member>
    void column(const char* key, std::vector<Item>& items, Member Item::* member) {
        std::vector<Stored> values(reading() ? 0 : items.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<Stored>(items[i].*member);
        }
        (*this)(key, values);
        if (reading()) {
            requireIntact(items.empty() || items.size() == values.size());
            items.resize(values.size());
            for (std::size_t i = 0; i < values.size(); ++i) {
                items[i].*member = static_cast<Member>(values[i]);
            }
        }
    }

    /// By their keys.
    void settings(const Settings& settings);

    /// Declares an object that both sides have, so that pointers to it are stored without it.
    void know(std::shared_ptr<const void> object) { shared_.push_back(std::move(object)); }

private:
    Archive(std::filesystem::path file, const Job& job) : file_(std::move(file)), job_(&job) {}

    template <typename T>
    void transfer(T& value) {
        if constexpr (requires { describe(*this, value); }) {
            describe(*this, value);
        } else if constexpr (requires { settingsOf(value); }) {
            settings(settingsOf(value));
        } else {
            transferPlain(value);
        }
    }

    // A document converts to any type, and so would match every `describe`.
    void transfer(Json& value) { transferPlain(value); }

    template <typename T>
    void transferPlain(T& value) {
        if (reading()) {
            value = node_->get<T>();
        } else {
            *node_ = value;
        }
    }

    template <typename T>
    void transfer(std::vector<T>& values) {
        if constexpr (storedAsBytes<T>) {
            if (reading()) {
                values.resize(sizeOfArray() / sizeof(T));
            }
            transferArray(std::as_writable_bytes(std::span(values)));
        } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, bool>) {
            transferPlain(values);
        } else {
            Json& list = *node_;
            if (!reading()) {
                list = Json::array_t(values.size());
            }
            values.resize(list.size());
            for (std::size_t i = 0; i < values.size(); ++i) {
                node_ = &list[i];
                transfer(values[i]);
            }
            node_ = &list;
        }
    }

    template <typename T>
    void transfer(std::optional<T>& value) {
        if (reading() && !node_->is_null()) {
            value.emplace();
        }
        if (value) {
            (*this)("value", *value);
        }
    }

    /// An object is stored where it is first met, and is shared again after reading.
    template <typename T>
    void transfer(std::shared_ptr<const T>& pointer) {
        if (reading() ? node_->is_null() : !pointer) {
            return;
        }
        auto id = static_cast<std::size_t>(std::ranges::find(shared_, pointer) - shared_.begin());
        (*this)("id", id);
        if (id == shared_.size()) {
            const auto object =
                reading() ? std::make_shared<T>() : std::const_pointer_cast<T>(pointer);
            know(object);
            (*this)("value", *object);
        }
        if (reading()) {
            requireIntact(id < shared_.size());
            pointer = std::static_pointer_cast<const T>(shared_[id]);
        }
    }

    /// Relative to the project, or where nothing is there now, where it was.
    void transfer(std::filesystem::path& path);

    [[nodiscard]] std::size_t sizeOfArray() const;
    void transferArray(std::span<std::byte> bytes);

    std::filesystem::path file_;
    const Job* job_;
    std::istream* in_ = nullptr;
    std::ostream* out_ = nullptr;
    Json* node_ = nullptr;
    std::vector<std::shared_ptr<const void>> shared_;
};

/// Of bytes, and the same on every computer and in every release.
std::uint64_t checksumOf(std::span<const std::byte> bytes, std::uint64_t seed = 0);

} // namespace juxta
