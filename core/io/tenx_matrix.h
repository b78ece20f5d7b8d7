#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/vendor_folder.h"

namespace juxta {

/// NAME.h5, the matrix.mtx of the folder NAME, or one in the folder itself; empty if there is none.
std::filesystem::path findTenxMatrix(const VendorFolder& folder, const std::string& name);

bool isTenxMatrix(const std::filesystem::path& file);

/// The ids and gene counts of a 10x Genomics HDF5 file, or of a matrix.mtx with the lists beside
/// it.
Dataset readTenxMatrix(const std::filesystem::path& file, const Job& job);

} // namespace juxta
