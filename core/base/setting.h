#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace juxta {

/// A length that may be left to the data, switched off or unbounded.
struct Length {
    enum class Rule : std::uint8_t { Automatic, Given, None, All };
    Rule rule = Rule::Automatic;
    double value = 0; ///< Only for Rule::Given

    bool operator==(const Length&) const = default;
};

/// Binds an enumeration whose values count from zero in the order of `options`.
struct Choice {
    struct Option {
        std::string key;
        std::string label;
    };
    std::vector<Option> options;
    std::function<int()> get;
    std::function<void(int)> set;

    template <typename Enum>
    static Choice of(Enum& target, const std::vector<Option>& options) {
        return {.options = options,
                .get = [&target] { return static_cast<int>(target); },
                .set = [&target](int index) { target = static_cast<Enum>(index); }};
    }
};

/// One field of an options struct, described once for the form, the flag and the reference page.
/// It refers to the struct, which must outlive it and whose initial value is the default.
struct Setting {
    std::string key;     ///< The long flag, without dashes
    std::string aliases; ///< Further flags, such as "-k"
    std::string label;
    std::string help;
    std::variant<int*, double*, bool*, Length*, Choice, std::string*, std::filesystem::path*>
        target;
    double minimum = 0;
    double maximum = 0;
    bool allowsAll = false; ///< For a Length
    bool everyday = false;  ///< Shown outside Advanced

    [[nodiscard]] std::string text() const;
    /// What assign() accepts, such as "1 to 50".
    [[nodiscard]] std::string accepted() const;
    /// Throws InputError for a value that is not accepted.
    void assign(const std::string& value) const;
};

using Settings = std::vector<Setting>;

} // namespace juxta
