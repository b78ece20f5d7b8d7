#pragma once

#include "core/base/random.h"
#include "core/learn/segger.h"

namespace juxta::test {

constexpr std::size_t tileGenes = 300;

Matrix randomMatrix(std::size_t rows, std::size_t columns, Random& random);

/// About 13,000 transcripts, a quarter of them in the nuclei of 81 cells of five types.
TranscriptGraph randomTile(std::uint64_t seed);

} // namespace juxta::test
