#include "ui/figures/legend_layout.h"

#include "ui/figures/annotations.h"

#include <QObject>
#include <QPainter>

namespace juxta::ui {
namespace {

constexpr double columnGap = 8;
constexpr double symbolRoom = 18;

double heightOf(const LegendRow& row, bool first) {
    const bool spaced = row.kind == LegendRow::Kind::Title && !first;
    return lineHeight + (row.kind == LegendRow::Kind::Ramp ? 13 : 0) + (spaced ? 6 : 0);
}

void paintRow(QPainter& painter, const LegendRow& row, const QRectF& box, const Theme& theme) {
    using enum LegendRow::Kind;
    QRectF line(box.left(), box.bottom() - lineHeight, box.width(), lineHeight);
    if (row.kind == Entry) {
        paintSymbol(painter, row.symbol, {line.left() + 6, line.center().y()},
                    row.symbol == Symbol::Disc ? 9 : 11, row.colours.front());
        line.adjust(symbolRoom, 0, 0, 0);
    } else if (row.kind == Ramp) {
        QLinearGradient gradient(box.topLeft(), box.topRight());
        for (std::size_t stop = 0; stop < row.colours.size(); ++stop) {
            gradient.setColorAt(static_cast<double>(stop) / (row.colours.size() - 1),
                                row.colours[stop]);
        }
        painter.fillRect(QRectF(box.left(), box.top() + 4, box.width(), 8), gradient);
    }
    painter.setFont(figureFont(row.kind == Title));
    painter.setPen(row.kind == Note || row.kind == Ramp ? theme.muted : theme.text);
    const int taken =
        row.upperText.isEmpty() ? 0 : painter.fontMetrics().horizontalAdvance(row.upperText) + 4;
    painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(row.text, Qt::ElideMiddle,
                                                      static_cast<int>(line.width()) - taken));
    painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, row.upperText);
}

} // namespace

LegendLayout::LegendLayout(Legend legend, double height, double columnWidth, int mostColumns)
    : rows_(std::move(legend)) {
    QRectF all;
    QPointF next;
    for (const LegendRow& row : rows_) {
        if (next.y() + heightOf(row, false) > height) {
            next = {next.x() + columnWidth + columnGap, 0};
        }
        if (next.x() >= mostColumns * (columnWidth + columnGap) - 1) {
            break;
        }
        all |= boxes_.emplace_back(next, QSizeF(columnWidth, heightOf(row, next.y() == 0)));
        next = boxes_.back().bottomLeft();
    }
    size_ = all.size();
    if (!boxes_.empty() && boxes_.size() < rows_.size()) {
        rows_[boxes_.size() - 1] =
            LegendRow::note(QObject::tr("and %1 more").arg(rows_.size() - boxes_.size() + 1));
    }
}

double LegendLayout::widthFor(const Legend& legend) {
    // Other devices measure text a little differently.
    constexpr double slack = 1.04;
    double widest = 0;
    for (const LegendRow& row : legend) {
        const QFontMetricsF font(figureFont(row.kind == LegendRow::Kind::Title));
        widest = std::max(widest, slack * font.horizontalAdvance(row.text + row.upperText) + 2 +
                                      (row.kind == LegendRow::Kind::Entry ? symbolRoom : 0) +
                                      (row.upperText.isEmpty() ? 0 : 2 * columnGap));
    }
    return std::ceil(widest);
}

std::string LegendLayout::typeAt(QPointF position) const {
    const auto box =
        std::ranges::find_if(boxes_, [&](const QRectF& each) { return each.contains(position); });
    return box == boxes_.end() ? "" : rows_[box - boxes_.begin()].type;
}

void LegendLayout::paint(QPainter& painter, QPointF origin, const Theme& theme) const {
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        paintRow(painter, rows_[i], boxes_[i].translated(origin), theme);
    }
}

} // namespace juxta::ui
