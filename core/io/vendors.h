#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/import_options.h"
#include "core/io/vendor_folder.h"

#include <optional>

/// A reader for each instrument's folder. Any file that is not needed may be missing. Where
/// positions are pixels, the reader leaves them so and fills in `options.umPerUnit`.
namespace juxta {

Dataset readXenium(const VendorFolder& folder, ImportOptions& options, const Job& job);
Dataset readMerscope(const VendorFolder& folder, ImportOptions& options, const Job& job);
Dataset readCosmx(const VendorFolder& folder, ImportOptions& options, const Job& job);

/// Spots, the bins of Visium HD, or its segmented cells.
Dataset readVisium(const VendorFolder& folder, ImportOptions& options, const Job& job);

/// The names of the files that both tell a vendor's folder and are read from it.
namespace merscope {
inline constexpr const char* transcripts = "detected_transcripts";
inline constexpr const char* counts = "cell_by_gene";
inline constexpr const char* cells = "cell_metadata";
inline constexpr const char* outlines = "cell_boundaries";
} // namespace merscope

namespace cosmx {
inline constexpr const char* transcripts = "tx_file";
inline constexpr const char* counts = "exprMat_file";
inline constexpr const char* cells = "metadata_file";
inline constexpr const char* outlines = "polygons";
inline constexpr const char* fields = "fov_positions_file";
} // namespace cosmx

namespace visium {
inline constexpr const char* positions = "tissue_positions";
inline constexpr const char* oldPositions = "tissue_positions_list";
inline constexpr const char* bins = "binned_outputs";
inline constexpr const char* segmented = "segmented_outputs";
/// Best first, each as a folder or with ".h5".
inline const std::vector<std::string> matrices = {
    "filtered_feature_cell_matrix", "filtered_feature_bc_matrix", "raw_feature_cell_matrix",
    "raw_feature_bc_matrix"};

/// The µm per pixel that gives spots their known distances, or bins if `binUm` is above 0. Zero if
/// the positions do not tell.
double scaleOfLattice(const std::vector<Point>& pixels, const std::vector<double>& rows,
                      const std::vector<double>& columns, double binUm = 0);
} // namespace visium

/// What the readers share.
namespace vendor {

/// The file, which becomes one of the data set's sources; or nothing.
std::optional<std::filesystem::path> source(Dataset& dataset, const VendorFolder& folder,
                                            const VendorFolder::Names& names);

/// Gives the cells the expression of `matrix`, joined by id. Cells that only one of the two has are
/// left out, with a notice.
void joinMatrix(Dataset& dataset, Dataset matrix, const std::filesystem::path& file);

/// Reads the transcripts, if there is such a file, and links them to the cells.
void addTranscripts(Dataset& dataset, const std::optional<std::filesystem::path>& file,
                    const Job& job);

} // namespace vendor
} // namespace juxta
