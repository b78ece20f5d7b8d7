#pragma once

#include "core/base/job.h"
#include "core/data/labels.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace arrow {
class Table;
}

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

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] std::size_t rowCount() const;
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
    [[nodiscard]] std::vector<std::uint64_t> wholeNumbers(std::size_t column) const;
    [[nodiscard]] Labels labels(std::size_t column) const;
    /// Throws for an empty or repeated value.
    [[nodiscard]] std::vector<std::string> uniqueIds(std::size_t column) const;

    [[nodiscard]] InputError errorAt(std::size_t row, std::size_t column,
                                     const std::string& problem) const;

private:
    void readParquet(const ColumnNames& only);
    void readText(const ColumnNames& only);
    [[nodiscard]] std::vector<double> parseNumbers(std::size_t column) const;

    std::filesystem::path file_;
    const Job* job_;
    std::shared_ptr<arrow::Table> data_;
    std::vector<std::string> names_;
    std::size_t firstLine_ = 0;          ///< Zero for Parquet, which has rows and no lines
    std::vector<std::size_t> blankRows_; ///< Left out of the data, but counted as lines
    bool allowsDecimalComma_ = false;
};

/// Whether the text is one of the usual spellings of "no value".
bool isMissing(std::string_view text);

} // namespace juxta
