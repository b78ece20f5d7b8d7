#pragma once

namespace juxta {

/// Lets HDF5 read and write h5py's LZF compression.
void registerLzfFilter();

} // namespace juxta
