#include "core/io/hdf5_support.h"

#include "core/base/memory.h"
#include "core/io/hdf5_heaps.h"
#include "core/io/hdf5_lzf.h"

#include <cstring>
#include <format>
#include <mutex>
#include <optional>

namespace juxta {
namespace {

/// Owns a type that HighFive cannot make.
struct Type : HighFive::DataType {
    explicit Type(hid_t id) {
        if (id < 0) {
            throw HighFive::DataTypeException("a type is invalid");
        }
        _hid = id;
    }
};

/// An array, or one field of an array of records.
struct Place {
    std::string array;
    std::string field;
};

Place placeOf(const HighFive::File& file, const std::string& element) {
    for (auto slash = element.find('/', 1); slash != std::string::npos;
         slash = element.find('/', slash + 1)) {
        const std::string parent = element.substr(0, slash);
        if (!file.exist(parent)) {
            break;
        }
        if (file.getObjectType(parent) == HighFive::ObjectType::Dataset) {
            return {.array = parent, .field = element.substr(slash + 1)};
        }
    }
    return {.array = element.empty() ? "/" : element};
}

std::vector<std::string> fieldsOf(const HighFive::DataType& type) {
    const bool hasFields = type.getClass() == HighFive::DataTypeClass::Compound;
    std::vector<std::string> names(hasFields ? std::max(0, H5Tget_nmembers(type.getId())) : 0);
    for (unsigned field = 0; field < names.size(); ++field) {
        char* name = H5Tget_member_name(type.getId(), field);
        names[field] = name ? name : "";
        H5free_memory(name);
    }
    return names;
}

/// The type of the values, and the shape of the small array that each row may be.
struct Values {
    Values(const HighFive::DataSet& data, std::string name)
        : type(data.getDataType()), field(std::move(name)) {
        if (!field.empty()) {
            type = Type(
                H5Tget_member_type(type.getId(), H5Tget_member_index(type.getId(), field.c_str())));
        }
        if (H5Tget_class(type.getId()) == H5T_ARRAY) {
            innerShape.resize(std::max(0, H5Tget_array_ndims(type.getId())));
            H5Tget_array_dims2(type.getId(), innerShape.data());
            type = Type(H5Tget_super(type.getId()));
        }
    }

    /// What to ask of HDF5, to get these values alone as `wanted`.
    [[nodiscard]] HighFive::DataType readAs(HighFive::DataType wanted) const {
        if (!innerShape.empty()) {
            wanted = Type(H5Tarray_create2(wanted.getId(), innerShape.size(), innerShape.data()));
        }
        if (field.empty()) {
            return wanted;
        }
        HighFive::DataType record = Type(H5Tcreate(H5T_COMPOUND, wanted.getSize()));
        H5Tinsert(record.getId(), field.c_str(), 0, wanted.getId());
        return record;
    }

