#pragma once

#include "core/io/array_store.h"

#include <highfive/highfive.hpp>
#include <mutex>

namespace juxta {

/// To hold while calling HDF5, which is not thread-safe in every build.
std::mutex& hdf5Library();

/// An open HDF5 file. An array of records counts as a group, whose members are its fields, and an
/// attribute that refers to an element reads as its path, from "/".
class Hdf5File final : public ArrayStore {
public:
    /// Calls `read` with the open file, and reports HDF5's failures as InputError.
    static void with(const std::filesystem::path& path, const Job& job,
                     const std::function<void(const Hdf5File&)>& read);

    [[nodiscard]] bool has(const std::string& element) const override;
    [[nodiscard]] bool isGroup(const std::string& element) const override;
    [[nodiscard]] std::vector<std::string> members(const std::string& group) const override;
    [[nodiscard]] std::vector<std::string> attributeList(const std::string& element,
                                                         const std::string& name) const override;
    [[nodiscard]] Layout layout(const std::string& element) const override;

    /// Throws if the array is absent or needs a decompressor that is not built in.
    [[nodiscard]] HighFive::DataSet array(const std::string& element) const;

    HighFive::File file;

protected:
    [[nodiscard]] std::uint64_t storedBytes(const std::string& element) const override;
    void readNumbers(const std::string& element, std::size_t firstRow, std::size_t rows,
                     Numbers into) const override;
    void readTexts(const std::string& element, std::span<std::string> into) const override;

private:
    Hdf5File(const std::filesystem::path& path, const Job& job)
        : ArrayStore(path, job), file(path.string(), HighFive::File::ReadOnly) {}
};

} // namespace juxta
