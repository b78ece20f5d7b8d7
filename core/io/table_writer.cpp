#include "core/io/table_writer.h"

#include "core/base/parallel.h"
#include "core/base/pipeline.h"
#include "core/base/text.h"
#include "core/data/team.h"
#include "core/io/arrow_support.h"
#include "core/io/output_file.h"
#include "core/io/team_table.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/array/builder_binary.h>
#include <arrow/array/builder_primitive.h>
#include <arrow/csv/writer.h>
#include <arrow/io/file.h>
#include <arrow/io/memory.h>
#include <arrow/ipc/reader.h>
#include <arrow/ipc/writer.h>
#include <arrow/record_batch.h>
#include <arrow/util/key_value_metadata.h>
#include <arrow/util/thread_pool.h>
#include <parquet/arrow/writer.h>
#include <utility>

namespace juxta {
namespace {

constexpr std::size_t rowsPerBatch = 1 << 20; // And per row group
constexpr std::size_t rowsPerTextPart = 1 << 15;

bool looksLikeFormula(std::string_view text) {
    return text.substr(0, 1).find_first_of("=+-@\t\r") == 0 && !parseNumber(text);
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
    std::optional<std::span<const std::string>> geometries;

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

    [[nodiscard]] std::shared_ptr<arrow::Array> array(const ComputedLabels& labels,
                                                      std::size_t begin, std::size_t count) const {
        return forSpreadsheets ? texts(labels, begin, count) : encoded(labels, begin, count);
    }

    [[nodiscard]] std::shared_ptr<arrow::Array> texts(const ComputedLabels& labels,
                                                      std::size_t begin, std::size_t count) const {
        // The names lie all over memory, and a loop that only looks them up waits for many at once.
        std::vector<std::string_view> names(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::int32_t code = labels.codes.at(begin + i);
            names[i] = code == noLabel ? std::string_view() : labels.names[code];
        }
        arrow::StringBuilder builder;
        for (const std::string_view name : names) {
            if (name.empty()) {
                (*check)(builder.AppendNull());
            } else if (looksLikeFormula(name)) {
                (*check)(builder.Append("'" + std::string(name)));
            } else {
                (*check)(builder.Append(name));
            }
        }
        return (*check)(builder.Finish());
    }

    /// With a dictionary of the names in these rows, so that Parquet need not hash each row's.
    [[nodiscard]] std::shared_ptr<arrow::Array>
    encoded(const ComputedLabels& labels, std::size_t begin, std::size_t count) const {
        arrow::StringBuilder dictionary;
        std::vector<std::int32_t> entryOf(labels.names.size(), noLabel);
        arrow::Int32Builder entries;
        (*check)(entries.Reserve(static_cast<std::int64_t>(count)));
        for (std::size_t row = begin; row < begin + count; ++row) {
            const std::int32_t code = labels.codes.at(row);
            if (code != noLabel && entryOf[code] == noLabel && !labels.names[code].empty()) {
                entryOf[code] = static_cast<std::int32_t>(dictionary.length());
                (*check)(dictionary.Append(labels.names[code]));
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
        if (geometries) {
            arrow::BinaryBuilder builder;
            for (const std::string& bytes : geometries->subspan(begin, count)) {
                (*check)(builder.Append(bytes));
            }
            arrays.push_back((*check)(builder.Finish()));
            fields.push_back(arrow::field("geometry", arrow::binary()));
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

using ReportRows = std::function<void(std::size_t written)>;

/// Formatting takes longer than the disk does, so parts are formatted side by side.
void writeText(arrow::io::OutputStream& stream, const BatchMaker& maker, std::size_t rows,
               char delimiter, const ReportRows& report) {
    using arrow::csv::QuotingStyle;
    const ArrowGuard& check = *maker.check;
    arrow::csv::WriteOptions options;
    options.delimiter = delimiter;
    options.quoting_header = QuotingStyle::None;
    options.quoting_style = std::ranges::any_of(*maker.columns, needsQuotes) ? QuotingStyle::Needed
                                                                             : QuotingStyle::None;
    check(arrow::csv::WriteCSV(*maker.batch(0, 0), options, &stream));
    options.include_header = false;
    const auto format = [&](std::size_t begin) {
        const auto text = check(arrow::io::BufferOutputStream::Create());
        check(arrow::csv::WriteCSV(*maker.batch(begin, std::min(rowsPerTextPart, rows - begin)),
                                   options, text.get()));
        return check(text->Finish());
    };
    std::size_t next = 0;
    pipeline::run([&]() -> pipeline::Part {
        if (next >= rows) {
            return {};
        }
        return [&, begin = std::exchange(next, next + rowsPerTextPart)](const auto& then) {
            then([&, begin, text = format(begin)] {
                report(begin);
                check(stream.Write(text));
            });
        };
    });
}

using BatchSink = std::function<void(const arrow::RecordBatch&)>;

/// Passes each rank's rows to the lead in turn, so that it holds one batch at a time.
void forEachBatch(const BatchMaker& maker, std::size_t rows, const BatchSink& atLead) {
    const ArrowGuard& check = *maker.check;
    const auto batchAt = [&](std::size_t begin) {
        return maker.batch(begin, std::min(rowsPerBatch, rows - begin));
    };
    for (std::size_t begin = 0; begin < rows && team::leads(); begin += rowsPerBatch) {
        atLead(*batchAt(begin));
    }
    const std::vector<std::size_t> rowsOfRank = team::joined(std::vector{rows});
    for (std::size_t sender = 1; sender < team::size(); ++sender) {
        for (std::size_t begin = 0; begin < rowsOfRank[sender]; begin += rowsPerBatch) {
            const auto packed = check(arrow::io::BufferOutputStream::Create());
            if (sender == team::rank()) {
                check(arrow::ipc::WriteRecordBatchStream({batchAt(begin)}, {}, packed.get()));
            }
            const auto sent = check(packed->Finish());
            auto arrived = team::collectAt(0, sent->span_as<std::uint8_t>()).values;
            if (team::leads()) {
                arrow::io::BufferReader bytes(arrow::Buffer::FromVector(std::move(arrived)));
                atLead(*check(check(arrow::ipc::RecordBatchStreamReader::Open(&bytes))->Next()));
            }
        }
    }
}

void writeParquet(const std::shared_ptr<arrow::io::OutputStream>& stream, const BatchMaker& maker,
                  std::size_t rows, const ReportRows& report) {
    const ArrowGuard& check = *maker.check;
    const auto threads = check(arrow::internal::ThreadPool::Make(
        std::min(threadCount(), static_cast<int>(maker.columns->size()))));
    parquet::ArrowWriterProperties::Builder encoding;
    encoding.set_use_threads(threadCount() > 1)->set_executor(threads.get());
    const auto writer = check(parquet::arrow::FileWriter::Open(
        *maker.batch(0, 0)->schema(), arrow::default_memory_pool(), stream,
        parquetProperties(*maker.columns), encoding.build()));
    std::size_t written = 0;
    forEachBatch(maker, rows, [&](const arrow::RecordBatch& batch) {
        report(std::min(rows, std::exchange(written, written + batch.num_rows())));
        check(writer->WriteRecordBatch(batch));
    });
    if (maker.geometries) {
        check(writer->AddKeyValueMetadata(arrow::key_value_metadata(
            {"geo"}, {R"({"version":"1.0.0","primary_column":"geometry","columns":{"geometry":)"
                      R"({"encoding":"WKB","geometry_types":[],"crs":null}}})"})));
    }
    check(writer->Close());
}

void write(const std::filesystem::path& file, const Columns& columns,
           std::optional<std::span<const std::string>> geometries, const Job& job) {
    const ArrowGuard check = writingGuard(file);
    const std::string extension = lowerCase(file.extension().string());
    const BatchMaker maker{.columns = &columns,
                           .check = &check,
                           .forSpreadsheets = extension != ".parquet" && !geometries,
                           .geometries = geometries};
    const std::size_t rows = std::visit(RowCount(), columns.front().values);
    const auto report = [&](std::size_t written) {
        job.report("Writing " + file.filename().string(), written, rows);
    };
    if (!team::leads()) {
        forEachBatch(maker, rows, {});
        return;
    }
    writeAtomically(file, [&](const std::filesystem::path& temporary) {
        const auto stream = check(arrow::io::FileOutputStream::Open(temporary.string()));
        if (maker.forSpreadsheets) {
            writeText(*stream, maker, rows, extension == ".tsv" ? '\t' : ',', report);
        } else {
            writeParquet(stream, maker, rows, report);
        }
        check(stream->Close());
    });
}

} // namespace

void team::writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job) {
    write(file, columns, std::nullopt, job);
}

void writeTable(const std::filesystem::path& file, const Columns& columns, const Job& job) {
    const team::Scope alone(nullptr);
    write(file, columns, std::nullopt, job);
}

void writeGeoParquet(const std::filesystem::path& file, const Columns& columns,
                     std::span<const std::string> geometries, const Job& job) {
    const team::Scope alone(nullptr);
    write(file, columns, geometries, job);
}

} // namespace juxta
