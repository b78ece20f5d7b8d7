#pragma once

#include "core/data/expression.h"
#include "core/io/hdf5_support.h"
#include "core/io/output_file.h"

#include <format>

namespace juxta {

/// Atomically, and with HDF5's failures as InputError.
inline void writeHdf5(const std::filesystem::path& file,
                      const std::function<void(HighFive::File&)>& fill) {
    writeAtomically(file, [&](const std::filesystem::path& temporary) {
        const std::scoped_lock lock(hdf5Library());
        const HighFive::SilenceHDF5 silence;
        try {
            HighFive::File h5(temporary.string(), HighFive::File::Truncate);
            fill(h5);
            h5.flush();
        } catch (const HighFive::Exception& failure) {
            throw InputError(file, "",
                             std::format("cannot be written ({}). Check that the disk has room.",
                                         failure.what()));
        }
    });
}

/// As the arrays `indptr`, `indices` and `data` of a compressed sparse matrix.
template <typename Value>
void writeSparseRows(HighFive::Group& matrix, const Ragged<Expression::Entry>& rows,
                     const std::string& stage, const Job& job) {
    constexpr std::size_t batchSize = 1 << 18;
    matrix.createDataSet("indptr",
                         std::vector<std::int64_t>(rows.offsets.begin(), rows.offsets.end()));
    const std::span entries(rows.values);
    const HighFive::DataSpace space(entries.size());
    auto columns = matrix.createDataSet<std::int32_t>("indices", space);
    auto values = matrix.createDataSet<Value>("data", space);
    for (std::size_t begin = 0; begin < entries.size(); begin += batchSize) {
        job.report(stage, begin, entries.size());
        const auto batch = entries.subspan(begin, std::min(batchSize, entries.size() - begin));
        const auto write = [&]<typename Number>(HighFive::DataSet& array, Number, auto field) {
            std::vector<Number> numbers(batch.size());
            std::ranges::transform(batch, numbers.begin(), [&](const Expression::Entry& entry) {
                return static_cast<Number>(entry.*field);
            });
            array.select(std::vector{begin}, std::vector{batch.size()}).write(numbers);
        };
        write(columns, std::int32_t{}, &Expression::Entry::gene);
        write(values, Value{}, &Expression::Entry::value);
    }
}

} // namespace juxta
