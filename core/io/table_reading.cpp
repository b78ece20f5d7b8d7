// The part of Table that gets a file into Arrow's arrays.
#include "core/base/parallel.h"
#include "core/base/pipeline.h"
#include "core/base/text.h"
#include "core/io/arrow_support.h"
#include "core/io/table.h"
#include "core/io/text_blocks.h"
#include "core/io/vendor_folder.h"

#include <algorithm>
#include <arrow/array.h>
#include <arrow/memory_pool.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/exception.h>
#include <utility>

namespace juxta {

namespace fs = std::filesystem;

namespace {

/// Row numbers must fit 32 bits.
constexpr std::int64_t mostRows = 4'000'000'000;

bool isWanted(const ColumnNames& only, const std::string& name) {
    return only.empty() || isOneOf(name, only);
}

TextColumns asText(const TextLayout& layout, const ColumnNames& only) {
    TextColumns columns;
    for (std::uint32_t column = 0; column < layout.columnNames.size(); ++column) {
        if (isWanted(only, layout.columnNames[column])) {
            columns.texts.push_back(column);
        }
    }
    return columns;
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

} // namespace

bool Table::isParquet(const fs::path& file) {
    if (!fs::is_regular_file(file)) {
        throw InputError(file, "", "there is no such file. Check the name and the folder.");
    }
    requireUnpacked(file);
    return lowerCase(file.extension().string()) == ".parquet";
}

Table::Table(fs::path file, const Job& job, const ColumnNames& only) : Table(job, std::move(file)) {
    inPieces(file_, job, only, collector());
}

Table::Table(fs::path file, const TextLayout& layout, const Job& job)
    : Table(job, std::move(file)) {
    textInPieces(file_, job, layout, asText(layout, {}), collector());
}

Table::PieceReader Table::collector() {
    return [this](const Table& piece) {
        return [this, piece] {
            if (columns_.empty()) {
                names_ = piece.names_;
                separator_ = piece.separator_;
                columns_.resize(names_.size());
            }
            for (std::size_t column = 0; column < columns_.size(); ++column) {
                columns_[column].push_back(piece.columns_[column].front());
            }
            for (const RowPlace place : piece.places_) {
                places_.push_back({.row = rowCount_ + place.row, .line = place.line});
            }
            rowCount_ += piece.rowCount_;
        };
    };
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
        const TextLayout layout = detectLayout(startOfText(file), file);
        textInPieces(file, job, layout, asText(layout, only), read);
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
    // Threads share the columns where there are too few groups of rows to go round.
    properties.set_use_threads(threadCount() > std::max(1, metadata->num_row_groups()));
    std::vector<int> columns;
    for (int column = 0; column < metadata->num_columns(); ++column) {
        const parquet::ColumnDescriptor& described = *metadata->schema()->Column(column);
        if (isWanted(only, described.name())) {
            columns.push_back(column);
            properties.set_read_dictionary(column,
                                           described.physical_type() == parquet::Type::BYTE_ARRAY);
        }
    }
    const std::string stage = "Reading " + file.filename().string();
    const auto readGroups = [&](const std::vector<int>& groups, std::size_t row, const auto& then) {
        // Arrow's own allocator would keep freed pages from the rest of the program.
        arrow::MemoryPool* const pool = arrow::system_memory_pool();
        parquet::arrow::FileReaderBuilder builder;
        check(builder.OpenFile(file.string(), false, parquet::ReaderProperties(pool), metadata));
        const auto reader = check(builder.memory_pool(pool)->properties(properties)->Build());
        const auto stream = check(reader->GetRecordBatchReader(groups, columns));
        auto batch = check(stream->Next());
        // An empty table still has columns.
        for (batch = batch ? batch : check(arrow::RecordBatch::MakeEmpty(stream->schema())); batch;
             batch = check(stream->Next())) {
            job.throwIfCancelled();
            check(batch->ValidateFull());
            Table piece(job, file);
            piece.names_ = batch->schema()->field_names();
            for (const auto& column : batch->columns()) {
                piece.columns_.push_back({column});
            }
            piece.places_ = {{.line = row + 1}};
            piece.rowCount_ = batch->num_rows();
            piece.rowsInFile_ = metadata->num_rows();
            row += piece.rowCount_;
            then([&, row, finish = read(piece)] {
                finish();
                job.report(stage, row, metadata->num_rows());
            });
        }
    };

    if (metadata->num_row_groups() == 0) {
        readGroups({}, 0, [](const pipeline::Step& step) { step(); });
    }
    int group = 0;
    std::size_t row = 0;
    pipeline::run([&]() -> pipeline::Part {
        if (group == metadata->num_row_groups()) {
            return {};
        }
        pipeline::Part part = [&readGroups, group, row](const auto& then) {
            readGroups({group}, row, then);
        };
        row += metadata->RowGroup(group++)->num_rows();
        return part;
    });
}

void Table::textInPieces(const fs::path& file, const Job& job, const TextLayout& layout,
                         const TextColumns& columns, const PieceReader& read,
                         const std::function<void(const ParsedText&, double)>& addValues) {
    const std::string stage = "Reading " + file.filename().string();
    const std::size_t bytes = fs::file_size(file);
    const auto readBlock = [&](const TextBlocks::Block& block) -> pipeline::Step {
        job.throwIfCancelled();
        ParsedText parsed = parseText(block.text, block.firstLine, layout, columns, file);
        Table piece(job, file);
        piece.names_ = take(layout.columnNames, columns.texts);
        for (auto& texts : parsed.texts) {
            piece.columns_.push_back({std::move(texts)});
        }
        piece.places_ = parsed.places;
        piece.rowCount_ = parsed.values.size();
        piece.separator_ = layout.separator;
        return [&, finish = read(piece), parsed = std::move(parsed), done = block.fileBytesRead] {
            finish();
            if (addValues) {
                addValues(parsed, static_cast<double>(done) / bytes);
            }
            job.report(stage, done, bytes);
        };
    };
    TextBlocks blocks(file, layout, columns.texts.size());
    bool hasRows = false;
    pipeline::run([&]() -> pipeline::Part {
        TextBlocks::Block block = blocks.next();
        if (block.text.empty()) {
            return {};
        }
        hasRows = true;
        return [&, block = std::move(block)](const auto& then) { then(readBlock(block)); };
    });
    if (!hasRows) {
        throw InputError(file, "", "has a header but no rows. Choose a table that holds data.");
    }
}

} // namespace juxta
