#pragma once

#include "ui/figures/gene_ring.h"
#include "ui/figures/pair_ladder.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

enum class GenePage : std::uint8_t { Initial, Refined, Pair };

/// Why the selection has no such figure, and what to do. Empty if it has one.
QString whyNoFigure(const TissueState& state, GenePage page);

/// The genes of the selected cell or pair, with the words that explain them. Where there is
/// nothing to draw it has only words.
struct GeneFigure {
    std::vector<GeneRing> rings;
    std::optional<PairLadder> ladder; ///< Between the rings
    QString words;

    /// One ring, or the ladder alone.
    static GeneFigure compact(const TissueState& state, GenePage page);
    /// The initial ring beside the refined one, or the ladder between both cells' initial rings.
    static GeneFigure whole(const TissueState& state, GenePage page);

    [[nodiscard]] bool empty() const { return rings.empty() && !ladder; }
    [[nodiscard]] QSize naturalSize() const;
    [[nodiscard]] QRectF boxOfRing(std::size_t ring, const QRectF& box) const;
    /// Without the words.
    void paint(QPainter& painter, const QRectF& box, const Theme& theme,
               std::optional<std::uint32_t> focus = {}) const;
};

/// The whole figure on white, with its words as a caption.
void writeGeneFigure(const std::filesystem::path& file, const TissueState& state, GenePage page);

} // namespace juxta::ui
