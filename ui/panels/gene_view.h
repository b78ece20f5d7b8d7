#pragma once

#include "ui/figures/gene_figure.h"

#include <QWidget>

namespace juxta::ui {

/// Shows a gene figure. Hovering singles out a gene, in all of its parts.
class GeneView : public QWidget {
    Q_OBJECT

public:
    GeneView();

    void setFigure(GeneFigure figure);
    [[nodiscard]] const GeneFigure& figure() const { return figure_; }
    [[nodiscard]] std::optional<std::uint32_t> hoveredGene() const { return hovered_; }
    [[nodiscard]] QPoint positionOf(std::uint32_t gene) const;

Q_SIGNALS:
    void geneClicked(const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    [[nodiscard]] QRectF area() const;
    void hover(std::optional<QPointF> position);

    GeneFigure figure_;
    std::optional<std::uint32_t> hovered_;
};

} // namespace juxta::ui
