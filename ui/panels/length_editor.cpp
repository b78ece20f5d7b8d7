#include "ui/panels/length_editor.h"

#include <QGridLayout>
#include <algorithm>
#include <cmath>

namespace juxta::ui {
namespace {

constexpr int sliderSteps = 60;

} // namespace

LengthEditor::LengthEditor(Length& length, bool allowsAll, bool withSlider)
    : length_(&length), rule_(new QComboBox), number_(new QDoubleSpinBox),
      slider_(new QSlider(Qt::Horizontal)) {
    rule_->addItems({tr("Automatic"), tr("Custom"), tr("None")}); // In the order of Length::Rule
    if (allowsAll) {
        rule_->addItem(tr("Unlimited"));
    }
    number_->setRange(0, 1e9);
    number_->setSpecialValueText("–");
    number_->setKeyboardTracking(false);
    number_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    number_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    slider_->setRange(1, sliderSteps);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(rule_, 0, 0);
    layout->addWidget(number_, 0, 1);
    layout->addWidget(slider_, 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    slider_->setVisible(withSlider);

    connect(rule_, &QComboBox::currentIndexChanged, this, [this](int index) {
        *length_ = {.rule = static_cast<Length::Rule>(index)};
        if (length_->rule == Length::Rule::Given) {
            length_->value = slider_->value() * step_;
        }
        Q_EMIT edited();
    });
    connect(number_, &QDoubleSpinBox::valueChanged, this, &LengthEditor::give);
    connect(slider_, &QSlider::valueChanged, this,
            [this](int position) { give(position * step_); });
}

void LengthEditor::reload() {
    showResolved(length_->value, step_ * sliderSteps / 3, number_->suffix().trimmed());
}

void LengthEditor::give(double value) {
    *length_ = {.rule = value > 0 ? Length::Rule::Given : Length::Rule::None, .value = value};
    Q_EMIT edited();
}

void LengthEditor::showResolved(double value, double usual, const QString& unit) {
    const QSignalBlocker quietRule(rule_);
    const QSignalBlocker quietNumber(number_);
    const QSignalBlocker quietSlider(slider_);
    step_ = usual > 0 ? 3 * usual / sliderSteps : 1;
    rule_->setCurrentIndex(static_cast<int>(length_->rule));
    number_->setDecimals(
        std::max(0, 2 - static_cast<int>(std::floor(std::log10(sliderSteps * step_ / 3)))));
    number_->setSuffix(" " + unit);
    number_->setValue(std::isinf(value) ? 0 : value);
    if (!slider_->isSliderDown()) {
        slider_->setValue(
            static_cast<int>(std::lround(std::min<double>(value / step_, sliderSteps))));
    }
}

} // namespace juxta::ui
