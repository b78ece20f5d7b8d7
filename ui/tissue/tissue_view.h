#pragma once

#include "ui/figures/drawing.h"
#include "ui/state/workspace.h"
#include "ui/tissue/canvas.h"
#include "ui/tissue/image_loader.h"
#include "ui/tissue/transcripts_in_view.h"

#include <QTimer>
#include <QWidget>

class QComboBox;

namespace juxta::ui {

/// The tissue: drag to pan, scroll to zoom, hover to name a cell or a transcript, click to select
/// it.
class TissueView : public QWidget {
    Q_OBJECT

public:
    explicit TissueView(Workspace& workspace);

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    /// Which of the data's images the Image layer shows.
    [[nodiscard]] std::size_t image() const;
    [[nodiscard]] bool loadingImage() const { return imageLoader_.busy(); }
    [[nodiscard]] bool findingTranscripts() const {
        return settleTimer_.isActive() || transcripts_.busy();
    }
    void fitTissue();
    void zoomBy(double factor);
    /// Moves to a place, and closer if the cells there are too small to tell apart.
    void reveal(Point point);

Q_SIGNALS:
    void hovered(const QString& description);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void onChanged(Changes changes);
    void listImages();
    void loadChosenImage();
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
    Canvas canvas_;
    QWidget* overlay_;
    QComboBox* imageChooser_;
    ImageLoader imageLoader_;
    TranscriptsInView transcripts_;
    Viewport viewport_;
    bool restricted_ = false;
    bool fitted_ = true; ///< Until the user moves, the tissue follows the window's size

    std::vector<Drawing> legends_; ///< Per layer, without the shapes that the canvas now holds
    double drawnScale_ = 0;
    std::set<Layer> drawn_;
    QTimer redrawTimer_;
    QTimer settleTimer_;

    std::optional<QPointF> pressedAt_;
    bool dragging_ = false;
    Selection hovered_;
};

} // namespace juxta::ui
