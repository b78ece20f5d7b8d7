#pragma once

#include "core/io/spatialdata_element.h"

namespace juxta {

/// The elements of a SpatialData store that make up one data set.
struct SpatialDataParts {
    /// `part` names elements, with commas between them. Throws Ambiguity where it must name more.
    SpatialDataParts(const ZarrStore& store, const std::string& part);

    /// The element whose stored coordinates the data set takes. Null if there is none.
    [[nodiscard]] const SpatialElement* frame() const;

    std::string table;                   ///< Its path, or empty
    std::size_t regionCount = 0;         ///< How many elements the table describes
    std::vector<SpatialElement> regions; ///< Those of them that are shapes or labels
    std::optional<SpatialElement> points;
    std::optional<SpatialElement> nuclei;
    std::optional<SpatialElement> cells;
    std::vector<std::string> unused; ///< The names of the other tables, points and shapes
};

} // namespace juxta
