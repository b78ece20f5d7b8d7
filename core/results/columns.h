#pragma once

#include "core/io/table_writer.h"

/// Columns with a row for each item.
namespace juxta {

/// From a function or a member that gives text.
template <typename Items, typename Name>
Labels labelsOf(const Items& items, const Name& name) {
    LabelsBuilder builder;
    for (const auto& item : items) {
        builder.add(std::invoke(name, item));
    }
    return std::move(builder.labels);
}

template <typename Value = double, typename Items, typename Get>
std::vector<Value> valuesOf(const Items& items, const Get& get) {
    std::vector<Value> values;
    values.reserve(std::size(items));
    for (const auto& item : items) {
        values.push_back(static_cast<Value>(std::invoke(get, item)));
    }
    return values;
}

/// From a function or a member that gives a position in `names`.
template <typename Items, typename Code>
Labels namesOf(const Items& items, const std::vector<std::string>& names, const Code& code) {
    return {.names = names, .codes = valuesOf<std::int32_t>(items, code)};
}

} // namespace juxta
