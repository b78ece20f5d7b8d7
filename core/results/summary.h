#pragma once

#include "core/data/dataset.h"

namespace juxta {

struct Fact {
    std::string label;
    std::string value;
};

/// What was read and what was filtered, as the window and `juxta-cli info` show it.
std::vector<Fact> summarise(const Dataset& dataset);

std::size_t completeBuiltInPairs(const Dataset& dataset);

/// The import's notices, after those that follow from the data set itself.
std::vector<std::string> noticesOf(const Dataset& dataset);

} // namespace juxta
