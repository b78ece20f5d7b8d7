#include "ui/tissue/region_tools.h"

#include "core/regions/subset.h"
#include "ui/figures/annotations.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QActionGroup>
#include <QMouseEvent>
#include <QPainter>

namespace juxta::ui {
namespace {

/// Between the vertices of a lasso.
constexpr double stepPixels = 3;
/// A click this near the first corner closes a polygon.
constexpr double closingPixels = 7;
/// Anything smaller is a slip of the hand.
constexpr double leastSquarePixels = 25;

} // namespace

void selectRegion(Workspace& workspace, const Region& region) {
    workspace.select({.group = std::make_shared<CellGroup>(CellGroup{
                          .name = region.name,
                          .cells = cellsIn(workspace.state().dataset->cells.positions, region)})});
}

RegionTools::RegionTools(Workspace& workspace, TissueView& view)
    : QWidget(&view), workspace_(&workspace), view_(&view), tools_(new QActionGroup(this)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.installEventFilter(this);
    const auto add = [this](Tool tool, const QString& name, const QString& text, Qt::Key key,
                            const QString& help) {
        QAction* action = tools_->addAction(icon(name), text);
        action->setObjectName("tool-" + name);
        action->setCheckable(true);
        action->setShortcut(key);
        action->setToolTip(plainToolTip(
            tr("%1 (%2): %3").arg(action->iconText(), action->shortcut().toString(), help)));
        connect(action, &QAction::triggered, this, [this, tool, help] {
            choose(tool);
            view_->setFocus();
            Q_EMIT workspace_->announced(help);
        });
    };
    // In the order of Tool.
    add(Tool::Pan, "pan", tr("&Pan"), Qt::Key_H, tr("Drag to move, and click to select."));
    add(Tool::Lasso, "lasso", tr("&Lasso"), Qt::Key_L,
        tr("Drag around a region. Esc abandons it."));
    add(Tool::Rectangle, "rectangle", tr("&Rectangle"), Qt::Key_R,
        tr("Drag from one corner of a region to the other. Esc abandons it."));
    add(Tool::Polygon, "polygon", tr("Poly&gon"), Qt::Key_P,
        tr("Click each corner of a region. Double-click or Enter closes it, Backspace takes back "
           "a corner, and Esc abandons it."));
    add(Tool::Ruler, "ruler", tr("R&uler"), Qt::Key_D,
        tr("Drag between two points to measure their distance."));
    tools_->setEnabled(false);
    connect(&view, &TissueView::cameraMoved, this, [this] {
        if (!vertices_.empty()) {
            update();
        }
    });
    choose(Tool::Pan);
    connect(&workspace, &Workspace::opened, this, [this] {
        tools_->setEnabled(true);
        choose(Tool::Pan);
    });
}

QList<QAction*> RegionTools::tools() const {
    return tools_->actions();
}

void RegionTools::choose(Tool tool) {
    tool_ = tool;
    tools().at(static_cast<int>(tool))->setChecked(true);
    vertices_.clear();
    view_->setCursor(tool == Tool::Pan ? Qt::ArrowCursor : Qt::CrossCursor);
    update();
}

bool RegionTools::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        setGeometry(view_->rect());
    }
    if (tool_ == Tool::Pan) {
        return false;
    }
    if (event->isInputEvent()) {
        update();
    }
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        return takeMouse(*mouse);
    }
    auto* key = dynamic_cast<QKeyEvent*>(event);
    return key != nullptr && takeKey(*key);
}

bool RegionTools::takeMouse(const QMouseEvent& event) {
    pointer_ = event.position();
    // The other buttons still pan.
    if ((event.buttons() | event.button()).testAnyFlags(~Qt::MouseButtons(Qt::LeftButton))) {
        return false;
    }
    view_->setCursor(Qt::CrossCursor);
    const bool drawing = !vertices_.empty();
    if (tool_ == Tool::Ruler) {
        measure(event);
    } else if (event.type() == QEvent::MouseMove) {
        if (drawing && tool_ == Tool::Lasso && pixelsTo(vertices_.back(), pointer_) >= stepPixels) {
            vertices_.push_back(view_->viewport().toTissue(pointer_));
        }
    } else if (event.type() == QEvent::MouseButtonRelease) {
        if (drawing && tool_ != Tool::Polygon) {
            finish(outline());
        }
    } else {
        press(pointer_);
        if (event.type() == QEvent::MouseButtonDblClick && vertices_.size() >= 3) {
            finish(vertices_);
        }
    }
    return true;
}

