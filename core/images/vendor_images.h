#pragma once

#include "core/data/dataset.h"

#include <optional>

/// Finding images reads only their headers. One that is absent, broken or cannot be placed becomes
/// a notice, and never an error. DAPI comes first. Where samples share a folder, `prefix` is what
/// precedes the usual names of the files of one.
namespace juxta {

std::vector<TissueImage> xeniumImages(const std::filesystem::path& folder, ImportSummary& summary,
                                      const std::string& prefix = {});

/// The middle plane of each stain.
std::vector<TissueImage> merscopeImages(const std::filesystem::path& folder, ImportSummary& summary,
                                        const std::string& prefix = {});

/// `lengthPerPixel` is what the positions, in pixels of the full resolution, were multiplied by.
/// The scale factors lie beside the images unless `factorsFolder` is given.
std::vector<TissueImage> visiumImages(const std::filesystem::path& spatialFolder,
                                      double lengthPerPixel, ImportSummary& summary,
                                      const std::string& prefix = {},
                                      const std::filesystem::path& factorsFolder = {});

/// A user's own image, with its top left corner at (0, 0). With a size of 0 that of the OME-XML is
/// taken, and there is no result if the file has none. Throws InputError for a broken file.
std::optional<TissueImage> imageAtOrigin(const std::filesystem::path& file,
                                         double micrometresPerPixel);

} // namespace juxta
