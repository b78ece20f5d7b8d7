#pragma once

#include "core/base/job.h"
#include "core/data/geometry.h"

#include <map>
#include <optional>
#include <vector>

namespace juxta {

/// Where the fields of view of a CosMx run lie, in global pixels.
///
/// The file of field positions means another corner in some versions, and lists the fields
/// mirrored in others. So the cells of a field place it, by their local and global positions, and
/// that file serves only for the rest.
class CosmxFields {
public:
    struct Field {
        std::vector<Point> global; ///< A sample of its cells or transcripts
        std::vector<Point> local;  ///< The same, if the table has them
        std::optional<Point> stated;
    };

    struct Layout {
        std::map<int, Box> boxes; ///< Of the fields that can be placed
        bool isTurned = false;    ///< Global X runs against local X
        bool isShifted = false;   ///< The stated positions are one field height off
    };

    /// From a table of cells, vertices or transcripts.
    void readPoints(const std::filesystem::path& file, const Job& job);
    void readStatedPositions(const std::filesystem::path& file, double umPerPixel, const Job& job);

    /// For fields of that many pixels.
    [[nodiscard]] Layout layOut(Point size) const;

    std::map<int, Field> fields;

private:
    [[nodiscard]] Point directions() const;
    [[nodiscard]] std::optional<Point> shiftOntoPoints(Point size) const;
};

} // namespace juxta
