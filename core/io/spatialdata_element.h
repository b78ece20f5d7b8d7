#pragma once

#include "core/data/dataset.h"
#include "core/io/table.h"
#include "core/io/zarr_store.h"

#include <map>
#include <optional>

namespace juxta {

/// The points, shapes or labels of a SpatialData store, and where they lie.
struct SpatialElement {
    /// `kind` is "points", "shapes" or "labels". Labels of three dimensions are passed over.
    static std::vector<SpatialElement> all(const ZarrStore& store, const std::string& kind);

    /// From the stored coordinates of this element to those of the other. Nothing if the two share
    /// no coordinate system.
    [[nodiscard]] std::optional<Affine> into(const SpatialElement& other) const;

    [[nodiscard]] bool isLabels() const { return !pixels.empty(); }

    std::string name;
    std::string path;
    std::map<std::string, Affine> toSystem; ///< By the name of the coordinate system
    bool inMicrometres = false;             ///< As far as its transformations tell
    std::string geneColumn;
    std::string cellColumn;
    std::string pixels; ///< Of labels: the array of the full resolution
};

/// In the stored coordinates. Circles become polygons. The owners are the element's index, unless
/// it has a column of one of the `ownerNames`.
Outlines readShapes(const ZarrStore& store, const SpatialElement& shapes, Dataset& dataset,
                    const ColumnNames& ownerNames = {});

/// In pixels, owned by the number of each label.
Outlines traceLabels(const ZarrStore& store, const SpatialElement& labels, ImportSummary& summary);

} // namespace juxta
