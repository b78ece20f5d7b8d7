#pragma once

#include "core/segmentation/scoring.h"

namespace juxta {

/// The bytes of saveModel(): the network and its genes, as MessagePack, and then its CRC-32.
std::string encodeModel(const SlideModel& model);

/// The saved network, for a slide with these genes. Names match in any case, and a gene that the
/// model lacks counts as an average one. Throws InputError when the panels hardly overlap.
SlideModel readModel(const std::filesystem::path& file, const Labels& genes, const RunOptions& run);

} // namespace juxta
