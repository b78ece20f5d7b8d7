#include "core/base/setting.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

namespace juxta {
namespace {

template <typename... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};

// In the order of Length::Rule.
constexpr std::array<std::string_view, 4> ruleNames = {"auto", "", "none", "all"};

} // namespace

std::string Setting::text() const {
    return std::visit(
        Overloaded{[](const auto* number) { return std::format("{}", *number); },
                   [](const bool* on) { return std::string(*on ? "on" : "off"); },
                   [](const Length* length) {
                       return length->rule == Length::Rule::Given
                                  ? std::format("{}", length->value)
                                  : std::string(ruleNames[static_cast<int>(length->rule)]);
                   },
                   [](const Choice& choice) { return choice.options[choice.get()].key; },
                   [](const std::string* name) { return *name; },
                   [](const std::filesystem::path* file) { return file->string(); }},
        target);
}

std::string Setting::accepted() const {
    return std::visit(
        Overloaded{[&](const int*) {
                       return std::format("a whole number, {:.0f} to {:.0f}", minimum, maximum);
                   },
                   [&](const double*) { return std::format("{} to {}", minimum, maximum); },
                   [](const bool*) { return std::string("on, off"); },
                   [&](const Length*) {
                       return std::string("a length, auto, none") + (allowsAll ? ", all" : "");
                   },
                   [](const Choice& choice) {
                       std::string keys;
                       for (const auto& option : choice.options) {
                           keys += (keys.empty() ? "" : ", ") + option.key;
                       }
                       return keys;
                   },
                   [](const std::string*) { return std::string("a name"); },
                   [](const std::filesystem::path*) { return std::string("a file"); }},
        target);
}

void Setting::assign(const std::string& value) const {
    const std::string word = lowerCase(value);
    const double number = parseNumber(value).value_or(NAN);
    const auto require = [&](bool valid) {
        if (!valid) {
            throw InputError(
                std::format("--{} cannot be \"{}\". It takes: {}.", key, value, accepted()));
        }
    };
    std::visit(
        Overloaded{
            [&](int* whole) {
                require(number >= minimum && number <= maximum && number == std::floor(number));
                *whole = static_cast<int>(number);
            },
            [&](double* real) {
                require(number >= minimum && number <= maximum);
                *real = number;
            },
            [&](bool* on) {
                require(word == "on" || word == "off");
                *on = word == "on";
            },
            [&](Length* length) {
                if (number > 0 && std::isfinite(number)) {
                    *length = {.rule = Length::Rule::Given, .value = number};
                    return;
                }
                require(word == "auto" || word == "none" || (allowsAll && word == "all"));
                const auto rule = std::ranges::find(ruleNames, word) - ruleNames.begin();
                *length = {.rule = static_cast<Length::Rule>(rule)};
            },
            [&](const Choice& choice) {
                const auto found = std::ranges::find(choice.options, word, &Choice::Option::key);
                require(found != choice.options.end());
                choice.set(static_cast<int>(found - choice.options.begin()));
            },
            [&](std::string* name) { *name = value; },
            [&](std::filesystem::path* file) { *file = value; }},
        target);
}

} // namespace juxta
