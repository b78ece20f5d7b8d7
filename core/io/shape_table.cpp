#include "core/io/shape_table.h"

#include "core/io/arrow_support.h"
#include "core/spatial/rings.h"

#include <arrow/array.h>
#include <arrow/chunked_array.h>
#include <parquet/arrow/reader.h>

namespace juxta {
namespace {

/// Null unless the file is Parquet and the column holds lists or coordinates.
std::shared_ptr<arrow::ChunkedArray> nestedColumn(const Table& table, std::size_t column) {
    const ArrowGuard check = readingGuard(table.file());
    parquet::arrow::FileReaderBuilder builder;
    if (!builder.OpenFile(table.file().string()).ok()) {
        return nullptr;
    }
    const auto reader = check(builder.Build());
    std::shared_ptr<arrow::Schema> schema;
    check(reader->GetSchema(&schema));
    const int field = schema->GetFieldIndex(table.columnNames()[column]);
    std::shared_ptr<arrow::ChunkedArray> values;
    if (field >= 0 && schema->field(field)->type()->num_fields() > 0) {
        check(reader->ReadColumn(field, &values));
        check(values->ValidateFull());
    }
    return values;
}

/// NaN for anything but a struct of X and Y, the one form that GeoParquet allows.
Point pointAt(const arrow::Array& points, std::int64_t row) {
    if (points.type_id() != arrow::Type::STRUCT || points.num_fields() < 2 || points.IsNull(row)) {
        return {NAN, NAN};
    }
    const auto along = [&](int axis) -> double {
        const auto* values = dynamic_cast<const arrow::DoubleArray*>(
            dynamic_cast<const arrow::StructArray&>(points).field(axis).get());
        return values == nullptr ? NAN : values->Value(row);
    };
    return {along(0), along(1)};
}

/// Lists hold polygons, then rings, then points. A polygon's outer ring is its largest.
std::vector<Point> ringAt(const arrow::Array& shapes, std::int64_t row) {
    const auto* lists = dynamic_cast<const arrow::ListArray*>(&shapes);
    if (lists == nullptr) {
        return {pointAt(shapes, row)};
    }
    const arrow::Array& items = *lists->values();
    std::vector<Point> ring;
    for (std::int64_t item = lists->value_offset(row); item < lists->value_offset(row + 1);
         ++item) {
        if (items.type_id() == arrow::Type::LIST) {
            keepLarger(ring, ringAt(items, item));
        } else {
            ring.push_back(pointAt(items, item));
        }
    }
    return ring;
}

} // namespace

void addShapes(const Table& table, std::size_t geometry, std::span<const std::string> owners,
               OutlinesBuilder& builder, const Job& job) {
    const auto radius = table.find({"radius"});
    const auto radii = radius ? table.numbersOrMissing(*radius) : std::vector<double>();
    std::size_t row = 0;
    const auto add = [&](std::vector<Point> ring) {
        job.throwIfCancelled();
        if (row < owners.size()) {
            builder.addUntangled(owners[row], ring.size() == 1 && radius
                                                  ? circleAround(ring[0], radii[row])
                                                  : std::move(ring));
        }
        ++row;
    };
    const auto nested = nestedColumn(table, geometry);
    if (!nested) {
        table.forEachBinary(geometry, [&](std::string_view bytes) { add(ringOfWkb(bytes)); });
        return;
    }
    for (const auto& chunk : nested->chunks()) {
        for (std::int64_t item = 0; item < chunk->length(); ++item) {
            add(ringAt(*chunk, item));
        }
    }
}

} // namespace juxta
