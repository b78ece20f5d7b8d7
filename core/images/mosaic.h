#pragma once

#include "core/data/dataset.h"
#include "core/images/image_file.h"

namespace juxta {

/// Images of one name are the parts of one picture, such as the fields of view of a slide. They
/// have one size and one kind of pixel, and their transforms differ only in the origin.
using Mosaic = std::vector<TissueImage>;

/// In the order of their first parts.
std::vector<Mosaic> mosaicsOf(const std::vector<TissueImage>& images);

/// Lists each further stain of a file as an image, whose name chooses it.
void addOtherStains(std::vector<TissueImage>& images);

/// Reads the parts as one image, whose pixels are NaN where there is none.
std::unique_ptr<ImageDecoder> openMosaic(const Mosaic& parts);

/// From the pixels of that image.
Affine mosaicToTissue(const Mosaic& parts);

/// Mirrors an image within its own rectangle.
Affine mirrored(const ImageLevel& size, bool leftToRight, bool topToBottom);

} // namespace juxta
