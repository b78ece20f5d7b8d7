#pragma once

#include "core/interactions/inferred_genes.h"
#include "ui/figures/theme.h"

#include <QRectF>
#include <QStringList>
#include <array>

class QPainter;

namespace juxta::ui {

/// Two cells side by side, with an arrow from each ligand in one to its receptor in the other.
struct PairLadder {
    struct Rung {
        GenePair genes;
        float ligand = 0; ///< Normalised expression
        float receptor = 0;
        bool expressed = false; ///< On both sides. Never in scaled data, which cannot say
    };

    QStringList names;
    std::array<QString, 2> cells;
    /// Those whose ligand is in the first cell, and in the second. The most expressed come first.
    std::array<std::vector<Rung>, 2> rungs;
    bool scaled = false;

    /// Leaves out the genes of a saved model that the data set has not measured.
    static PairLadder of(const Dataset& dataset, const InferredGenes& genes, std::uint32_t first,
                         std::uint32_t second);

    /// A box of this size has room for every expressed pair.
    [[nodiscard]] QSize naturalSize() const;
    /// Says how many rungs had no room.
    void paint(QPainter& painter, const QRectF& box, const Theme& theme,
               std::optional<std::uint32_t> focus) const;
};

} // namespace juxta::ui
