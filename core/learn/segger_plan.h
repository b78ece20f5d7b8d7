#pragma once

#include "core/learn/message_passing.h"
#include "core/learn/segger.h"

namespace juxta {

/// What one layer reads. Its input has a row for each transcript that the layer before updated,
/// or in the first layer, where a transcript is known by nothing else, for each gene.
struct LayerPlan {
    MessageGraph neighbours; ///< From rows of the input to the transcripts that are updated
    Tensor ownRows;          ///< Of those transcripts; undefined if they are the input's rows
    Tensor nuclei;           ///< The cell that each hears from, or the number of cells for none
    Tensor memberRows;       ///< Of the transcripts that send to a cell, cell by cell
};

struct SeggerPlan {
    MessageGraph members; ///< From a layer's memberRows to the cells
    std::vector<LayerPlan> layers;
};

/// Each layer updates only the transcripts from which a message can still reach a cell or a
/// wanted transcript: in training, the nuclei and a rim that narrows layer by layer.
/// `wanted` is ascending, without repeats.
SeggerPlan planSegger(const TranscriptGraph& graph, std::vector<std::uint32_t> wanted,
                      std::size_t layerCount, std::size_t geneCount, torch::Device device,
                      const Job& job);

} // namespace juxta