    HighFive::DataType type;
    std::string field;
    std::vector<hsize_t> innerShape;
};

ArrayStore::Holds kindOf(const HighFive::DataType& type) {
    using Holds = ArrayStore::Holds;
    if (type.getClass() == HighFive::DataTypeClass::String) {
        return Holds::Text;
    }
    // HDF5 trusts the width of a number when it converts one.
    if (type.getSize() > sizeof(long double)) {
        return Holds::Other;
    }
    switch (type.getClass()) {
    case HighFive::DataTypeClass::Integer:
        return H5Tget_sign(type.getId()) == H5T_SGN_NONE ? Holds::Unsigned : Holds::Signed;
    case HighFive::DataTypeClass::Float:
        return Holds::Reals;
    case HighFive::DataTypeClass::Enum:
        return Holds::Booleans;
    default:
        return Holds::Other;
    }
}

/// `read(buffer)` fills the buffer with as many values of `type` as `into` has room for.
void decodeTexts(const HighFive::DataType& type, std::span<std::string> into,
                 const std::function<void(char*)>& read) {
    if (type.isVariableStr()) {
        std::vector<char*> texts(into.size());
        read(reinterpret_cast<char*>(texts.data()));
        std::ranges::transform(texts, into.begin(), [](char* text) {
            const std::unique_ptr<char, decltype(&H5free_memory)> owner(text, H5free_memory);
            return std::string(text ? text : "");
        });
        return;
    }
    const std::size_t width = type.getSize();
    std::string bytes(into.size() * width, '\0');
    read(bytes.data());
    for (std::size_t item = 0; item < into.size(); ++item) {
        into[item].assign(&bytes[item * width], strnlen(&bytes[item * width], width));
    }
}

std::vector<std::string> valuesOf(const HighFive::Attribute& attribute,
                                  const HighFive::File& file) {
    const HighFive::DataType type = attribute.getDataType();
    std::vector<std::string> texts;
    // Attributes are small, so anything else is damage.
    const std::size_t count = attribute.getSpace().getElementCount();
    if (count == 0 || static_cast<double>(count) * type.getSize() > 1e8) {
        return texts;
    }
    if (kindOf(type) == ArrayStore::Holds::Text) {
        texts.resize(count);
        decodeTexts(type, texts, [&](char* buffer) { attribute.read_raw(buffer, type); });
    } else if (kindOf(type) != ArrayStore::Holds::Other) {
        std::vector<double> numbers(count);
        attribute.read_raw(numbers.data());
        std::ranges::transform(numbers, std::back_inserter(texts),
                               [](double number) { return std::format("{}", number); });
    } else if (count == 1 && H5Tequal(type.getId(), H5T_STD_REF_OBJ) > 0) {
        hobj_ref_t reference = 0;
        attribute.read_raw(&reference, type);
        std::array<char, 4096> target{};
        H5Rget_name(file.getId(), H5R_OBJECT, &reference, target.data(), target.size() - 1);
        texts.emplace_back(target.front() == '/' ? target.data() : "/?");
    }
    return texts;
}

} // namespace

std::mutex& hdf5Library() {
    static std::mutex library;
    return library;
}

void Hdf5File::with(const std::filesystem::path& path, const Job& job,
                    const std::function<void(const Hdf5File&)>& read) {
    refuseEndlessHeaps(path, job);
    const std::scoped_lock lock(hdf5Library());
    const HighFive::SilenceHDF5 silence;
    registerLzfFilter();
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
    const Place place = placeOf(file, element);
    return place.field.empty() ? file.exist(place.array)
                               : std::ranges::count(members(place.array), place.field) > 0;
}

bool Hdf5File::isGroup(const std::string& element) const {
    const Place place = placeOf(file, element);
    return place.field.empty() && file.exist(place.array) &&
           (file.getObjectType(place.array) == HighFive::ObjectType::Group ||
            !fieldsOf(file.getDataSet(place.array).getDataType()).empty());
}

std::vector<std::string> Hdf5File::members(const std::string& group) const {
    if (!isGroup(group)) {
        return {};
    }
    const std::string name = placeOf(file, group).array;
    if (file.getObjectType(name) != HighFive::ObjectType::Group) {
        return fieldsOf(file.getDataSet(name).getDataType());
    }
    return file.getGroup(name).listObjectNames();
}

std::vector<std::string> Hdf5File::attributeList(const std::string& element,
                                                 const std::string& name) const {
    const Place place = placeOf(file, element);
    const auto from = [&](const auto& owner) {
        return owner.hasAttribute(name) ? valuesOf(owner.getAttribute(name), file)
                                        : std::vector<std::string>();
    };
    if (!place.field.empty() || !file.exist(place.array)) {
        return {};
    }
    return file.getObjectType(place.array) == HighFive::ObjectType::Group
               ? from(file.getGroup(place.array))
               : from(file.getDataSet(place.array));
}

HighFive::DataSet Hdf5File::array(const std::string& element) const {
    if (!has(element)) {
        throw error(element, "is missing. Save the file again with it.");
    }
    HighFive::DataSet data = file.getDataSet(placeOf(file, element).array);
    if (H5Pall_filters_avail(data.getCreatePropertyList().getId()) <= 0) {
        throw error(element, "uses a compression that Juxta cannot read. Save the file with gzip, "
                             "LZF or no compression.");
    }
    return data;
}

ArrayStore::Layout Hdf5File::layout(const std::string& element) const {
    const HighFive::DataSet data = array(element);
    const Values values(data, placeOf(file, element).field);
    Layout result{.shape = data.getDimensions(), .holds = kindOf(values.type)};
    if (H5Sget_simple_extent_type(data.getSpace().getId()) == H5S_NULL) {
        result.shape = {0};
    } else if (result.shape.empty() && !values.innerShape.empty()) {
        result.shape = {1};
    }
    result.shape.insert(result.shape.end(), values.innerShape.begin(), values.innerShape.end());
    if (hsize_t rows = 0; H5Pget_chunk(data.getCreatePropertyList().getId(), 1, &rows) > 0) {
        result.chunkRows = rows;
    }
    return result;
}

std::uint64_t Hdf5File::storedBytes(const std::string& element) const {
    return std::min<std::uint64_t>(array(element).getStorageSize(), file.getFileSize());
}

void Hdf5File::readNumbers(const std::string& element, std::size_t firstRow, std::size_t rows,
                           Numbers into) const {
    const HighFive::DataSet data = array(element);
    const Values values(data, placeOf(file, element).field);
    std::vector<std::size_t> count = data.getDimensions();
    std::vector<std::size_t> start(count.size());
    std::visit(
        [&]<typename Number>(std::span<Number> numbers) {
            const HighFive::DataType type = values.readAs(HighFive::create_datatype<Number>());
            if (count.empty()) {
                data.read_raw(numbers.data(), type);
                return;
            }
            start.front() = firstRow;
            count.front() = rows;
            data.select(start, count).read_raw(numbers.data(), type);
        },
        into);
}

void Hdf5File::readTexts(const std::string& element, std::span<std::string> into) const {
    const HighFive::DataSet data = array(element);
    const Values values(data, placeOf(file, element).field);
    const double bytes = static_cast<double>(into.size()) * values.type.getSize();
    if (bytes > 1e7 + 1e4 * static_cast<double>(storedBytes(element))) {
        throw damage(element, "claims far more text than it stores");
    }
    requireMemory(bytes, "Reading " + path().string(), "Save a part of the data.");
    decodeTexts(values.type, into,
                [&](char* buffer) { data.read_raw(buffer, values.readAs(values.type)); });
}

} // namespace juxta
