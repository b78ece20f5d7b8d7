#pragma once

#include "core/base/job.h"
#include "core/data/labels.h"
#include "core/io/text_parsing.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace juxta {

/// Alternative names of a column, best first, each as nameKey() gives it.
using ColumnNames = std::vector<std::string_view>;

bool isOneOf(std::string_view name, const ColumnNames& keys);

/// The position in `columns` of the best name that is there.
std::optional<std::size_t> findName(const std::vector<std::string>& columns,
                                    const ColumnNames& keys);

/// A Parquet or delimited text file in memory. Text stays text until a caller asks for numbers,
/// so that ids are never rounded and a bad value can be reported with its place.
class Table {
public:
    /// Reads only the columns named in `only`, if any are. The job must outlive the table.
    Table(std::filesystem::path file, const Job& job, const ColumnNames& only = {});
    /// For text whose layout is fixed by its format, or that has no header.
    Table(std::filesystem::path file, const TextLayout& layout, const Job& job);

    /// The same as the first constructor but sooner and smaller, for a table that is mostly
    /// numbers. Numeric columns for which `isValue` holds can only be read by takeValues().
    static Table ofValues(const std::filesystem::path& file, const Job& job,
                          const std::function<bool(const std::string& name)>& isValue);

    static std::vector<std::string> headerOf(const std::filesystem::path& file);

    /// Runs on any thread, and returns what to do with its result. Those are called in the order
    /// of the file, on the thread of the job.
    using PieceReader = std::function<std::function<void()>(const Table& piece)>;
    /// Reads a file too large to hold twice as a series of tables; always at least one.
    static void inPieces(const std::filesystem::path& file, const Job& job, const ColumnNames& only,
                         const PieceReader& read);
    /// For a piece. Zero where the format does not say.
    [[nodiscard]] std::size_t rowsInFile() const { return rowsInFile_; }

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] std::size_t rowCount() const { return rowCount_; }
    [[nodiscard]] const std::vector<std::string>& columnNames() const { return names_; }

    [[nodiscard]] std::optional<std::size_t> find(const ColumnNames& names) const {
        return findName(names_, names);
    }
    /// `wanted` completes the message "has no column for ...".
    [[nodiscard]] std::size_t require(const ColumnNames& names, const std::string& wanted) const;

    /// Whether most of the first filled values are numbers.
    [[nodiscard]] bool holdsNumbers(std::size_t column) const;
    /// NaN where a value is missing; throws for other text.
    [[nodiscard]] std::vector<double> numbersOrMissing(std::size_t column) const;
    /// Throws unless every value is finite.
    [[nodiscard]] std::vector<double> numbers(std::size_t column) const;
    /// The given columns, which must ascend and are numbered from 0 in the result. Throws as
    /// numbers() does. Only once, since a table of values gives them away rather than copy them.
    [[nodiscard]] SparseRows takeValues(const std::vector<std::uint32_t>& columns);
    [[nodiscard]] std::vector<std::uint64_t> wholeNumbers(std::size_t column) const;
    [[nodiscard]] Labels labels(std::size_t column) const;
    void forEachBinary(std::size_t column,
                       const std::function<void(std::string_view)>& visit) const;
    /// Throws for an empty or repeated value.
    [[nodiscard]] std::vector<std::string> uniqueIds(std::size_t column) const;

    [[nodiscard]] InputError errorAt(std::size_t row, std::size_t column,
                                     const std::string& problem) const;

private:
    using Chunks = std::vector<std::shared_ptr<arrow::Array>>;

    Table(const Job& job, std::filesystem::path file) : file_(std::move(file)), job_(&job) {}
    static bool isParquet(const std::filesystem::path& file);
    static void parquetInPieces(const std::filesystem::path& file, const Job& job,
                                const ColumnNames& only, const PieceReader& read);
    /// The values of a piece that `read` was given go to `addValues`, with the share of the file
    /// that has been read.
    static void textInPieces(const std::filesystem::path& file, const Job& job,
                             const TextLayout& layout, const TextColumns& columns,
                             const PieceReader& read,
                             const std::function<void(const ParsedText&, double)>& addValues = {});
    /// Appends each piece to this table.
    PieceReader collector();
    [[nodiscard]] const Chunks& chunksOf(std::size_t column) const;
    [[nodiscard]] std::vector<double> parseNumbers(std::size_t column) const;

    std::filesystem::path file_;
    const Job* job_;
    std::vector<std::string> names_;
    std::vector<Chunks> columns_; ///< Without any chunk for the columns that are in `values_`
    SparseRows values_;
    std::vector<RowPlace> places_;
    std::size_t rowCount_ = 0;
    std::size_t rowsInFile_ = 0;
    char separator_ = 0; ///< Zero for Parquet
};

/// Whether the text is one of the usual spellings of "no value".
bool isMissing(std::string_view text);

} // namespace juxta
