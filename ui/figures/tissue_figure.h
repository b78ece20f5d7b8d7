#pragma once

#include "core/charts/figure_options.h"
#include "ui/figures/annotations.h"
#include "ui/figures/figure_file.h"
#include "ui/figures/legend_layout.h"

namespace juxta::ui {

/// One part of the tissue, in one or more panels side by side. The legend is that of the last.
struct FigureSubject {
    struct Panel {
        TissueState state;
        QString title;
    };

    std::vector<Panel> panels;
    Box box;

    /// What of the tissue lies within `visible`.
    static FigureSubject ofView(const TissueState& state, const Box& visible);
    /// Figure 2 of the TENET protocol: the network, a cell's proximal cells, and its intermediate
    /// ones. The state must have a graph.
    static FigureSubject ofNeighbourhood(const TissueState& state, std::uint32_t cell);
};

/// With every transcript. Needs no OpenGL, and any thread may make one.
class TissueFigure {
public:
    /// Throws InputError if the page has no room for the tissue. The job must outlive this.
    TissueFigure(const FigureSubject& subject, const FigureOptions& options, const Job& job);

    [[nodiscard]] const Page& page() const { return page_; }
    /// In the first panel, in logical pixels.
    [[nodiscard]] QPointF placeOf(Point point) const {
        return viewport_.toScreen(point) + cornerOf(0);
    }

    void write(const std::filesystem::path& file) const;
    [[nodiscard]] QImage picture() const;

private:
    struct Panel {
        std::vector<Drawing> drawings;
        Annotations annotations;
        QString title;
    };

    void layOut(const FigureOptions& options);
    [[nodiscard]] QPointF cornerOf(std::size_t panel) const;
    void paint(QPaintDevice& device) const;
    void paintTissue(QPainter& painter, const Panel& panel) const;

    const Job* job_;
    Box box_;
    Theme theme_;
    Page page_;
    std::vector<Panel> panels_;
    QString caption_;
    Viewport viewport_;
    LegendLayout legend_;
};

} // namespace juxta::ui
