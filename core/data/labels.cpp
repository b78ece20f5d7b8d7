#include "core/data/labels.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <tuple>

namespace juxta {

std::vector<std::string> Labels::texts() const {
    std::vector<std::string> result;
    result.reserve(codes.size());
    for (std::size_t row = 0; row < codes.size(); ++row) {
        result.emplace_back((*this)[row]);
    }
    return result;
}

Labels Labels::sorted() const {
    std::vector<bool> used(names.size());
    for (const std::int32_t code : codes) {
        if (code != noLabel) {
            used[code] = true;
        }
    }
    std::vector<std::tuple<double, std::string, std::string>> keys;
    for (std::size_t code = 0; code < names.size(); ++code) {
        if (used[code]) {
            const double number = parseNumber(names[code]).value_or(INFINITY);
            keys.emplace_back(std::isnan(number) ? INFINITY : number, lowerCase(names[code]),
                              names[code]);
        }
    }
    std::ranges::sort(keys);
    Labels result{.codes = codes};
    for (auto& key : keys) {
        result.names.push_back(std::move(std::get<2>(key)));
    }
    recode(result.codes, matchNames(names, result.names));
    return result;
}

Labels Labels::rowsAt(std::span<const std::int32_t> rows) const {
    if (empty()) {
        return {};
    }
    Labels result{.names = names, .codes = {rows.begin(), rows.end()}};
    recode(result.codes, codes);
    return result;
}

std::int32_t LabelsBuilder::codeOf(std::string_view text) {
    if (text.empty()) {
        return noLabel;
    }
    const auto [entry, added] = known_.try_emplace(std::string(text), labels.names.size());
    if (added) {
        labels.names.emplace_back(text);
    }
    return entry->second;
}

std::vector<std::int32_t> matchNames(std::span<const std::string> wanted,
                                     std::span<const std::string> available) {
    boost::unordered_flat_map<std::string_view, std::int32_t> positions(available.size());
    for (std::size_t position = 0; position < available.size(); ++position) {
        positions.try_emplace(available[position], position);
    }
    std::vector<std::int32_t> result;
    result.reserve(wanted.size());
    for (const std::string& name : wanted) {
        const auto found = positions.find(name);
        result.push_back(found == positions.end() ? noLabel : found->second);
    }
    return result;
}

void recode(std::span<std::int32_t> codes, std::span<const std::int32_t> mapping) {
    if (mapping.empty()) {
        return;
    }
    parallelRanges(codes.size(), 1 << 20, [&](std::size_t begin, std::size_t end) {
        for (std::int32_t& code : codes.subspan(begin, end - begin)) {
            // Without a branch, since which rows have no label cannot be predicted.
            static_assert(noLabel == ~0);
            const std::int32_t none = code >> 31;
            code = mapping[code & ~none] | none;
        }
    });
}

} // namespace juxta
