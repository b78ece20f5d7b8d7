#pragma once

#include "core/charts/colours.h"
#include "core/data/labels.h"

namespace juxta {

/// Types and a colour for each. Every edit leaves the others their colours and their order.
struct ColouredTypes {
    Labels types;
    std::vector<Colour> colours;

    /// The name of another type merges the two. Throws InputError for an empty one.
    [[nodiscard]] ColouredTypes renamed(std::int32_t type, std::string_view name) const;
    /// The largest of them takes in the rest.
    [[nodiscard]] ColouredTypes merged(std::span<const std::int32_t> chosen) const;
    /// Gives the cells a type of that name, which may be a new one.
    [[nodiscard]] ColouredTypes withType(std::span<const std::uint32_t> cells,
                                         std::string_view name) const;
};

std::vector<std::size_t> countLabels(const Labels& labels);

} // namespace juxta
