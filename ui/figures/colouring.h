#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

/// The colour of a cell whose type is hidden.
constexpr QRgb hiddenColour = 0;

struct CellColouring {
    std::vector<QRgb> colours;
    Legend legend;
};

/// The genes that colour the tissue, the chosen one first; none unless it is coloured by gene.
std::vector<std::uint32_t> shownGenes(const TissueState& state);
/// Of the gene at this place in that list.
QColor geneColour(std::size_t place);
constexpr std::size_t mostShownGenes = 6;

/// For each cell. Types are hidden only while they give the colours, so that the legend says so.
std::vector<bool> hiddenCells(const TissueState& state);

CellColouring colourCells(const TissueState& state, const Theme& theme);

/// By the cell numbers of the segmentation's scoring, or of the other segmentation while that is
/// shown. Cells of one nucleus have one colour in both.
CellColouring colourCandidates(const TissueState& state, const Theme& theme);

} // namespace juxta::ui
