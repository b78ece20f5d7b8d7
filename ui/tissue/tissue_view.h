#pragma once

#include "ui/figures/drawing.h"
#include "ui/state/workspace.h"
#include "ui/tissue/backdrop.h"
#include "ui/tissue/canvas.h"
#include "ui/tissue/image_loader.h"
#include "ui/tissue/overview_map.h"

#include <QTimer>
#include <QWidget>

class QComboBox;

namespace juxta::ui {

/// The tissue: drag to pan, scroll to zoom, hover to name a cell or a transcript, click to select
/// it.
class TissueView : public QWidget {
    Q_OBJECT

public:
    /// With a `look`, it keeps those layers and colours, whatever the workspace goes on to show.
    explicit TissueView(Workspace& workspace, std::optional<SavedView> look = {});

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    /// Whether a finer picture is still to come.
    [[nodiscard]] bool refining() const {
        return redrawTimer_.isActive() || imageLoader_.busy() || backdrop_.busy();
    }
    [[nodiscard]] bool isFitted() const { return fitted_; }
    void showBox(const Box& box);
    /// Takes the place and the scale of another view.
    void follow(const Viewport& other);
    void fitTissue();
    void zoomBy(double factor);
    /// Moves to a place, and closer if the cells there are too small to tell apart.
    void reveal(Point point);

Q_SIGNALS:
    void hovered(const QString& description);
    void cameraMoved(const juxta::ui::Viewport& viewport);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] const TissueState& state() const { return own_ ? *own_ : workspace_->state(); }
    void onChanged(Changes changes);
    void invalidate(Layer layer);
    void followImage();
    [[nodiscard]] Legend legend() const;
    /// How many layers, from the bottom, the backdrop should take. Zero leaves all to the canvas.
    [[nodiscard]] std::size_t layersToFlatten() const;
    /// Whether the click was on the legend or the overview.
    bool clickAnnotations(const QMouseEvent& event);
    void zoomAt(double factor, QPointF anchor);
    void moved();
    void redraw();
    void paintOverlay();
    void hover(QPointF position);
    [[nodiscard]] std::optional<std::uint32_t> cellAt(QPointF position) const;
    [[nodiscard]] std::optional<std::uint32_t> transcriptAt(QPointF position) const;
    [[nodiscard]] std::optional<Edge> edgeAt(QPointF position) const;
    /// A transcript or an edge rather than its cell.
    [[nodiscard]] Selection pickAt(QPointF position) const;

    Workspace* workspace_;
    std::optional<SavedView> look_;
    std::optional<TissueState> own_; ///< The workspace's state with that look
    std::optional<Canvas> canvas_;   ///< With a graphics card
    QWidget* overlay_;
    QComboBox* imageChooser_;
    ImageLoader imageLoader_;
    std::optional<std::string> image_; ///< The name of the one that it loads
    Backdrop backdrop_;
    OverviewMap map_;
    Viewport viewport_;
    bool restricted_ = false;
    bool fitted_ = true;        ///< Until the user moves, the tissue follows the window's size
    std::optional<Box> wanted_; ///< And so does the box of showBox()

    std::vector<Drawing> drawings_; ///< Per layer, without shapes that the canvas or backdrop holds
    double drawnScale_ = 0;
    std::size_t flattened_ = 0; ///< The layers that the backdrop has taken
    std::set<Layer> drawn_;
    QTimer redrawTimer_;

    std::optional<QPointF> pressedAt_;
    bool dragging_ = false;
    Selection hovered_;
};

} // namespace juxta::ui
