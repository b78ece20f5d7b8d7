#pragma once

#undef signals // Qt's, and the name of a parameter in Arrow

#include <arrow/array.h>
#include <arrow/builder.h>
#include <arrow/io/file.h>
#include <arrow/table.h>
#include <filesystem>
#include <parquet/arrow/writer.h>

/// For the types of column that Juxta reads but does not write.
namespace juxta::test {

using ArrowColumn = std::shared_ptr<arrow::Array>;

inline void require(const arrow::Status& status) {
    if (!status.ok()) {
        throw std::runtime_error(status.message());
    }
}

template <typename Builder, typename Value>
ArrowColumn columnOf(const std::vector<Value>& values) {
    Builder builder;
    for (const Value& value : values) {
        require(builder.Append(value));
    }
    return static_cast<arrow::ArrayBuilder&>(builder).Finish().ValueOrDie();
}

inline ArrowColumn numberColumn(const std::vector<double>& values) {
    return columnOf<arrow::DoubleBuilder>(values);
}

inline std::filesystem::path
writeParquet(const std::filesystem::path& file,
             const std::vector<std::pair<std::string, ArrowColumn>>& columns) {
    arrow::FieldVector fields;
    arrow::ArrayVector arrays;
    for (const auto& [name, values] : columns) {
        fields.push_back(arrow::field(name, values->type()));
        arrays.push_back(values);
    }
    require(parquet::arrow::WriteTable(
        *arrow::Table::Make(arrow::schema(fields), arrays), arrow::default_memory_pool(),
        arrow::io::FileOutputStream::Open(file.string()).ValueOrDie(), 4,
        parquet::default_writer_properties(),
        parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    return file;
}

} // namespace juxta::test
