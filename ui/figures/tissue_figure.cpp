#include "ui/figures/tissue_figure.h"

#include "core/spatial/neighbourhood.h"
#include "ui/figures/image_pictures.h"
#include "ui/figures/layers.h"
#include "ui/figures/shape_painter.h"
#include "ui/state/qt_text.h"

#include <QObject>
#include <QPainter>
#include <QPainterStateGuard>

namespace juxta::ui {
namespace {

constexpr double gap = 8;
constexpr double titleHeight = lineHeight + 4;
constexpr double smallestPanel = 48;
constexpr double millimetresPerInch = 25.4;
constexpr int captionFlags = Qt::AlignBottom | Qt::TextWordWrap;

std::vector<Drawing> drawingsOf(const TissueState& state, const Viewport& viewport,
                                const Theme& theme, double density, const Job& job) {
    std::vector<Picture> pictures;
    if (infoOf(Layer::Image).shown(state)) {
        const ImageLook look(theme, state.display);
        ImagePictures source(shownImage(state), job);
        const auto detail = source.detail(viewport, density, look, job);
        pictures.push_back(detail ? *detail : source.overview(look));
    }
    std::vector<Drawing> drawings;
    for (const LayerInfo& info : allLayers()) {
        if (info.shown(state)) {
            job.throwIfCancelled();
            drawings.push_back(info.drawn({.state = state,
                                           .theme = theme,
                                           .viewport = viewport,
                                           .density = density,
                                           .pictures = pictures,
                                           .job = {.stop = job.stop}}));
        }
    }
    return drawings;
}

/// A veil would cover a clear page, so what lies beneath it fades instead.
void removeVeils(std::vector<Drawing>& drawings) {
    for (std::size_t top = 0; top < drawings.size(); ++top) {
        std::vector<Shapes>& shapes = drawings[top].shapes;
        const auto* veil = shapes.empty() ? nullptr : std::get_if<Paths>(shapes.data());
        if (veil != nullptr && veil->isVeil) {
            for (Drawing& beneath : std::span(drawings).first(top)) {
                beneath.opacity *= 1 - qAlpha(veil->colours.front()) / 255.0;
            }
            shapes.erase(shapes.begin());
        }
    }
}

} // namespace

FigureSubject FigureSubject::ofView(const TissueState& state, const Box& visible) {
    const Box all = state.bounds.grown(state.cellDiameter);
    const Box shared{
        .low = {std::max(all.low.x, visible.low.x), std::max(all.low.y, visible.low.y)},
        .high = {std::min(all.high.x, visible.high.x), std::min(all.high.y, visible.high.y)}};
    const bool showsTissue = shared.low.x < shared.high.x && shared.low.y < shared.high.y;
    return {.panels = {{.state = state}}, .box = showsTissue ? shared : visible};
}

FigureSubject FigureSubject::ofNeighbourhood(const TissueState& state, std::uint32_t cell) {
    const Cells& cells = state.dataset->cells;
    TissueState whole = state;
    whole.layers = {Layer::CellCentres, Layer::Network};
    whole.selection = {};
    whole.showing = Showing::Ours;
    TissueState both = whole;
    both.selection.cell = cell;
    TissueState proximal = both;
    proximal.graph = std::make_shared<CellGraph>(
        CellGraph{.proximal = state.graph->proximal, .options = state.graph->options});

    const Neighbourhood around = neighbourhoodOf(cell, cells, *state.graph);
    const double reach =
        std::max({around.proximalRadius, around.intermediateRadius, 2 * state.cellDiameter});
    FigureSubject subject{
        .panels = {{whole, QObject::tr("A  Network")}, {proximal, QObject::tr("B  Proximal")}},
        .box = Box{.low = cells.positions[cell], .high = cells.positions[cell]}.grown(2.2 * reach)};
    if (state.graph->reach > 0) {
        subject.panels.push_back({both, QObject::tr("C  Intermediate")});
    }
    return subject;
}

TissueFigure::TissueFigure(const FigureSubject& subject, const FigureOptions& options,
                           const Job& job)
    : job_(&job), box_(subject.box),
      theme_(options.paper == Paper::Dark ? Theme::dark() : Theme::light()) {
    // Text is 12 logical pixels high, whatever its size on the page.
    page_.pixelsPerInch = qRound(12.0 * 72 / options.textPoints);
    page_.size.setWidth(qRound(options.widthMm / millimetresPerInch * page_.pixelsPerInch));
    page_.dpi = options.dpi;
    page_.paper = options.paper == Paper::Clear ? Qt::transparent : theme_.background;

    // The true scale waits for the legend, and only arrows and the detail of pictures depend on it.
    viewport_ = {.centre = box_.centre(),
                 .orientation = subject.panels.front().state.display.orientation};
    const Point sides = viewport_.orientation.sizeOf(box_);
    viewport_.scale =
        0.8 * page_.size.width() / subject.panels.size() / std::max(sides.x, sides.y / 1.3);
    viewport_.size = QSizeF(sides.x, sides.y) * viewport_.scale;
    for (const auto& [state, title] : subject.panels) {
        Panel panel{.drawings = drawingsOf(state, viewport_, theme_,
                                           1.25 * page_.dpi / page_.pixelsPerInch, job),
                    .title = title};
        if (options.paper == Paper::Clear) {
            removeVeils(panel.drawings);
        }
        // The first panel has the scale bar and the labels for all.
        panel.annotations = panels_.empty() ? Annotations::of(state, {}) : Annotations();
        panels_.push_back(std::move(panel));
        if (state.interactions && state.layers.contains(Layer::Reconstruction)) {
            caption_ = qs(scoreMeaning(state.interactions->options));
        }
    }
    layOut(options);
}

void TissueFigure::layOut(const FigureOptions& options) {
    constexpr double tallestMm = 240;
    const auto pixelsIn = [&](double millimetres) {
        return millimetres / millimetresPerInch * page_.pixelsPerInch;
    };
    const int width = page_.size.width();
    const double besideTissue =
        cornerOf(0).y() + (caption_.isEmpty() ? 0
                                              : gap + QFontMetrics(figureFont())
                                                          .boundingRect(0, 0, width * 19 / 20, 0,
                                                                        captionFlags, caption_)
                                                          .height());
    const double tallest =
        pixelsIn(options.heightMm > 0 ? options.heightMm
                                      : std::max(tallestMm, 1.3 * options.widthMm)) -
        besideTissue;

    const Legend legend = combinedLegend(panels_.back().drawings);
    const double column = std::min(LegendLayout::widthFor(legend), 0.45 * width);
    legend_ =
        LegendLayout(legend, tallest, column, static_cast<int>(0.55 * width / (column + gap)));
    const double panelWidth =
        (width - legend_.size().width() - gap * (panels_.size() + (legend.empty() ? -1 : 0.25))) /
        panels_.size();
    if (panelWidth < smallestPanel || tallest < smallestPanel) {
        throw InputError(
            "The figure has no room for the tissue. Make it larger, or its text smaller.");
    }
    const Point sides = viewport_.orientation.sizeOf(box_);
    const double natural =
        std::clamp(panelWidth * sides.y / sides.x, smallestPanel, std::min(tallest, 1.3 * width));
    const double height = options.heightMm > 0 ? tallest : natural;
    viewport_.size = {panelWidth, height};
    viewport_.fit(box_, 0, 0);
    page_.size.setHeight(qRound(std::max(height, legend_.size().height()) + besideTissue));
}

QPointF TissueFigure::cornerOf(std::size_t panel) const {
    return {panel * (viewport_.size.width() + gap), panels_.size() > 1 ? titleHeight : 0};
}

void TissueFigure::paintTissue(QPainter& painter, const Panel& panel) const {
    QPainterStateGuard guard(&painter);
    painter.setClipRect(viewport_.rectOf(box_));
    for (const Drawing& drawing : panel.drawings) {
        paintDrawing(painter, drawing, viewport_, *job_,
                     static_cast<double>(page_.dpi) / page_.pixelsPerInch);
    }
    guard.restore();
    paintAnnotations(painter, panel.annotations, viewport_, theme_);
}

void TissueFigure::paint(QPaintDevice& device) const {
    QPainter painter(&device);
    const QRect page({}, page_.size);
    if (page_.paper.alpha() > 0) {
        painter.fillRect(page, page_.paper);
    }
    for (std::size_t index = 0; index < panels_.size(); ++index) {
        const QPainterStateGuard guard(&painter);
        painter.translate(cornerOf(index));
        paintTissue(painter, panels_[index]);
        painter.setFont(figureFont(true));
        painter.setPen(theme_.text);
        painter.drawText(QRectF(0, -titleHeight, viewport_.size.width(), titleHeight),
                         Qt::AlignVCenter, panels_[index].title);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    legend_.paint(painter, cornerOf(panels_.size()), theme_);
    painter.setFont(figureFont());
    painter.setPen(theme_.muted);
    painter.drawText(page, captionFlags, caption_);
}

void TissueFigure::write(const std::filesystem::path& file) const {
    writeFigure(file, page_, [this](QPaintDevice& device) { paint(device); });
}

QImage TissueFigure::picture() const {
    return pictureOf(page_, [this](QPaintDevice& device) { paint(device); });
}

} // namespace juxta::ui
