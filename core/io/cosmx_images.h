#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/io/vendor_folder.h"

namespace juxta {

/// A mosaic of the fields of view for each kind of image that the run has, in global pixels. What
/// cannot be shown becomes a notice.
void addCosmxImages(Dataset& dataset, const VendorFolder& folder, double umPerPixel,
                    const Job& job);

} // namespace juxta
