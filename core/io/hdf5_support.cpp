#include "core/io/hdf5_support.h"

#include <cmath>
#include <format>
#include <mutex>
#include <utility>

namespace juxta {
namespace {

constexpr std::size_t mostValues = std::size_t{1} << 32;

} // namespace

void Hdf5File::with(const std::filesystem::path& path, const Job& job,
                    const std::function<void(const Hdf5File&)>& read) {
    static std::mutex library; // HDF5 is not thread-safe in every build
    const std::scoped_lock lock(library);
    const HighFive::SilenceHDF5 silence;
    try {
        read(Hdf5File(path, job));
    } catch (const HighFive::Exception& failure) {
        throw InputError(path, "",
                         std::format("cannot be read as HDF5 ({}). Check that the file is "
                                     "complete, or copy it again from its source.",
                                     failure.what()));
    }
}

bool Hdf5File::has(const std::string& element) const {
    return file.exist(element);
}

bool Hdf5File::isGroup(const std::string& element) const {
    return has(element) && file.getObjectType(element) == HighFive::ObjectType::Group;
}

HighFive::DataSet Hdf5File::array(const std::string& element) const {
    if (!has(element)) {
        throw error(element, "is missing. Save the file again with it.");
    }
    HighFive::DataSet data = file.getDataSet(element);
    if (H5Pall_filters_avail(data.getCreatePropertyList().getId()) <= 0) {
        throw error(element, "uses a compression that Juxta cannot read, such as LZF. Save the "
                             "file with gzip or no compression.");
    }
    if (data.getElementCount() > mostValues) {
        throw error(element, "holds more than the limit of 4 billion values. Save a part of the "
                             "data, or a sparse matrix.");
    }
    return data;
}

std::vector<std::string> Hdf5File::texts(const std::string& element) const {
    const HighFive::DataSet data = array(element);
    std::vector<std::string> result;
    if (data.getElementCount() == 0) {
        return result;
    }
    switch (data.getDataType().getClass()) {
    case HighFive::DataTypeClass::String:
        data.read(result);
        for (std::string& text : result) {
            text.erase(std::min(text.find('\0'), text.size())); // Fixed-length padding
        }
        break;
    case HighFive::DataTypeClass::Integer:
        for (const std::int64_t number : numbers<std::int64_t>(element)) {
            result.push_back(std::to_string(number));
        }
        break;
    default:
        for (const double number : numbers<double>(element)) {
            result.push_back(std::format("{}", number));
        }
    }
    return result;
}

Ragged<Expression::Entry> Hdf5File::sparseMatrix(const std::string& group, std::size_t cells,
                                                 std::size_t genes, bool slicedByCell) const {
    const auto values = numbers<float>(group + "/data");
    const auto indices = numbers<std::int32_t>(group + "/indices");
    const auto starts = numbers<std::int64_t>(group + "/indptr");
    requireFinite(group, values);
    const std::size_t slices = slicedByCell ? cells : genes;
    const auto inRange = [limit = slicedByCell ? genes : cells](std::int32_t index) {
        return index >= 0 && std::cmp_less(index, limit);
    };
    if (starts.size() != slices + 1 || starts.front() != 0 || !std::ranges::is_sorted(starts) ||
        starts.back() > std::ssize(values) || indices.size() != values.size() ||
        !std::ranges::all_of(indices, inRange)) {
        throw error(
            group,
            "does not fit the lists of cells and genes, so the file is damaged. Save it again.");
    }
    return Ragged<Expression::Entry>::gather(cells, [&](const auto& add) {
        for (std::uint32_t slice = 0; slice < slices; ++slice) {
            job_->throwIfCancelled();
            for (std::int64_t at = starts[slice]; at < starts[slice + 1]; ++at) {
                const auto index = static_cast<std::uint32_t>(indices[at]);
                add(slicedByCell ? slice : index,
                    {.gene = slicedByCell ? index : slice, .value = values[at]});
            }
        }
    });
}

void Hdf5File::requireFinite(const std::string& element, std::span<const float> values) const {
    const auto bad =
        std::ranges::count_if(values, [](float value) { return !std::isfinite(value); });
    if (bad > 0) {
        throw error(
            element,
            std::format("has missing or infinite values ({}). Remove those cells or genes.", bad));
    }
}

} // namespace juxta
