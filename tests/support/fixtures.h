#pragma once

#include "core/base/job.h"
#include "core/data/dataset.h"
#include "core/spatial/cell_graph.h"

namespace juxta::test {

inline const Job quietJob;

Cells cellsAt(std::vector<Point> positions);
Cells randomCells(std::size_t count, std::uint64_t seed);
Expression expressionOf(std::vector<std::string> genes,
                        const std::vector<std::vector<float>>& rows);
Dataset simulated(int cells, int seed = 7);

/// Five neighbours, no intermediate edges and no longest length.
GraphOptions paperGraph();

/// The id of the cell of each transcript of the data set; empty for none.
std::vector<std::string> cellIdsOfTranscripts(const Dataset& dataset);

/// F1 of an assignment against a truth, with no credit for fragments.
double assignmentF1(const std::vector<std::string>& assigned,
                    const std::vector<std::string>& truth);

} // namespace juxta::test
