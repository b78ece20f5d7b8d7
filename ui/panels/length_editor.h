#pragma once

#include "core/base/setting.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QSlider>

namespace juxta::ui {

/// A rule, a number and a slider. Touching the number or the slider makes the length a given one.
class LengthEditor : public QWidget {
    Q_OBJECT

public:
    LengthEditor(Length& length, bool allowsAll, bool withSlider);

    /// Shows what the rule came to. The slider runs to three times `usual`.
    void showResolved(double value, double usual, const QString& unit);

    void reload();

Q_SIGNALS:
    void edited();

private:
    void give(double value);

    Length* length_;
    double step_ = 1;
    QComboBox* rule_;
    QDoubleSpinBox* number_;
    QSlider* slider_;
};

} // namespace juxta::ui
