// The part of Table that gets a file into Arrow's arrays.
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/arrow_support.h"
#include "core/io/table.h"
#include "core/io/text_blocks.h"
#include "core/io/vendor_folder.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/csv/api.h>
#include <arrow/io/api.h>
#include <arrow/table.h>
#include <arrow/util/utf8.h>
#include <format>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <utility>

namespace juxta {

namespace fs = std::filesystem;

namespace {

/// Row numbers must fit 32 bits.
constexpr std::int64_t mostRows = 4'000'000'000;

using Finishers = std::vector<std::function<void()>>;

bool isParquet(const fs::path& file) {
    if (!fs::is_regular_file(file)) {
        throw InputError(file, "", "there is no such file. Check the name and the folder.");
    }
    requireUnpacked(file);
    return lowerCase(file.extension().string()) == ".parquet";
}

bool isWanted(const ColumnNames& only, const std::string& name) {
    return only.empty() || isOneOf(name, only);
}

bool isBlankRow(const arrow::RecordBatch& batch, std::int64_t row) {
    return std::ranges::all_of(batch.columns(), [row](const auto& column) {
        return column->type_id() == arrow::Type::FLOAT
                   ? column->IsNull(row)
                   : trimmed(static_cast<const arrow::StringArray&>(*column).GetView(row)).empty();
    });
}

std::shared_ptr<parquet::FileMetaData> parquetMetadata(const fs::path& file) {
    parquet::arrow::FileReaderBuilder builder;
    readingGuard(file)(builder.OpenFile(file.string()));
    auto metadata = builder.raw_reader()->metadata();
    if (metadata->num_rows() < 0 || metadata->num_rows() > mostRows) {
        throw InputError(file, "",
                         "claims more than the limit of 4 billion rows. Use a part of the data.");
    }
    return metadata;
}

/// Parts are converted side by side, and finished in their order.
void runWave(std::size_t parts, const Job& job,
             const std::function<Finishers(std::size_t)>& convert) {
    std::vector<Finishers> finishers(parts);
    std::vector<std::exception_ptr> failures(parts); // So that the first in the file is reported
    parallelFor(parts, 1, job, [&](std::size_t part) {
        try {
            finishers[part] = convert(part);
        } catch (...) {
            failures[part] = std::current_exception();
        }
    });
    for (std::size_t part = 0; part < parts; ++part) {
        if (failures[part]) {
            std::rethrow_exception(failures[part]);
        }
        std::ranges::for_each(finishers[part], [](const auto& finish) { finish(); });
    }
}

} // namespace

Table::Table(fs::path file, const Job& job, const ColumnNames& only)
    : file_(std::move(file)), job_(&job) {
    collect([&](const PieceReader& read) { inPieces(file_, job, only, read); });
}

Table::Table(fs::path file, const TextLayout& layout, const Job& job)
    : file_(std::move(file)), job_(&job) {
    collect([&](const PieceReader& read) { textInPieces(file_, job, layout, {}, read); });
}

Table Table::ofValues(const fs::path& file, const Job& job,
                      const std::function<bool(const std::string&)>& isValue) {
    if (isParquet(file)) {
        return {file, job};
    }
    try {
        const std::string start = startOfText(file);
        TextLayout layout = detectLayout(start, file);
        Table sample(std::shared_ptr<arrow::Table>(), file, job);
        sample.parseText(std::string_view(start).substr(layout.dataOffset), layout.firstDataLine,
                         layout, {});
        for (std::size_t column = 0; column < layout.columnNames.size(); ++column) {
            // The first may be ids under any name.
            layout.readAsFloat.push_back(column > 0 && isValue(layout.columnNames[column]) &&
                                         sample.holdsNumbers(column));
        }
        return {file, layout, job};
    } catch (const InputError&) {
        // As text, decimal commas are understood and a bad value is named with its place.
        return {file, job};
    }
}

void Table::collect(const std::function<void(const PieceReader&)>& scan) {
    std::vector<std::shared_ptr<arrow::Table>> pieces;
    std::size_t rows = 0;
    scan([&](const Table& piece) {
        return [&, piece] {
            for (const Place place : piece.places_) {
                places_.push_back({.row = rows + place.row, .line = place.line});
            }
            rows += piece.rowCount();
            pieces.push_back(piece.data_);
            names_ = piece.names_;
            separator_ = piece.separator_;
        };
    });
    data_ = readingGuard(file_)(arrow::ConcatenateTables(pieces));
}

std::vector<std::string> Table::headerOf(const fs::path& file) {
    if (!isParquet(file)) {
        return detectLayout(startOfText(file), file).columnNames;
    }
    const auto metadata = parquetMetadata(file);
    std::vector<std::string> names;
    names.reserve(metadata->num_columns());
    for (int column = 0; column < metadata->num_columns(); ++column) {
        names.push_back(metadata->schema()->Column(column)->name());
    }
    return names;
}

void Table::inPieces(const fs::path& file, const Job& job, const ColumnNames& only,
                     const PieceReader& read) {
    job.report("Reading " + file.filename().string());
    if (!isParquet(file)) {
        textInPieces(file, job, detectLayout(startOfText(file), file), only, read);
        return;
    }
    try {
        parquetInPieces(file, job, only, read);
    } catch (const parquet::ParquetException& failure) {
        readingGuard(file)(arrow::Status::IOError(failure.what()));
    }
}

void Table::parquetInPieces(const fs::path& file, const Job& job, const ColumnNames& only,
                            const PieceReader& read) {
    const ArrowGuard check = readingGuard(file);
    const auto metadata = parquetMetadata(file);
    parquet::ArrowReaderProperties properties;
    properties.set_batch_size(1 << 17);
    properties.set_pre_buffer(false);
    std::vector<int> columns;
    for (int column = 0; column < metadata->num_columns(); ++column) {
        const parquet::ColumnDescriptor& described = *metadata->schema()->Column(column);
        if (isWanted(only, described.name())) {
            columns.push_back(column);
            properties.set_read_dictionary(column,
                                           described.physical_type() == parquet::Type::BYTE_ARRAY);
        }
    }
    const auto readGroups = [&](const std::vector<int>& groups, std::size_t row) {
        parquet::arrow::FileReaderBuilder builder;
        check(
            builder.OpenFile(file.string(), false, parquet::default_reader_properties(), metadata));
        const auto reader = check(builder.properties(properties)->Build());
        const auto stream = check(reader->GetRecordBatchReader(groups, columns));
        Finishers finishers;
        const auto pass = [&](const arrow::RecordBatchVector& batches) {
            Table piece(check(arrow::Table::FromRecordBatches(stream->schema(), batches)), file,
                        job);
            piece.names_ = piece.data_->ColumnNames();
            piece.places_ = {{.line = row + 1}};
            piece.rowsInFile_ = metadata->num_rows();
            row += piece.rowCount();
            finishers.push_back(read(piece));
        };
        while (const auto batch = check(stream->Next())) {
            job.throwIfCancelled();
            check(batch->ValidateFull());
            pass({batch});
        }
        if (finishers.empty()) {
            pass({}); // An empty table still has columns
        }
        return finishers;
    };

    const std::size_t groups = metadata->num_row_groups();
    std::vector<std::size_t> firstRows = {0};
    for (std::size_t group = 0; group < groups; ++group) {
        firstRows.push_back(firstRows.back() +
                            metadata->RowGroup(static_cast<int>(group))->num_rows());
    }
    if (groups == 0) {
        readGroups({}, 0).front()();
    }
    const std::size_t wave = threadCount();
    for (std::size_t first = 0; first < groups; first += wave) {
        job.report("Reading " + file.filename().string(), first, groups);
        runWave(std::min(wave, groups - first), job, [&](std::size_t part) {
            return readGroups({static_cast<int>(first + part)}, firstRows[first + part]);
        });
    }
}

void Table::textInPieces(const fs::path& file, const Job& job, const TextLayout& layout,
                         const ColumnNames& only, const PieceReader& read) {
    TextBlocks blocks(file, layout);
    const std::size_t perWave = 4 * threadCount(); // So that threads end at about the same time
    std::vector<TextBlocks::Block> wave = blocks.next(perWave);
    if (wave.empty()) {
        throw InputError(file, "", "has a header but no rows. Choose a table that holds data.");
    }
    for (; !wave.empty(); wave = blocks.next(perWave)) {
        runWave(wave.size(), job, [&](std::size_t part) {
            Table piece(std::shared_ptr<arrow::Table>(), file, job);
            piece.parseText(wave[part].text, wave[part].firstLine, layout, only);
            return Finishers{read(piece)};
        });
        job.report("Reading " + file.filename().string(), blocks.fileBytesRead(),
                   fs::file_size(file));
    }
}

void Table::parseText(std::string_view text, std::size_t firstLine, const TextLayout& layout,
                      const ColumnNames& only) {
    separator_ = layout.separator;
    arrow::csv::ReadOptions reading;
    reading.use_threads = false; // Keeps row numbers known
    reading.block_size = static_cast<std::int32_t>(text.size() + 1);
    arrow::csv::ConvertOptions converting = arrow::csv::ConvertOptions::Defaults();
    converting.null_values = {""};
    // Checking the whole block is many times faster than checking each value.
    arrow::util::InitializeUTF8();
    converting.check_utf8 = !arrow::util::ValidateUTF8(text);
    for (const std::string& name : layout.columnNames) {
        // Real names may repeat or be empty.
        const std::string& key =
            reading.column_names.emplace_back(std::to_string(reading.column_names.size()));
        const bool isFloat =
            !layout.readAsFloat.empty() && layout.readAsFloat[reading.column_names.size() - 1];
        converting.column_types[key] = isFloat ? arrow::float32() : arrow::utf8();
        if (isWanted(only, name)) {
            converting.include_columns.push_back(key);
            names_.push_back(name);
        }
    }
    std::optional<InputError> badRow;
    std::vector<std::size_t> skippedLines;
    arrow::csv::ParseOptions parsing;
    parsing.delimiter = layout.separator;
    parsing.quoting = parsing.newlines_in_values = text.find('"') != std::string_view::npos;
    parsing.ignore_empty_lines = false; // Keeps line numbers true
    parsing.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
        const std::size_t line = firstLine + row.number - 1;
        if (row.text.find_first_not_of(",;|\t ") == std::string_view::npos) {
            skippedLines.push_back(line);
            return arrow::csv::InvalidRowResult::Skip;
        }
        badRow.emplace(file_, std::format("line {}", line),
                       std::format("has {} where the header has {}. Complete or remove that line.",
                                   counted(row.actual_columns, "value"), row.expected_columns));
        return arrow::csv::InvalidRowResult::Error;
    };
    const ArrowGuard check = textGuard(file_);
    const auto source =
        std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(text));
    auto parsed = check(arrow::csv::TableReader::Make(arrow::io::default_io_context(), source,
                                                      reading, parsing, converting))
                      ->Read();
    if (badRow) {
        throw InputError(*badRow);
    }
    const auto all = check(check(std::move(parsed))->CombineChunksToBatch());

    arrow::RecordBatchVector filled;
    std::int64_t begin = 0;
    std::size_t kept = 0;
    auto skipped = skippedLines.begin();
    for (std::size_t row = 0, line = firstLine; std::cmp_less(row, all->num_rows());
         ++row, ++line) {
        for (; skipped != skippedLines.end() && *skipped == line; ++skipped) {
            ++line;
        }
        const auto at = static_cast<std::int64_t>(row);
        if (isBlankRow(*all, at)) {
            if (at > begin) {
                filled.push_back(all->Slice(begin, at - begin));
            }
            begin = at + 1;
            continue;
        }
        if (places_.empty() || line - places_.back().line != kept - places_.back().row) {
            places_.push_back({.row = kept, .line = line});
        }
        ++kept;
    }
    filled.push_back(begin == 0 ? all : all->Slice(begin));
    data_ = check(arrow::Table::FromRecordBatches(all->schema(), filled));
}

} // namespace juxta
