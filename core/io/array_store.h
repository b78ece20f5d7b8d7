#pragma once

#include "core/base/job.h"
#include "core/data/expression.h"

#include <algorithm>
#include <variant>

namespace juxta {

/// Groups of arrays with attributes, as HDF5 and Zarr both hold them. Elements are named by their
/// path from the root, such as "obs/cell_type".
class ArrayStore {
public:
    enum class Holds : std::uint8_t { Text, Signed, Unsigned, Reals, Booleans, Other };

    struct Layout {
        std::vector<std::size_t> shape; ///< Empty for a scalar
        Holds holds = Holds::Other;
        std::size_t chunkRows = 1; ///< How many rows are compressed together

        [[nodiscard]] std::size_t rows() const { return shape.empty() ? 1 : shape.front(); }
    };

    /// A value that does not fit the type becomes the nearest that does.
    using Numbers =
        std::variant<std::span<float>, std::span<double>, std::span<std::int32_t>,
                     std::span<std::uint32_t>, std::span<std::int64_t>, std::span<std::uint64_t>>;

    ArrayStore(std::filesystem::path path, const Job& job) : path_(std::move(path)), job_(&job) {}
    virtual ~ArrayStore() = default;

    [[nodiscard]] virtual bool has(const std::string& element) const = 0;
    [[nodiscard]] virtual bool isGroup(const std::string& element) const = 0;
    /// Empty for anything but a group.
    [[nodiscard]] virtual std::vector<std::string> members(const std::string& group) const = 0;
    /// A text or a list, with numbers written out. Empty where there is none.
    [[nodiscard]] virtual std::vector<std::string> attributeList(const std::string& element,
                                                                 const std::string& name) const = 0;
    /// Throws if the array is absent.
    [[nodiscard]] virtual Layout layout(const std::string& element) const = 0;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] const Job& job() const { return *job_; }
    [[nodiscard]] InputError error(const std::string& element, const std::string& problem) const {
        return {path_, "element " + element, problem};
    }
    [[nodiscard]] InputError damage(const std::string& element, const std::string& sign) const;
    [[nodiscard]] std::string attribute(const std::string& element, const std::string& name) const;

    /// Every value, in row-major order.
    template <typename Number>
    [[nodiscard]] std::vector<Number> numbers(const std::string& element) const {
        std::vector<Number> values(checkedSize(element, sizeof(Number)));
        forEachSlab(element, values.size(),
                    [&](std::size_t row, std::size_t rows, std::size_t width) {
                        readNumbers(element, row, rows,
                                    std::span(values).subspan(row * width, rows * width));
                    });
        return values;
    }

    /// Text of fixed or variable length. Numbers are written out, and NaN is empty.
    [[nodiscard]] std::vector<std::string> texts(const std::string& element) const;

    /// An array of cells by genes.
    [[nodiscard]] Ragged<Expression::Entry> denseMatrix(const std::string& element,
                                                        std::size_t cells, std::size_t genes) const;
    /// A group of `data`, `indices` and `indptr`, whose slices are cells or else genes.
    [[nodiscard]] Ragged<Expression::Entry> sparseMatrix(const std::string& group,
                                                         std::size_t cells, std::size_t genes,
                                                         bool slicedByCell) const;

protected:
    [[nodiscard]] virtual std::uint64_t storedBytes(const std::string& element) const = 0;
    virtual void readNumbers(const std::string& element, std::size_t firstRow, std::size_t rows,
                             Numbers into) const = 0;
    virtual void readTexts(const std::string& element, std::span<std::string> into) const = 0;

    /// The number of values. Throws where the file cannot hold so many, or the memory.
    [[nodiscard]] std::size_t checkedSize(const std::string& element, double bytesEach) const;

private:
    using SlabVisitor = std::function<void(std::size_t row, std::size_t rows, std::size_t width)>;

    /// Reading in slabs lets a job be cancelled.
    void forEachSlab(const std::string& element, std::size_t size, const SlabVisitor& visit) const;
    void requireFinite(const std::string& element, std::span<const float> values) const;

    std::filesystem::path path_;
    const Job* job_;
};

} // namespace juxta
