#pragma once

#include "core/charts/chart.h"
#include "core/charts/figure_options.h"
#include "ui/figures/figure_file.h"

#include <QPolygonF>

namespace juxta::ui {

using ChartMaker = std::function<Chart(const ChartTheme&)>;

QPolygonF toPolygon(const std::vector<Point>& points);
void paintChart(QPainter& painter, const Chart& chart);

/// A chart scaled to the width of a page. Its height and the size of its text follow.
class ChartFigure {
public:
    ChartFigure(const ChartMaker& make, const FigureOptions& options);

    [[nodiscard]] const Page& page() const { return page_; }
    void write(const std::filesystem::path& file) const;
    [[nodiscard]] QImage picture() const;

private:
    void paint(QPaintDevice& device) const;

    Chart chart_;
    Page page_;
};

} // namespace juxta::ui
