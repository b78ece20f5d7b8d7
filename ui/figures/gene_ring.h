#pragma once

#include "core/interactions/interact.h"
#include "ui/figures/theme.h"

#include <QRectF>
#include <QStringList>

class QPainter;

namespace juxta::ui {

/// One cell's gene network, as chords across a ring of genes.
struct GeneRing {
    enum class Kind : std::uint8_t { Positive, Negative, Kept, New, Dropped };
    struct Chord {
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        Kind kind = Kind::Positive;
        float value = 0; ///< The partial correlation, or the refined probability
    };

    QString title; ///< May be empty
    QStringList names;
    /// Of each gene, clockwise from the top. The same for all cells, with linked genes together.
    std::vector<std::uint32_t> places;
    std::vector<Chord> chords; ///< The strongest last
    bool refined = false;

    static GeneRing of(const InteractionResult& result, std::uint32_t cell, bool refined);

    /// A box of this size has room for every name.
    [[nodiscard]] QSize naturalSize() const;
    /// A gene in focus dims the links that are not its own. Where not all names fit, those of the
    /// most linked genes are written.
    void paint(QPainter& painter, const QRectF& box, const Theme& theme,
               std::optional<std::uint32_t> focus) const;
    [[nodiscard]] QPointF positionOf(std::uint32_t gene, const QRectF& box) const;
    [[nodiscard]] std::optional<std::uint32_t> geneAt(QPointF point, const QRectF& box) const;
    /// Its strongest links, one to a line.
    [[nodiscard]] QString describe(std::uint32_t gene) const;
};

} // namespace juxta::ui
