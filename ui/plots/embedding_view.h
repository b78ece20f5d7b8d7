#pragma once

#include "ui/state/cell_typing.h"

#include <QWidget>

namespace juxta::ui {

/// The cells by expression, sharing the tissue's colours and selection. A click selects a cell,
/// and a drag lassoes a group.
class EmbeddingView : public QWidget {
    Q_OBJECT

public:
    explicit EmbeddingView(Workspace& workspace);

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    [[nodiscard]] bool drawing() const { return painter_.busy(); }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void redraw();
    [[nodiscard]] Selection cellAt(QPointF position) const;
    [[nodiscard]] Selection cellsInLasso() const;

    Workspace* workspace_;
    std::shared_ptr<const Embedding> embedding_;
    std::shared_ptr<const CellGroup> group_; ///< In the picture
    Viewport viewport_;
    QImage picture_;
    QPolygonF lasso_;
    JobRunner painter_; ///< A million dots take seconds
};

} // namespace juxta::ui
