#include "core/io/zarr_store.h"

#include "core/base/memory.h"
#include "core/io/zarr_array.h"

#include <arrow/util/float16.h>
#include <bit>
#include <cmath>
#include <cstring>
#include <format>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

namespace juxta {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Holds = ArrayStore::Holds;

/// An empty object if there is no such file.
Json readJson(const ZarrStore& store, const std::string& element, const char* name) {
    const fs::path file = store.path() / element / name;
    if (!fs::is_regular_file(file)) {
        return Json::object();
    }
    // Copying a value recurses, so its depth must have a limit.
    const auto isShallow = [](int depth, Json::parse_event_t, Json&) { return depth < 100; };
    Json content = Json::parse(std::ifstream(file), isShallow, false);
    if (!content.is_object()) {
        throw store.damage(element.empty() ? "/" : element, std::format("has an invalid {}", name));
    }
    return content;
}

/// Calls `use` with the array, and names it in whatever goes wrong.
void withArray(const ZarrStore& store, const std::string& element,
               const std::function<void(const ZarrArray&)>& use) {
    if (!store.has(element) || store.isGroup(element)) {
        throw store.error(element, "is missing. Copy the whole folder again from its source.");
    }
    const fs::path folder = store.path() / element;
    try {
        use(ZarrArray(
            folder,
            readJson(store, element, fs::exists(folder / "zarr.json") ? "zarr.json" : ".zarray")));
    } catch (const ZarrArray::Damaged& failure) {
        throw store.damage(element, failure.what());
    } catch (const Json::exception&) {
        throw store.damage(element, "is not described as Zarr requires");
    } catch (const ZarrArray::Unsupported& failure) {
        throw store.error(element, std::format("uses {}, which Juxta cannot read. Save the data "
                                               "with Zarr's default settings.",
                                               failure.what()));
    }
}

template <typename To, typename From>
To nearest(From value) {
    using Limits = std::numeric_limits<To>;
    if constexpr (std::is_floating_point_v<To>) {
        return static_cast<To>(value);
    } else if constexpr (std::is_floating_point_v<From>) {
        if (std::isnan(value) || value <= static_cast<From>(Limits::min())) {
            return Limits::min();
        }
        return value < static_cast<From>(Limits::max()) ? static_cast<To>(value) : Limits::max();
    } else {
        if (std::in_range<To>(value)) {
            return static_cast<To>(value);
        }
        return value > 0 ? Limits::max() : Limits::min();
    }
}

template <typename To, typename From>
std::vector<To> converted(const std::string& bytes) {
    std::vector<To> values(bytes.size() / sizeof(From));
    for (std::size_t item = 0; item < values.size(); ++item) {
        From value{};
        std::memcpy(&value, &bytes[item * sizeof(From)], sizeof(From));
        values[item] = nearest<To>(value);
    }
    return values;
}

template <typename To>
std::vector<To> numbersOf(const ZarrArray& array, const std::string& bytes) {
    const int width = std::countr_zero(array.itemBytes);
    if (array.layout.holds == Holds::Signed) {
        return std::array{converted<To, std::int8_t>, converted<To, std::int16_t>,
                          converted<To, std::int32_t>, converted<To, std::int64_t>}[width](bytes);
    }
    if (array.layout.holds != Holds::Reals) {
        return std::array{converted<To, std::uint8_t>, converted<To, std::uint16_t>,
                          converted<To, std::uint32_t>, converted<To, std::uint64_t>}[width](bytes);
    }
    if (array.itemBytes > 2) {
        return array.itemBytes == 4 ? converted<To, float>(bytes) : converted<To, double>(bytes);
    }
    const auto halves = converted<std::uint16_t, std::uint16_t>(bytes);
    std::vector<To> values(halves.size());
    std::ranges::transform(halves, values.begin(), [](std::uint16_t bits) {
        return nearest<To>(arrow::util::Float16::FromBits(bits).ToFloat());
    });
    return values;
}

/// Fills `into` with whole rows. Returns whether every chunk was there.
template <typename Value, typename Decode>
bool readRows(const ZarrArray& array, std::size_t firstRow, std::span<Value> into,
              const Value& fill, const Decode& decode, const Job& job) {
    if (array.layout.shape.size() > 2) {
        throw ZarrArray::Unsupported("more than two dimensions");
    }
    const auto [height, width] = array.chunk;
    const std::size_t columns = array.size[1];
    const std::size_t endRow = firstRow + into.size() / columns;
    const std::size_t rowStep = array.isColumnMajor ? 1 : width;
    const std::size_t columnStep = array.isColumnMajor ? height : 1;
    bool complete = true;
    std::ranges::fill(into, fill);
    for (std::size_t top = firstRow / height * height; top < endRow; top += height) {
        for (std::size_t left = 0; left < columns; left += width) {
            job.throwIfCancelled();
            const auto bytes = array.readChunk({top / height, left / width});
            if (!bytes) {
                complete = false;
                continue;
            }
            std::vector<Value> values = decode(*bytes);
            for (auto row = std::max(top, firstRow); row < std::min(top + height, endRow); ++row) {
                for (auto column = left; column < std::min(left + width, columns); ++column) {
                    into[(row - firstRow) * columns + column] =
                        std::move(values[(row - top) * rowStep + (column - left) * columnStep]);
                }
            }
        }
    }
    return complete;
}

} // namespace

