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
