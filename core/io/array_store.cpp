#include "core/io/array_store.h"

#include "core/base/memory.h"

#include <cmath>
#include <format>
#include <utility>

namespace juxta {
namespace {

constexpr double mostValues = 4.0 * (1 << 30);
constexpr std::size_t slabValues = 1 << 22;
// Far beyond what compression makes of measurements.
constexpr double mostValuesPerByte = 10'000;

template <typename Number, typename Write>
std::vector<std::string> written(const std::vector<Number>& numbers, const Write& write) {
    std::vector<std::string> texts(numbers.size());
    std::ranges::transform(numbers, texts.begin(), write);
    return texts;
}

} // namespace

InputError ArrayStore::damage(const std::string& element, const std::string& sign) const {
    return error(element, sign + ", so the data is damaged. Save it again, or copy it again from "
                                 "its source.");
}

std::string ArrayStore::attribute(const std::string& element, const std::string& name) const {
    const auto list = attributeList(element, name);
    return list.empty() ? "" : list.front();
}

std::size_t ArrayStore::checkedSize(const std::string& element, double bytesEach) const {
    double size = 1;
    for (const std::size_t length : layout(element).shape) {
        size *= static_cast<double>(length);
    }
    if (size > slabValues && size > mostValuesPerByte * static_cast<double>(storedBytes(element))) {
        throw damage(element, std::format("claims {:.0f} values and stores almost none", size));
    }
    if (!(size <= mostValues)) {
        throw error(element, "holds more than the limit of 4 billion values. Save a part of the "
                             "data, or a sparse matrix.");
    }
    requireMemory(size * bytesEach, std::format("Reading {} of {}", element, path_.string()),
                  "Save a part of the data.");
    return static_cast<std::size_t>(size);
}

void ArrayStore::forEachSlab(const std::string& element, std::size_t size,
                             const SlabVisitor& visit) const {
    if (size == 0) {
        return;
    }
    const Layout array = layout(element);
    if (array.holds == Holds::Text || array.holds == Holds::Other) {
        throw error(element, "does not hold numbers. Save it as numbers.");
    }
    const std::size_t rows = array.rows();
    const std::size_t width = size / rows;
    const std::size_t chunk = std::clamp<std::size_t>(array.chunkRows, 1, rows);
    const std::size_t slab = chunk * std::max<std::size_t>(1, slabValues / width / chunk);
    for (std::size_t row = 0; row < rows; row += slab) {
        job_->report("Reading " + path_.filename().string(), row, rows);
        visit(row, std::min(slab, rows - row), width);
    }
}

std::vector<std::string> ArrayStore::texts(const std::string& element) const {
    const std::size_t size = checkedSize(element, sizeof(std::string));
    if (size == 0) {
        return {};
    }
    const auto whole = [](auto number) { return std::to_string(number); };
    switch (layout(element).holds) {
    case Holds::Signed:
        return written(numbers<std::int64_t>(element), whole);
    case Holds::Unsigned:
        return written(numbers<std::uint64_t>(element), whole);
    case Holds::Booleans:
        return written(numbers<std::int32_t>(element),
                       [](std::int32_t flag) { return flag != 0 ? "True" : "False"; });
    case Holds::Reals:
        return written(numbers<double>(element), [](double number) {
            if (number == std::floor(number)) {
                return std::format("{:.0f}", number); // An id of 100000 is not "1e+05"
            }
            return std::isnan(number) ? "" : std::format("{}", number);
        });
    case Holds::Other:
        throw error(element, "holds neither text nor numbers. Save it as one of them.");
    case Holds::Text:
        break;
    }
    std::vector<std::string> result(size);
    readTexts(element, result);
    return result;
}

Ragged<Expression::Entry> ArrayStore::denseMatrix(const std::string& element, std::size_t cells,
                                                  std::size_t genes) const {
    const auto shape = layout(element).shape;
    // Old versions of anndata stored a single row or column as a list.
    const bool isList = shape == std::vector{cells * genes} && std::min(cells, genes) == 1;
    if (shape != std::vector{cells, genes} && !isList) {
        throw damage(element, "is not a table of the cells by the genes");
    }
    Ragged<Expression::Entry> matrix;
    std::vector<float> slab;
    std::uint32_t gene = 0;
    forEachSlab(element, checkedSize(element, 1), [&](auto row, auto rows, auto width) {
        requireMemory(static_cast<double>(rows * width * sizeof(float) +
                                          2 * matrix.values.size() * sizeof(Expression::Entry)),
                      "Reading " + path_.string(), "Save a part of the data.");
        slab.resize(rows * width);
        readNumbers(element, row, rows, std::span(slab));
        requireFinite(element, slab);
        for (const float value : slab) {
            if (value != 0) {
                matrix.values.push_back({.gene = gene, .value = value});
            }
            if (++gene == genes) {
                matrix.endRow();
                gene = 0;
            }
        }
    });
    matrix.offsets.resize(cells + 1); // Without genes, no row has ended
    return matrix;
}

Ragged<Expression::Entry> ArrayStore::sparseMatrix(const std::string& group, std::size_t cells,
                                                   std::size_t genes, bool slicedByCell) const {
    std::ignore = checkedSize(group + "/data", 2 * sizeof(Expression::Entry));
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
        throw damage(group, "does not fit the lists of cells and genes");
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

void ArrayStore::requireFinite(const std::string& element, std::span<const float> values) const {
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
        throw error(element, "has missing or infinite values. Remove those cells or genes.");
    }
}

} // namespace juxta
