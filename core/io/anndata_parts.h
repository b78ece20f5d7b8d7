#pragma once

#include "core/data/dataset.h"
#include "core/io/anndata_frame.h"
#include "core/io/import_options.h"

namespace juxta {

/// An AnnData object in either kind of store, for readers that take only some of its parts.
class AnnData {
public:
    /// `root` is the object's group with a slash at the end, or empty.
    AnnData(const ArrayStore& store, const std::string& root)
        : store_(&store), root_(root), obs_(store, root + "obs") {}

    [[nodiscard]] const AnnDataFrame& obs() const { return obs_; }

    /// The other parts need the ids of the cells to be in the data set.
    void readExpression(Dataset& dataset, const ImportOptions& options) const;
    /// Returns false if the object has none.
    bool readPositions(Dataset& dataset, const ImportOptions& options) const;
    /// Turns Visium's pixels into micrometres, if the spots are spaced as its scale factors say.
    void applyScaleFactors(Dataset& dataset) const;
    /// Types and samples, which need the positions.
    void readAnnotations(Dataset& dataset, const ImportOptions& options) const;

    /// Every part.
    void read(Dataset& dataset, const ImportOptions& options) const;

    void requireDistinct(const std::vector<std::string>& ids) const;
    [[nodiscard]] InputError lackOfPositions() const;

private:
    const ArrayStore* store_;
    std::string root_;
    AnnDataFrame obs_;
};

} // namespace juxta
