#include "core/cell_types/type_edits.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <algorithm>
#include <numeric>

namespace juxta {
namespace {

std::string checked(std::string_view name) {
    if (trimmed(name).empty()) {
        throw InputError("A cell type needs a name.");
    }
    return std::string(trimmed(name));
}

ColouredTypes withoutEmptyTypes(const ColouredTypes& all) {
    const std::vector<std::size_t> counts = countLabels(all.types);
    ColouredTypes kept{.types = {.codes = all.types.codes}};
    std::vector<std::int32_t> mapping(counts.size(), noLabel);
    for (std::size_t type = 0; type < counts.size(); ++type) {
        if (counts[type] > 0) {
            mapping[type] = static_cast<std::int32_t>(kept.colours.size());
            kept.types.names.push_back(all.types.names[type]);
            kept.colours.push_back(all.colours[type]);
        }
    }
    recode(kept.types.codes, mapping);
    return kept;
}

ColouredTypes joined(ColouredTypes all, std::span<const std::int32_t> chosen, std::int32_t into) {
    std::vector<std::int32_t> mapping(all.colours.size());
    std::iota(mapping.begin(), mapping.end(), 0);
    for (const std::int32_t type : chosen) {
        mapping[type] = into;
    }
    recode(all.types.codes, mapping);
    return withoutEmptyTypes(all);
}

} // namespace

std::vector<std::size_t> countLabels(const Labels& labels) {
    std::vector<std::size_t> counts(labels.names.size());
    for (const std::int32_t code : labels.codes) {
        if (code != noLabel) {
            ++counts[code];
        }
    }
    return counts;
}

ColouredTypes ColouredTypes::renamed(std::int32_t type, std::string_view name) const {
    const std::string wanted = checked(name);
    if (const std::int32_t other = matchNames({&wanted, 1}, types.names).front();
        other != noLabel) {
        return joined(*this, {&type, 1}, other);
    }
    ColouredTypes result = *this;
    result.types.names[type] = wanted;
    return result;
}

ColouredTypes ColouredTypes::merged(std::span<const std::int32_t> chosen) const {
    const std::vector<std::size_t> counts = countLabels(types);
    return joined(*this, chosen,
                  std::ranges::max(chosen, {}, [&](auto type) { return counts[type]; }));
}

ColouredTypes ColouredTypes::withType(std::span<const std::uint32_t> cells,
                                      std::string_view name) const {
    const std::string wanted = checked(name);
    ColouredTypes result = *this;
    std::int32_t code = matchNames({&wanted, 1}, types.names).front();
    if (code == noLabel) {
        code = static_cast<std::int32_t>(colours.size());
        const std::vector<Colour> palette = paletteColours(colours.size() + 1);
        const auto unused = std::ranges::find_if(
            palette, [&](Colour colour) { return std::ranges::count(colours, colour) == 0; });
        result.types.names.push_back(wanted);
        result.colours.push_back(unused != palette.end() ? *unused : palette.back());
    }
    for (const std::uint32_t cell : cells) {
        result.types.codes[cell] = code;
    }
    return withoutEmptyTypes(result);
}

} // namespace juxta
