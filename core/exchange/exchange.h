#pragma once

#include "core/charts/colours.h"
#include "core/io/table_writer.h"
#include "core/spatial/cell_graph.h"

/// The cells, their networks and their outlines, in the formats of other tools.
namespace juxta {

enum class ExchangeFormat : std::uint8_t {
    ByExtension,
    CellTable,
    EdgeTable,
    AnnData,
    Mtx,
    GraphMl,
    GeoJson,
    GeoParquet,
    Explorer,
    Ranger
};

struct ExchangeOptions {
    ExchangeFormat format = ExchangeFormat::ByExtension;
    std::string units;
};

Settings settingsOf(ExchangeOptions& options);

/// Throws InputError for a name that implies none.
ExchangeFormat formatFor(const std::filesystem::path& target, ExchangeFormat chosen);

inline bool holdsEdges(ExchangeFormat format) {
    using enum ExchangeFormat;
    return format == EdgeTable || format == AnnData || format == GraphMl;
}

/// What is known of a tissue. The pointers are borrowed.
struct Findings {
    const Dataset* dataset = nullptr;
    const CellGraph* graph = nullptr; ///< For the formats that hold edges
    Columns reconstruction;           ///< An edge table, or empty
    const Labels* domains = nullptr;
    std::vector<Colour> typeColours;
};

/// `target` is a folder for Mtx and Ranger. Returns notices of what the format could not hold.
std::vector<std::string> exportFindings(const std::filesystem::path& target,
                                        const Findings& findings, const ExchangeOptions& options,
                                        const Job& job);

} // namespace juxta
