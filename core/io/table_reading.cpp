// The part of Table that gets a file into Arrow's arrays.
#include "core/base/text.h"
#include "core/io/arrow_support.h"
#include "core/io/table.h"
#include "core/io/text_layout.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/csv/api.h>
#include <arrow/io/api.h>
#include <arrow/table.h>
#include <arrow/util/compression.h>
#include <format>
#include <numeric>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <utility>

namespace juxta {
namespace {

// No line of text may be longer than a block.
constexpr std::int32_t blockBytes = 8 << 20;

bool isWanted(const ColumnNames& only, const std::string& name) {
    return only.empty() || isOneOf(name, only);
}

bool isBlankRow(const arrow::RecordBatch& batch, std::int64_t row) {
    for (int column = 0; column < batch.num_columns(); ++column) {
        const auto& texts = static_cast<const arrow::StringArray&>(*batch.columns()[column]);
        if (!trimmed(texts.GetView(row)).empty()) {
            return false;
        }
    }
    return true;
}

/// The bytes of a file that may be gzipped.
struct ByteStream {
    ByteStream(const std::filesystem::path& path, const ArrowGuard& check)
        : file(check(arrow::io::ReadableFile::Open(path.string()))), stream(file) {
        if (lowerCase(path.extension().string()) == ".gz") {
            codec = check(arrow::util::Codec::Create(arrow::Compression::GZIP));
            stream = check(arrow::io::CompressedInputStream::Make(codec.get(), file));
        }
    }

    std::unique_ptr<arrow::util::Codec> codec;
    std::shared_ptr<arrow::io::ReadableFile> file;
    std::shared_ptr<arrow::io::InputStream> stream;
};

} // namespace

Table::Table(std::filesystem::path file, const Job& job, const ColumnNames& only)
    : file_(std::move(file)), job_(&job) {
    if (!std::filesystem::is_regular_file(file_)) {
        throw InputError(file_, "", "there is no such file. Check the name and the folder.");
    }
    job.report("Reading " + file_.filename().string());
    if (lowerCase(file_.extension().string()) == ".parquet") {
        try {
            readParquet(only);
        } catch (const parquet::ParquetException& failure) {
            readingGuard(file_)(arrow::Status::IOError(failure.what()));
        }
    } else {
        readText(only);
    }
}

void Table::readParquet(const ColumnNames& only) {
    const ArrowGuard check = readingGuard(file_);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.OpenFile(file_.string()));
    const auto metadata = builder.raw_reader()->metadata();

    parquet::ArrowReaderProperties properties;
    properties.set_batch_size(1 << 19);
    std::vector<int> columns;
    for (int column = 0; column < metadata->num_columns(); ++column) {
        const parquet::ColumnDescriptor& described = *metadata->schema()->Column(column);
        if (isWanted(only, described.name())) {
            columns.push_back(column);
            properties.set_read_dictionary(column,
                                           described.physical_type() == parquet::Type::BYTE_ARRAY);
        }
    }
    const auto reader = check(builder.properties(properties)->Build());
    std::vector<int> groups(metadata->num_row_groups());
    std::iota(groups.begin(), groups.end(), 0);
    const auto stream = check(reader->GetRecordBatchReader(groups, columns));

    arrow::RecordBatchVector batches;
    std::size_t rows = 0;
    while (const auto batch = check(stream->Next())) {
        check(batch->ValidateFull());
        batches.push_back(batch);
        rows += batch->num_rows();
        job_->report("Reading " + file_.filename().string(), rows, metadata->num_rows());
    }
    data_ = check(arrow::Table::FromRecordBatches(stream->schema(), batches));
    names_ = data_->ColumnNames();
}

void Table::readText(const ColumnNames& only) {
    const ArrowGuard check{.file = file_,
                           .problem = "cannot be read as a table",
                           .remedy = "Check that it is complete and saved as \"CSV UTF-8\"."};
    const auto start = check(ByteStream(file_, check).stream->Read(blockBytes));
    const TextLayout layout = detectLayout(std::string_view(*start), file_);
    firstLine_ = layout.firstDataLine;
    allowsDecimalComma_ = layout.separator != ',';
    if (std::cmp_equal(layout.dataOffset, start->size())) {
        throw InputError(file_, "", "has a header but no rows. Choose a table that holds data.");
    }

    arrow::csv::ReadOptions reading;
    reading.use_threads = false; // Keeps row numbers known
    reading.block_size = blockBytes;
    arrow::csv::ConvertOptions converting = arrow::csv::ConvertOptions::Defaults();
    for (const std::string& name : layout.columnNames) {
        // Real names may repeat or be empty.
        const std::string& key =
            reading.column_names.emplace_back(std::to_string(reading.column_names.size()));
        converting.column_types[key] = arrow::utf8();
        if (isWanted(only, name)) {
            converting.include_columns.push_back(key);
            names_.push_back(name);
        }
    }
    std::optional<InputError> badRow;
    arrow::csv::ParseOptions parsing;
    parsing.delimiter = layout.separator;
    parsing.newlines_in_values = true;
    parsing.ignore_empty_lines = false; // Keeps line numbers true
    parsing.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
        if (row.text.find_first_not_of(",;|\t ") == std::string_view::npos) {
            return arrow::csv::InvalidRowResult::Skip;
        }
        badRow.emplace(file_, std::format("line {}", firstLine_ + row.number - 1),
                       std::format("has {} where the header has {}. Complete or remove that line.",
                                   counted(row.actual_columns, "value"), row.expected_columns));
        return arrow::csv::InvalidRowResult::Error;
    };
    const auto checkRows = [&](auto result) {
        if (badRow) {
            throw InputError(*badRow);
        }
        return check(std::move(result));
    };

    // Arrow reads ahead on its own thread, so what it reads from is held until it lets go.
    const auto bytes = std::make_shared<ByteStream>(file_, check);
    check(bytes->stream->Advance(static_cast<std::int64_t>(layout.dataOffset)));
    const auto reader = checkRows(arrow::csv::StreamingReader::Make(arrow::io::default_io_context(),
                                                                    {bytes, bytes->stream.get()},
                                                                    reading, parsing, converting));
    const std::size_t fileBytes = std::filesystem::file_size(file_);
    arrow::RecordBatchVector batches;
    std::size_t rows = 0;
    while (const auto batch = checkRows(reader->Next())) {
        std::int64_t begin = 0;
        for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
            if (isBlankRow(*batch, row)) {
                blankRows_.push_back(rows + row);
                if (row > begin) {
                    batches.push_back(batch->Slice(begin, row - begin));
                }
                begin = row + 1;
            }
        }
        batches.push_back(batch->Slice(begin));
        rows += batch->num_rows();
        job_->report("Reading " + file_.filename().string(), reader->bytes_read(),
                     bytes->codec ? 0 : fileBytes);
    }
    data_ = check(arrow::Table::FromRecordBatches(reader->schema(), batches));
}

} // namespace juxta