bool ZarrStore::has(const std::string& element) const {
    // Names come from the store's own attributes too, and must not lead out of it.
    if (element.starts_with('/') || std::ranges::count(fs::path(element), "..") > 0) {
        return false;
    }
    return std::ranges::any_of(std::array{"zarr.json", ".zgroup", ".zarray"}, [&](auto name) {
        std::error_code ignored;
        return fs::is_regular_file(path() / element / name, ignored);
    });
}

bool ZarrStore::isGroup(const std::string& element) const {
    return has(element) && (fs::exists(path() / element / ".zgroup") ||
                            readJson(*this, element, "zarr.json")["node_type"] == "group");
}

std::vector<std::string> ZarrStore::members(const std::string& group) const {
    std::vector<std::string> names;
    if (isGroup(group)) {
        for (const auto& entry : fs::directory_iterator(path() / group)) {
            if (const fs::path name = entry.path().filename(); has((group / name).string())) {
                names.push_back(name.string());
            }
        }
    }
    std::ranges::sort(names);
    return names;
}

Json ZarrStore::attributes(const std::string& element) const {
    if (!has(element)) {
        return Json::object();
    }
    const Json inVersion3 = readJson(*this, element, "zarr.json")["attributes"];
    return inVersion3.is_object() ? inVersion3 : readJson(*this, element, ".zattrs");
}

std::vector<std::string> ZarrStore::attributeList(const std::string& element,
                                                  const std::string& name) const {
    const Json values = attributes(element).value(name, Json());
    std::vector<std::string> texts;
    std::ranges::transform(values, std::back_inserter(texts), [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : value.dump();
    });
    return texts;
}

ArrayStore::Layout ZarrStore::layout(const std::string& element) const {
    Layout result;
    withArray(*this, element, [&](const ZarrArray& array) { result = array.layout; });
    return result;
}

void ZarrStore::forEachRow(const std::string& element,
                           const std::function<void(std::span<const double>)>& visit) const {
    const Layout whole = layout(element);
    const std::size_t width = whole.shape.at(1);
    for (std::size_t top = 0; top < whole.rows(); top += whole.chunkRows) {
        const std::size_t rows = std::min(whole.chunkRows, whole.rows() - top);
        requireMemory(8.0 * rows * width, "Reading " + element, "Save it in smaller chunks.");
        std::vector<double> slab(rows * width);
        readNumbers(element, top, rows, std::span(slab));
        for (std::size_t row = 0; row < rows; ++row) {
            visit(std::span(slab).subspan(row * width, width));
        }
    }
}

std::uint64_t ZarrStore::storedBytes(const std::string& element) const {
    std::uint64_t bytes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(path() / element)) {
        bytes += entry.is_regular_file() ? entry.file_size() : 0;
    }
    return bytes;
}

void ZarrStore::readNumbers(const std::string& element, std::size_t firstRow, std::size_t /*rows*/,
                            Numbers into) const {
    withArray(*this, element, [&](const ZarrArray& array) {
        const auto read = [&]<typename Number>(std::span<Number> numbers) {
            const auto decode = [&](const std::string& bytes) {
                return numbersOf<Number>(array, bytes);
            };
            return readRows(array, firstRow, numbers, nearest<Number>(array.fillNumber), decode,
                            job());
        };
        if (!std::visit(read, into)) {
            withGaps_.insert(element);
        }
    });
}

void ZarrStore::readTexts(const std::string& element, std::span<std::string> into) const {
    withArray(*this, element, [&](const ZarrArray& array) {
        const auto decode = [&](const std::string& bytes) { return array.textsOf(bytes); };
        if (!readRows(array, 0, into, array.fillText, decode, job())) {
            withGaps_.insert(element);
        }
    });
}

} // namespace juxta
