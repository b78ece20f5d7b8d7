#include "ui/figures/line_key.h"

#include "ui/figures/annotations.h"

#include <QPainter>

namespace juxta::ui {

void paintLineKey(QPainter& painter, const QRectF& box, const std::vector<KeyEntry>& entries,
                  const Theme& theme) {
    constexpr double sample = 14;
    constexpr double gap = 4;
    QFont font = figureFont();
    font.setPixelSize(11);
    painter.setFont(font);
    const auto widthOf = [&](const KeyEntry& entry) {
        return sample + 3 * gap + QFontMetricsF(font).horizontalAdvance(entry.text);
    };
    double left = box.center().x() + gap;
    for (const KeyEntry& entry : entries) {
        left -= widthOf(entry) / 2;
    }
    const double middle = box.bottom() - keyHeight / 2;
    for (const KeyEntry& entry : entries) {
        painter.setPen(entry.pen);
        painter.drawLine(QPointF(left, middle), QPointF(left + sample, middle));
        painter.setPen(theme.text);
        painter.drawText(QPointF(left + sample + gap, middle + 4), entry.text);
        left += widthOf(entry);
    }
}

} // namespace juxta::ui
