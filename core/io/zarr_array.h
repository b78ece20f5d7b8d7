#pragma once

#include "core/io/array_store.h"

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <optional>

namespace juxta {

/// How one array of Zarr 2 or 3 is stored. A list counts as one column, and a scalar as one row.
struct ZarrArray {
    /// What is wrong with an array, for the store to report with its name.
    struct Damaged : std::runtime_error {
        using std::runtime_error::runtime_error;
    };
    struct Unsupported : std::runtime_error {
        using std::runtime_error::runtime_error;
    };

    using Pair = std::array<std::size_t, 2>; ///< Row and column

    /// From the content of ".zarray" or "zarr.json".
    ZarrArray(std::filesystem::path place, const nlohmann::json& metadata);

    /// The values of a chunk, in this computer's byte order. Nothing if the chunk is not stored.
    [[nodiscard]] std::optional<std::string> readChunk(Pair at) const;
    [[nodiscard]] std::vector<std::string> textsOf(std::string_view bytes) const;

    std::filesystem::path folder;
    ArrayStore::Layout layout;
    Pair size{1, 1};
    Pair chunk{1, 1};
    std::size_t itemBytes = 0; ///< Zero for text of variable length
    bool isUtf32 = false;
    bool isBigEndian = false;
    bool isColumnMajor = false;
    double fillNumber = 0;
    std::string fillText;
    std::vector<std::string> codecs; ///< From bytes to bytes, in the order of writing

    std::string keyPrefix; ///< "c" in Zarr 3
    std::string keySeparator = ".";

    struct Shards {
        Pair chunks{1, 1}; ///< In each file
        bool indexIsLast = true;
        bool indexHasChecksum = false;
    };
    std::optional<Shards> shards;
};

} // namespace juxta
