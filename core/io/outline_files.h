#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"

namespace juxta {

/// QuPath keeps both in one file.
enum class OutlinesOf : std::uint8_t { Cells, Nuclei };

/// A table with a row per vertex, a table of shapes such as GeoParquet, or GeoJSON, in
/// the file's own units. Of several planes or parts of a shape, the largest is kept. A point is a
/// circle if the table has radii, and otherwise a ring of one vertex.
Outlines readOutlineFile(const std::filesystem::path& file, OutlinesOf what, ImportSummary& summary,
                         const Job& job);

/// Collects rings, and counts those that cannot be used.
class OutlinesBuilder {
public:
    /// Repeated vertices are dropped.
    void add(std::string_view owner, std::vector<Point> ring);
    /// The same, but of a ring that crosses itself only the largest loop is kept.
    void addUntangled(std::string_view owner, std::vector<Point> ring);
    /// `source` names the file in the notice.
    Outlines finish(const std::filesystem::path& source, ImportSummary& summary);

private:
    Ragged<Point> rings_;
    LabelsBuilder owners_;
    std::size_t unusable_ = 0;
    std::size_t untangled_ = 0;
};

/// One ring per owner.
Outlines largestOfEach(const Outlines& outlines);

/// A cell at the centre of each owner's largest ring.
Cells cellsOfOutlines(const Outlines& outlines);

} // namespace juxta
