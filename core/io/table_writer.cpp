#include "core/io/table_writer.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/arrow_support.h"
#include "core/io/output_file.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/csv/writer.h>
#include <arrow/io/file.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>
#include <arrow/util/thread_pool.h>
#include <parquet/arrow/writer.h>

namespace juxta {
namespace {

constexpr std::size_t rowsPerBatch = 1 << 20; // And per row group

bool looksLikeFormula(std::string_view text) {
    return text.find_first_of("=+-@\t\r") == 0 && !parseNumber(text);
}

std::span<const std::string> namesIn(const Column& column) {
    return std::visit(
        [](const auto& values) -> std::span<const std::string> {
            if constexpr (requires { values.names; }) {
                return values.names;
            } else {
                return {};
            }
        },
        column.values);
}

bool needsQuotes(const Column& column) {
    return std::ranges::any_of(namesIn(column), [](const std::string& name) {
        return name.find_first_of(",;\t\"\r\n") != std::string::npos;
    });
}

/// Presents a range of rows to Arrow.
struct BatchMaker {
    const Columns* columns;
    const ArrowGuard* check;
    bool forSpreadsheets;

    template <typename Number>
    [[nodiscard]] std::shared_ptr<arrow::Array> array(const std::vector<Number>& values,
                                                      std::size_t begin, std::size_t count) const {
        return std::make_shared<typename arrow::CTypeTraits<Number>::ArrayType>(
            count, arrow::Buffer::Wrap(values.data() + begin, count));
    }

    template <typename Number>
    [[nodiscard]] std::shared_ptr<arrow::Array> array(const Computed<Number>& values,
                                                      std::size_t begin, std::size_t count) const {
        std::vector<Number> numbers(count);
        for (std::size_t i = 0; i < count; ++i) {
            numbers[i] = values.at(begin + i);
        }
        return std::make_shared<typename arrow::CTypeTraits<Number>::ArrayType>(
            count, arrow::Buffer::FromVector(std::move(numbers)));
    }

    [[nodiscard]] std::shared_ptr<arrow::Array> array(const Labels& labels, std::size_t begin,
                                                      std::size_t count) const {
        return array(ComputedLabels{.names = labels.names, .codes = viewOf(labels.codes)}, begin,
                     count);
    }

    /// With a dictionary of the names in these rows, so that Parquet need not hash each row's.
    [[nodiscard]] std::shared_ptr<arrow::Array> array(const ComputedLabels& labels,
                                                      std::size_t begin, std::size_t count) const {
        arrow::StringBuilder dictionary;
        std::vector<std::int32_t> entryOf(labels.names.size(), noLabel);
        arrow::Int32Builder entries;
        (*check)(entries.Reserve(static_cast<std::int64_t>(count)));
        for (std::size_t row = begin; row < begin + count; ++row) {
            const std::int32_t code = labels.codes.at(row);
            if (code != noLabel && entryOf[code] == noLabel && !labels.names[code].empty()) {
                entryOf[code] = static_cast<std::int32_t>(dictionary.length());
                const std::string& name = labels.names[code];
                (*check)(dictionary.Append(forSpreadsheets && looksLikeFormula(name) ? "'" + name
                                                                                     : name));
            }
            if (code == noLabel || entryOf[code] == noLabel) {
                entries.UnsafeAppendNull();
            } else {
                entries.UnsafeAppend(entryOf[code]);
            }
        }
        return std::make_shared<arrow::DictionaryArray>(
            arrow::dictionary(arrow::int32(), arrow::utf8()), (*check)(entries.Finish()),
            (*check)(dictionary.Finish()));
    }

    [[nodiscard]] std::shared_ptr<arrow::RecordBatch> batch(std::size_t begin,
                                                            std::size_t count) const {
        arrow::FieldVector fields;
        arrow::ArrayVector arrays;
        for (const Column& column : *columns) {
            arrays.push_back(std::visit(
                [&](const auto& values) { return array(values, begin, count); }, column.values));
            fields.push_back(arrow::field(column.name, arrays.back()->type()));
        }
        return arrow::RecordBatch::Make(arrow::schema(fields), static_cast<std::int64_t>(count),
                                        arrays);
    }
};

struct RowCount {
    template <typename Number>
    std::size_t operator()(const std::vector<Number>& values) const {
        return values.size();
    }
    template <typename Number>
    std::size_t operator()(const Computed<Number>& values) const {
        return values.size;
    }
    std::size_t operator()(const auto& labels) const { return (*this)(labels.codes); }
};

std::shared_ptr<parquet::WriterProperties> parquetProperties(const Columns& columns) {
    parquet::WriterProperties::Builder properties;
    properties.compression(arrow::Compression::SNAPPY)->disable_dictionary();
    properties.max_row_group_length(rowsPerBatch)->dictionary_pagesize_limit(64 << 20);
    for (const Column& column : columns) {
        if (!namesIn(column).empty()) {
            // The least and greatest name cost more than all the rest of the writing.
            properties.enable_dictionary(column.name)->disable_statistics(column.name);
        }
    }
    return properties.build();
}

} // namespace

void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job) {
    const ArrowGuard check{
        .file = file, .problem = "cannot be written", .remedy = "Check that the disk has room."};
    const std::string extension = lowerCase(file.extension().string());
    const BatchMaker maker{
        .columns = &columns, .check = &check, .forSpreadsheets = extension != ".parquet"};
    const std::size_t rows = std::visit(RowCount(), columns.front().values);
    const auto writeAll = [&](const auto& writer) {
        for (std::size_t begin = 0; begin < rows; begin += rowsPerBatch) {
            job.report("Writing " + file.filename().string(), begin, rows);
            check(writer->WriteRecordBatch(
                *maker.batch(begin, std::min(rowsPerBatch, rows - begin))));
        }
        check(writer->Close());
    };
    writeAtomically(file, [&](const std::filesystem::path& temporary) {
        const auto stream = check(arrow::io::FileOutputStream::Open(temporary.string()));
        const auto schema = maker.batch(0, 0)->schema();
        if (maker.forSpreadsheets) {
            using arrow::csv::QuotingStyle;
            arrow::csv::WriteOptions options;
            options.delimiter = extension == ".tsv" ? '\t' : ',';
            options.quoting_header = QuotingStyle::None;
            options.quoting_style = std::ranges::any_of(columns, needsQuotes) ? QuotingStyle::Needed
                                                                              : QuotingStyle::None;
            writeAll(check(arrow::csv::MakeCSVWriter(stream, schema, options)));
        } else {
            const auto threads = check(arrow::internal::ThreadPool::Make(
                std::min(threadCount(), static_cast<int>(columns.size()))));
            parquet::ArrowWriterProperties::Builder encoding;
            encoding.set_use_threads(threadCount() > 1)->set_executor(threads.get());
            writeAll(check(parquet::arrow::FileWriter::Open(*schema, arrow::default_memory_pool(),
                                                            stream, parquetProperties(columns),
                                                            encoding.build())));
        }
        check(stream->Close());
    });
}

} // namespace juxta
