#pragma once

#include "core/charts/chart.h"

#include <QWidget>
#include <functional>

namespace juxta::ui {

/// Shows a chart as large as the room allows. In a scroll area it stays large enough to read.
class ChartView : public QWidget {
    Q_OBJECT

public:
    /// `make` is asked again when the theme changes. Without it, the view is blank.
    void setChart(std::function<Chart(const ChartTheme&)> make);
    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] Chart chartFor(const ChartTheme& theme) const;
    [[nodiscard]] const std::function<Chart(const ChartTheme&)>& maker() const { return make_; }
    /// Outlines the spots that stand for it.
    void setChosen(std::optional<std::size_t> item);
    /// From the chart's pixels to the widget's.
    [[nodiscard]] QTransform placement() const;

Q_SIGNALS:
    void spotClicked(std::size_t item);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void remake();
    [[nodiscard]] const Chart::Spot* spotAt(QPointF position) const;

    std::function<Chart(const ChartTheme&)> make_;
    Chart chart_;
    std::optional<std::size_t> chosen_;
};

} // namespace juxta::ui
