#pragma once

#include "core/base/job.h"
#include "ui/figures/theme.h"
#include "ui/figures/viewport.h"
#include "ui/state/tissue_state.h"

class QPainter;

namespace juxta::ui {

/// Cells placed in the plane by their expression.
struct Embedding {
    std::vector<std::uint32_t> cells; ///< Ascending; those that failed the filter are missing
    std::vector<Point> places;

    /// Shows it all, but for a strip of pixels on the right.
    [[nodiscard]] Viewport fittedTo(QSizeF size, double reserved = 0) const;
    [[nodiscard]] std::optional<Point> placeOf(std::uint32_t cell) const;
};

/// In the colours of the tissue, with the cells outside the selected group dimmed, and each type
/// named where it lies.
void paintEmbedding(QPainter& painter, const Embedding& embedding, const TissueState& state,
                    const Viewport& viewport, const Theme& theme, const Job& job);

/// With the legend.
void writeEmbeddingFigure(const std::filesystem::path& file, const Embedding& embedding,
                          const TissueState& state);

} // namespace juxta::ui
