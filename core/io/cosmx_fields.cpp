#include "core/io/cosmx_fields.h"

#include "core/base/random.h"
#include "core/base/statistics.h"
#include "core/io/table.h"

namespace juxta {
namespace {

constexpr std::size_t pointsPerField = 300;

const ColumnNames globalX = {"centerxglobalpx", "xglobalpx"};
const ColumnNames globalY = {"centeryglobalpx", "yglobalpx"};
const ColumnNames localX = {"centerxlocalpx", "xlocalpx"};
const ColumnNames localY = {"centerylocalpx", "ylocalpx"};

/// Empty if the table lacks either column.
std::vector<Point> pointsIn(const Table& table, const ColumnNames& xNames,
                            const ColumnNames& yNames) {
    const auto x = table.find(xNames);
    const auto y = table.find(yNames);
    std::vector<Point> points;
    if (x && y) {
        std::ranges::transform(table.numbersOrMissing(*x), table.numbersOrMissing(*y),
                               std::back_inserter(points),
                               [](double a, double b) { return Point{a, b}; });
    }
    return points;
}

std::vector<std::uint64_t> fieldsIn(const Table& table) {
    return table.wholeNumbers(table.require({"fov"}, "the field of view (fov)"));
}

bool isFinite(Point point) {
    return std::isfinite(point.x + point.y);
}

/// The point that most of them lie close to, if there is one.
std::optional<Point> agreed(const std::vector<Point>& points, double tolerance) {
    const auto along = [&](double Point::* axis) {
        std::vector<double> values(points.size());
        std::ranges::transform(points, values.begin(), axis);
        return median(values);
    };
    const Point middle{along(&Point::x), along(&Point::y)};
    const auto close = std::ranges::count_if(
        points, [&](Point point) { return distance(point, middle) <= tolerance; });
    return 10 * close > 7 * std::ssize(points) ? std::optional(middle) : std::nullopt;
}

/// The lowest corner. Nothing where the local positions are not the pixels of such an image.
std::optional<Point> fittedCorner(const CosmxFields::Field& field, Point directions, Point size) {
    const double tolerance = 0.02 * size.y;
    const Box image = Box{.low = {}, .high = size}.grown(tolerance);
    std::vector<Point> corners;
    for (std::size_t i = 0; i < field.local.size(); ++i) {
        const Point local = field.local[i];
        if (!image.contains(local)) {
            return std::nullopt;
        }
        corners.push_back(field.global[i] - Point{directions.x > 0 ? local.x : size.x - local.x,
                                                  directions.y > 0 ? local.y : size.y - local.y});
    }
    return agreed(corners, tolerance);
}

} // namespace

void CosmxFields::readPoints(const std::filesystem::path& file, const Job& job) {
    ColumnNames wanted = {"fov"};
    for (const ColumnNames* names : {&globalX, &globalY, &localX, &localY}) {
        wanted.insert(wanted.end(), names->begin(), names->end());
    }
    // Rows go through a field from top to bottom, so its first ones would be no fair sample.
    Random random(1);
    std::map<int, std::size_t> seen;
    const auto offer = [&](int number, Point global, const Point* local) {
        if (!isFinite(global) || (local != nullptr && !isFinite(*local))) {
            return;
        }
        const std::size_t count = ++seen[number];
        const std::size_t slot = count <= pointsPerField ? count - 1 : random.below(count);
        const auto store = [&](std::vector<Point>& points, Point point) {
            points.resize(std::min(count, pointsPerField));
            points[slot] = point;
        };
        if (slot < pointsPerField) {
            store(fields[number].global, global);
            if (local != nullptr) {
                store(fields[number].local, *local);
            }
        }
    };
    Table::inPieces(file, job, wanted, [&](const Table& piece) {
        return [&offer, numbers = fieldsIn(piece), global = pointsIn(piece, globalX, globalY),
                local = pointsIn(piece, localX, localY)] {
            for (std::size_t row = 0; row < global.size(); ++row) {
                offer(static_cast<int>(numbers[row]), global[row],
                      local.empty() ? nullptr : &local[row]);
            }
        };
    });
}

void CosmxFields::readStatedPositions(const std::filesystem::path& file, double umPerPixel,
                                      const Job& job) {
    const Table table(file, job);
    const auto numbers = fieldsIn(table);
    const auto pixels = pointsIn(table, globalX, globalY);
    const auto points =
        pixels.empty() ? pointsIn(table, {"xglobalmm", "xmm"}, {"yglobalmm", "ymm"}) : pixels;
    for (std::size_t row = 0; row < points.size(); ++row) {
        if (isFinite(points[row])) {
            fields[static_cast<int>(numbers[row])].stated =
                points[row] * (pixels.empty() ? 1000 / umPerPixel : 1);
        }
    }
}

/// For each axis, positive if global positions grow with local ones, and zero if they do not tell.
Point CosmxFields::directions() const {
    Point sum;
    for (const auto& [number, field] : fields) {
        for (std::size_t i = 1; i < field.local.size(); ++i) {
            const Point local = field.local[i] - field.local[0];
            const Point global = field.global[i] - field.global[0];
            sum = sum + Point{local.x * global.x, local.y * global.y};
        }
    }
    return sum;
}

/// What to add to the stated positions so that the fields hold most of the points.
std::optional<Point> CosmxFields::shiftOntoPoints(Point size) const {
    std::optional<Point> best;
    double bestShare = 0.7;
    for (const Point shift : {Point{}, Point{0, -size.y}, Point{0, size.y}}) {
        double inside = 0;
        double all = 0;
        for (const auto& [number, field] : fields) {
            for (const Point point : field.global) {
                const auto holds = [&](const Field& candidate) {
                    return candidate.stated &&
                           Box{.low = {}, .high = size}.contains(point - *candidate.stated - shift);
                };
                // Some exports number the fields afresh in the file of positions.
                const bool isHeld =
                    field.stated ? holds(field) : std::ranges::any_of(fields, [&](const auto& any) {
                        return holds(any.second);
                    });
                inside += isHeld ? 1 : 0;
                ++all;
            }
        }
        if (inside > bestShare * all) {
            best = shift;
            bestShare = inside / all;
        }
    }
    return best;
}

CosmxFields::Layout CosmxFields::layOut(Point size) const {
    const Point signs = directions();
    Layout layout{.isTurned = signs.x < 0};
    std::vector<Point> shifts;
    for (const auto& [number, field] : fields) {
        const auto corner =
            signs.x * signs.y == 0 ? std::nullopt : fittedCorner(field, signs, size);
        if (corner) {
            layout.boxes[number] = {.low = *corner, .high = *corner + size};
            if (field.stated) {
                shifts.push_back(*corner - *field.stated);
            }
        }
    }
    const auto shift = shifts.empty() ? shiftOntoPoints(size) : agreed(shifts, 0.02 * size.y);
    if (!shift) {
        return layout;
    }
    layout.isShifted = std::abs(std::abs(shift->y) / size.y - 1) < 0.05;
    for (const auto& [number, field] : fields) {
        if (field.stated) {
            const Point corner = *field.stated + *shift;
            layout.boxes.try_emplace(number, Box{.low = corner, .high = corner + size});
        }
    }
    return layout;
}

} // namespace juxta
