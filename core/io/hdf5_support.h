#pragma once

#include "core/base/job.h"
#include "core/data/expression.h"

#include <algorithm>
#include <highfive/highfive.hpp>

namespace juxta {

/// An open HDF5 file, with checked reads of its arrays.
class Hdf5File {
public:
    /// Calls `read` with the open file, and reports HDF5's failures as InputError.
    static void with(const std::filesystem::path& path, const Job& job,
                     const std::function<void(const Hdf5File&)>& read);

    [[nodiscard]] bool has(const std::string& element) const;
    [[nodiscard]] bool isGroup(const std::string& element) const;
    [[nodiscard]] InputError error(const std::string& element, const std::string& problem) const {
        return {path_, "element " + element, problem};
    }

    /// Throws if the array is absent or needs a decompressor that is not built in.
    [[nodiscard]] HighFive::DataSet array(const std::string& element) const;

    /// Every value, in row-major order. Read in slabs, so that it can be cancelled.
    template <typename Number>
    [[nodiscard]] std::vector<Number> numbers(const std::string& element) const {
        const HighFive::DataSet data = array(element);
        std::vector<Number> values(data.getElementCount());
        std::vector<std::size_t> count = data.getDimensions();
        if (values.empty() || count.empty()) {
            return {};
        }
        const std::size_t rows = count[0];
        const std::size_t rowSize = values.size() / rows;
        const std::size_t slab = std::max<std::size_t>(1, (std::size_t{1} << 22) / rowSize);
        for (std::vector<std::size_t> start(count.size()); start[0] < rows; start[0] += slab) {
            job_->report("Reading " + path_.filename().string(), start[0], rows);
            count[0] = std::min(slab, rows - start[0]);
            data.select(start, count).read_raw(values.data() + start[0] * rowSize);
        }
        return values;
    }

    /// Text of fixed or variable length; numbers are written out.
    [[nodiscard]] std::vector<std::string> texts(const std::string& element) const;

    /// A group of `data`, `indices` and `indptr`, whose slices are cells or else genes.
    [[nodiscard]] Ragged<Expression::Entry> sparseMatrix(const std::string& group,
                                                         std::size_t cells, std::size_t genes,
                                                         bool slicedByCell) const;

    /// Throws unless every value is finite.
    void requireFinite(const std::string& element, std::span<const float> values) const;

    HighFive::File file;

private:
    Hdf5File(const std::filesystem::path& path, const Job& job)
        : file(path.string(), HighFive::File::ReadOnly), path_(path), job_(&job) {}

    std::filesystem::path path_;
    const Job* job_;
};

} // namespace juxta
