#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

struct CellColouring {
    std::vector<QRgb> colours;
    Legend legend;
};

CellColouring colourCells(const TissueState& state, const Theme& theme);

/// By the cell numbers of the segmentation's scoring, or of the other segmentation while that is
/// shown. Cells of one nucleus have one colour in both.
CellColouring colourCandidates(const TissueState& state, const Theme& theme);

} // namespace juxta::ui
