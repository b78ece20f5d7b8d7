#include "core/io/table_writer.h"

#include "core/base/text.h"
#include "core/io/arrow_support.h"
#include "core/io/output_file.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/csv/writer.h>
#include <arrow/io/file.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/writer.h>

namespace juxta {
namespace {

constexpr std::size_t rowsPerBatch = 1 << 18;

bool looksLikeFormula(std::string_view text) {
    return text.find_first_of("=+-@\t\r") == 0 && !parseNumber(text);
}

bool needsQuotes(const Column& column) {
    const auto* labels = std::get_if<Labels>(&column.values);
    return labels != nullptr && std::ranges::any_of(labels->names, [](const std::string& name) {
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

    [[nodiscard]] std::shared_ptr<arrow::Array> array(const Labels& labels, std::size_t begin,
                                                      std::size_t count) const {
        arrow::StringBuilder builder;
        for (std::size_t row = begin; row < begin + count; ++row) {
            const std::string_view text = labels[row];
            if (text.empty()) {
                (*check)(builder.AppendNull());
            } else if (forSpreadsheets && looksLikeFormula(text)) {
                (*check)(builder.Append("'" + std::string(text)));
            } else {
                (*check)(builder.Append(text));
            }
        }
        return (*check)(builder.Finish());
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

std::size_t rowCount(const Column& column) {
    return std::visit(
        []<typename Values>(const Values& values) {
            if constexpr (std::is_same_v<Values, Labels>) {
                return values.codes.size();
            } else {
                return values.size();
            }
        },
        column.values);
}

} // namespace

void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job) {
    const ArrowGuard check{
        .file = file, .problem = "cannot be written", .remedy = "Check that the disk has room."};
    const std::string extension = lowerCase(file.extension().string());
    const BatchMaker maker{
        .columns = &columns, .check = &check, .forSpreadsheets = extension != ".parquet"};
    const std::size_t rows = rowCount(columns.front());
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
            parquet::WriterProperties::Builder properties;
            properties.compression(arrow::Compression::SNAPPY)->disable_dictionary();
            for (const Column& column : columns) {
                if (std::holds_alternative<Labels>(column.values)) {
                    properties.enable_dictionary(column.name);
                }
            }
            writeAll(check(parquet::arrow::FileWriter::Open(*schema, arrow::default_memory_pool(),
                                                            stream, properties.build())));
        }
        check(stream->Close());
    });
}

} // namespace juxta
