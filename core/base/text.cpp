#include "core/base/text.h"

#include <algorithm>
#include <charconv>

namespace juxta {

std::string lowerCase(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    });
    return result;
}

std::vector<std::string> eachInLowerCase(std::vector<std::string> texts) {
    for (std::string& text : texts) {
        text = lowerCase(text);
    }
    return texts;
}

std::string_view trimmed(std::string_view text) {
    const auto isBlank = [](char letter) {
        return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    };
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && isBlank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string nameKey(std::string_view name) {
    std::string key = lowerCase(name);
    std::erase_if(key, [](char letter) {
        return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9');
    });
    return key;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* const end = text.data() + text.size();
    const auto parsed = std::from_chars(std::to_address(text.begin()), end, value);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(value) : std::nullopt;
}

std::string withCommas(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::ptrdiff_t at = std::ssize(digits) - 3; at > 0; at -= 3) {
        digits.insert(at, ",");
    }
    return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
    return withCommas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace juxta
