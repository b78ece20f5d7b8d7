#pragma once

#include "ui/tissue/tissue_view.h"

class QActionGroup;

namespace juxta::ui {

/// Draws regions on the tissue, and measures it. It lies over the view, and takes the left button
/// from it while a tool other than Pan is chosen.
class RegionTools : public QWidget {
    Q_OBJECT

public:
    RegionTools(Workspace& workspace, TissueView& view);

    /// One of them is checked.
    [[nodiscard]] QList<QAction*> tools() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    enum class Tool : std::uint8_t { Pan, Lasso, Rectangle, Polygon, Ruler };

    void choose(Tool tool);
    /// These two return whether the event was for the tool.
    bool takeMouse(const QMouseEvent& event);
    bool takeKey(QKeyEvent& event);
    void press(QPointF position);
    [[nodiscard]] double pixelsTo(Point vertex, QPointF position) const;
    /// As it would be if it were closed now.
    [[nodiscard]] std::vector<Point> outline() const;
    void finish(const std::vector<Point>& outline);
    void measure(const QMouseEvent& event);
    [[nodiscard]] QString measured() const;
    void paintRuler(QPainter& painter, const Theme& theme) const;

    Workspace* workspace_;
    TissueView* view_;
    QActionGroup* tools_;
    Tool tool_ = Tool::Pan;
    std::vector<Point> vertices_; ///< On the tissue, so that zooming leaves them in place
    QPointF pointer_;
};

/// Its cells become the selection.
void selectRegion(Workspace& workspace, const Region& region);

} // namespace juxta::ui
