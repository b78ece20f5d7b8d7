#pragma once

#include "core/base/setting.h"
#include "core/io/output_file.h"

#include <nlohmann/json.hpp>

/// For the writers of result folders.
namespace juxta {

using Json = nlohmann::ordered_json;

/// As the flags that would repeat the run.
template <typename... Options>
Json settingsJson(Options... options) {
    Json result = Json::object();
    for (const Settings& settings : {settingsOf(options)...}) {
        for (const Setting& setting : settings) {
            result[setting.key] = setting.text();
        }
    }
    return result;
}

inline void writeJson(const std::filesystem::path& file, const Json& content) {
    writeTextFile(file, content.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace juxta
