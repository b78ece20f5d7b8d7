#pragma once

#include "core/io/array_store.h"

#include <nlohmann/json_fwd.hpp>
#include <set>

namespace juxta {

/// A folder of Zarr 2 or 3. Arrays of up to two dimensions can be read.
class ZarrStore final : public ArrayStore {
public:
    using ArrayStore::ArrayStore;

    [[nodiscard]] bool has(const std::string& element) const override;
    [[nodiscard]] bool isGroup(const std::string& element) const override;
    [[nodiscard]] std::vector<std::string> members(const std::string& group) const override;
    [[nodiscard]] std::vector<std::string> attributeList(const std::string& element,
                                                         const std::string& name) const override;
    [[nodiscard]] Layout layout(const std::string& element) const override;

    /// Always an object.
    [[nodiscard]] nlohmann::json attributes(const std::string& element) const;

    /// Goes through a matrix of numbers that need not fit in memory.
    void forEachRow(const std::string& element,
                    const std::function<void(std::span<const double>)>& visit) const;

    /// The arrays read so far that lack a chunk. Zarr leaves out chunks of zeros, and so does a
    /// copy that was cut short.
    [[nodiscard]] const std::set<std::string>& arraysWithGaps() const { return withGaps_; }

protected:
    [[nodiscard]] std::uint64_t storedBytes(const std::string& element) const override;
    void readNumbers(const std::string& element, std::size_t firstRow, std::size_t rows,
                     Numbers into) const override;
    void readTexts(const std::string& element, std::span<std::string> into) const override;

private:
    mutable std::set<std::string> withGaps_;
};

} // namespace juxta
