#pragma once

#include "core/charts/chart.h"

#include <QWidget>
#include <filesystem>

namespace juxta::ui {

/// Shows a chart as large as the room allows. In a scroll area it stays large enough to read.
class ChartView : public QWidget {
    Q_OBJECT

public:
    /// `make` is asked again when the theme changes. Without it, the view is blank.
    void setChart(std::function<Chart(const ChartTheme&)> make);
    [[nodiscard]] const Chart& chart() const { return chart_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void remake();

    std::function<Chart(const ChartTheme&)> make_;
    Chart chart_;
};

/// As PNG, PDF or SVG, by the file's extension.
void writeChart(const std::filesystem::path& file, const Chart& chart);

} // namespace juxta::ui
