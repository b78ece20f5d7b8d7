#pragma once

#include "ui/figures/theme.h"

#include <QPen>
#include <QRectF>

class QPainter;

namespace juxta::ui {

struct KeyEntry {
    QString text;
    QPen pen;
};

constexpr double keyHeight = 18;

/// A legend of lines in one row, centred at the foot of `box`.
void paintLineKey(QPainter& painter, const QRectF& box, const std::vector<KeyEntry>& entries,
                  const Theme& theme);

} // namespace juxta::ui
