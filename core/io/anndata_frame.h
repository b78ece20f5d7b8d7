#pragma once

#include "core/data/labels.h"
#include "core/io/array_store.h"

namespace juxta {

/// Whether the element is stored in a way that Juxta knows, or in one so old that it has no name.
bool hasKnownEncoding(const ArrayStore& store, const std::string& element);

/// A data frame of AnnData, such as obs, in any of the ways that it has been stored.
class AnnDataFrame {
public:
    AnnDataFrame(const ArrayStore& store, std::string element);

    [[nodiscard]] std::vector<std::string> index() const;
    /// Without the index, and without columns of an unknown encoding.
    [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
    /// These throw unless the column has `rows` values. A missing number is NaN.
    [[nodiscard]] Labels labels(const std::string& column, std::size_t rows) const;
    [[nodiscard]] std::vector<double> numbers(const std::string& column, std::size_t rows) const;

private:
    [[nodiscard]] std::string categoriesOf(const std::string& column) const;
    [[nodiscard]] Labels read(const std::string& column) const;
    void requireRows(const std::string& column, std::size_t found, std::size_t rows) const;

    const ArrayStore* store_;
    std::string element_;
    std::string index_;
    std::vector<std::string> columns_;
};

} // namespace juxta
