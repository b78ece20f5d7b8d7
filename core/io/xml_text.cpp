#include "core/io/xml_text.h"

#include <format>
#include <nlohmann/json.hpp>

namespace juxta {

std::string xmlText(const std::string& text) {
    // File names may hold any bytes, and one that is not UTF-8 would spoil the whole document.
    using Json = nlohmann::json;
    const auto valid = Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace))
                           .get<std::string>();
    std::string result;
    for (const unsigned char letter : valid) {
        if (letter == '&' || letter == '<' || letter == '>') {
            result += std::format("&#{};", int{letter});
        } else {
            result += letter < ' ' ? ' ' : static_cast<char>(letter);
        }
    }
    return result;
}

} // namespace juxta