void RegionTools::measure(const QMouseEvent& event) {
    const Point point = view_->viewport().toTissue(pointer_);
    if (event.type() == QEvent::MouseButtonPress) {
        vertices_ = {point, point};
    } else if (!vertices_.empty() && (event.buttons() | event.button()).testFlag(Qt::LeftButton)) {
        vertices_.back() = point;
        Q_EMIT workspace_->announced(measured());
    }
}

QString RegionTools::measured() const {
    return rounded(distance(vertices_.front(), vertices_.back())) + " " +
           qs(workspace_->state().dataset->lengthUnit());
}

void RegionTools::paintRuler(QPainter& painter, const Theme& theme) const {
    const QLineF line(view_->viewport().toScreen(vertices_.front()),
                      view_->viewport().toScreen(vertices_.back()));
    for (const auto& [colour, width] :
         {std::pair(theme.background, 4.0), std::pair(theme.text, 1.6)}) {
        painter.setPen(QPen(colour, width));
        painter.drawLine(line);
        paintSymbol(painter, Symbol::Disc, line.p1(), 4 + width, colour);
        paintSymbol(painter, Symbol::Disc, line.p2(), 4 + width, colour);
    }
    paintAnnotations(painter,
                     {.places = {{(vertices_.front() + vertices_.back()) * 0.5, measured()}}},
                     view_->viewport(), theme);
}

void RegionTools::press(QPointF position) {
    view_->setFocus();
    if (vertices_.size() >= 3 && pixelsTo(vertices_.front(), position) <= closingPixels) {
        finish(vertices_);
    } else if (vertices_.empty() || pixelsTo(vertices_.back(), position) >= stepPixels) {
        vertices_.push_back(view_->viewport().toTissue(position));
    }
}

bool RegionTools::takeKey(QKeyEvent& event) {
    const bool closes = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    const bool edits = tool_ == Tool::Polygon && !vertices_.empty() &&
                       (closes || event.key() == Qt::Key_Backspace);
    if (!edits && event.key() != Qt::Key_Escape) {
        return false;
    }
    event.accept(); // Which keeps Esc from the menu, where it would clear the selection
    if (event.type() != QEvent::KeyPress) {
        return true;
    }
    if (!edits) {
        // The tool stays after a drawing, since the button may still be down.
        choose(vertices_.empty() ? Tool::Pan : tool_);
    } else if (!closes) {
        vertices_.pop_back();
    } else if (vertices_.size() >= 3) {
        finish(vertices_);
    }
    return true;
}

double RegionTools::pixelsTo(Point vertex, QPointF position) const {
    return QLineF(view_->viewport().toScreen(vertex), position).length();
}

std::vector<Point> RegionTools::outline() const {
    const Point first = vertices_.front();
    const Point last = view_->viewport().toTissue(pointer_);
    if (tool_ == Tool::Rectangle) {
        return {first, {last.x, first.y}, last, {first.x, last.y}};
    }
    std::vector<Point> points = vertices_;
    if (last != points.back() && last != first) {
        points.push_back(last);
    }
    return points;
}

void RegionTools::finish(const std::vector<Point>& outline) {
    const Surface surface = mended({Polygon(1, outline)});
    if (areaOf(surface) * std::pow(view_->viewport().scale, 2) < leastSquarePixels) {
        choose(tool_);
        return;
    }
    choose(Tool::Pan);
    Regions regions = workspace_->state().regions;
    addRegion(regions, {.surface = surface});
    workspace_->setRegions(regions, tr("drawing %1").arg(qs(regions.back().name)));
    selectRegion(*workspace_, regions.back());
}

void RegionTools::paintEvent(QPaintEvent* /*event*/) {
    if (vertices_.empty()) {
        return;
    }
    const Theme theme = Theme::current();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (tool_ == Tool::Ruler) {
        paintRuler(painter, theme);
        return;
    }
    QPolygonF shape;
    for (const Point vertex : outline()) {
        shape << view_->viewport().toScreen(vertex);
    }
    painter.setPen(QPen(theme.accent, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(withAlpha(theme.accent, 0.15));
    painter.drawPolygon(shape, Qt::WindingFill);
    for (std::size_t i = 0; tool_ == Tool::Polygon && i < vertices_.size(); ++i) {
        paintSymbol(painter, Symbol::Disc, view_->viewport().toScreen(vertices_[i]),
                    i == 0 ? 11 : 7, theme.accent);
    }
}

} // namespace juxta::ui
