#include "ui/panels/settings_form.h"

#include "ui/panels/dialogs.h"
#include "ui/panels/length_editor.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QToolButton>

namespace juxta::ui {
namespace {

constexpr int numberWidth = 76;

bool hasSlider(const Setting& setting) {
    return setting.everyday && std::holds_alternative<int*>(setting.target) &&
           setting.maximum <= 50;
}

} // namespace

SettingsForm::SettingsForm(const Settings& settings) : settings_(settings) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    auto* advanced = new QWidget;
    auto* advancedLayout = new QVBoxLayout(advanced);
    advancedLayout->setContentsMargins({});
    for (const Setting& setting : settings) {
        addEditor(setting.everyday ? *layout : *advancedLayout, setting);
    }

    auto* toggle = new QToolButton;
    toggle->setObjectName("advanced");
    toggle->setText(tr("Advanced"));
    toggle->setIcon(icon("collapsed"));
    toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    toggle->setAutoRaise(true);
    connect(toggle, &QToolButton::clicked, advanced, [toggle, advanced] {
        advanced->setVisible(advanced->isHidden());
        toggle->setIcon(icon(advanced->isHidden() ? "collapsed" : "expanded"));
    });
    layout->addWidget(toggle);
    layout->addWidget(advanced);
    advanced->hide();
    if (advancedLayout->count() == 0) {
        toggle->hide();
    }
}

void SettingsForm::reload() {
    const QSignalBlocker quiet(this);
    for (const Setting& setting : settings_) {
        auto* editor = findChild<QWidget*>(qs(setting.key));
        std::visit(
            [&]<typename Target>(const Target& target) {
                if constexpr (std::is_same_v<Target, Choice>) {
                    editor->setProperty("currentIndex", target.get());
                } else if constexpr (std::is_same_v<Target, Length*>) {
                    qobject_cast<LengthEditor*>(editor)->reload();
                } else if constexpr (std::is_arithmetic_v<std::remove_pointer_t<Target>>) {
                    editor->setProperty(std::is_same_v<Target, bool*> ? "checked" : "value",
                                        *target);
                } else {
                    editor->setProperty("text", qs(setting.text()));
                }
            },
            setting.target);
    }
}

void SettingsForm::addEditor(QVBoxLayout& layout, const Setting& setting) {
    QWidget* editor =
        std::visit([&](const auto& target) { return editorFor(setting, target); }, setting.target);
    editor->setObjectName(qs(setting.key));
    editor->setAccessibleName(qs(setting.label));
    editor->setToolTip(plainToolTip(qs(setting.help)));
    if (std::holds_alternative<bool*>(setting.target)) {
        layout.addWidget(editor);
        return;
    }
    auto* label = new QLabel(qs(setting.label));
    label->setToolTip(editor->toolTip());
    const bool wide = std::holds_alternative<Length*>(setting.target) ||
                      std::holds_alternative<std::filesystem::path*>(setting.target);
    auto* row = new QBoxLayout(wide ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    row->addWidget(label, wide ? 0 : 1);
    row->addWidget(editor);
    layout.addLayout(row);

    if (hasSlider(setting)) {
        auto* number = qobject_cast<QSpinBox*>(editor);
        auto* slider = new QSlider(Qt::Horizontal);
        slider->setObjectName(qs(setting.key) + "-slider");
        slider->setAccessibleName(qs(setting.label));
        slider->setRange(number->minimum(), number->maximum());
        slider->setPageStep(1);
        slider->setValue(number->value());
        connect(slider, &QSlider::valueChanged, number, &QSpinBox::setValue);
        connect(number, &QSpinBox::valueChanged, slider, &QSlider::setValue);
        layout.addWidget(slider);
    }
}

QWidget* SettingsForm::editorFor(const Setting& setting, int* number) {
    auto* box = new QSpinBox;
    box->setRange(static_cast<int>(setting.minimum), static_cast<int>(setting.maximum));
    box->setValue(*number);
    box->setFixedWidth(numberWidth);
    connect(box, &QSpinBox::valueChanged, this, storeIn(number));
    return box;
}

QWidget* SettingsForm::editorFor(const Setting& setting, double* number) {
    auto* box = new QDoubleSpinBox;
    box->setDecimals(setting.minimum > 0 && setting.minimum < 0.01 ? 4 : 2);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    box->setRange(setting.minimum, setting.maximum);
    box->setValue(*number);
    box->setFixedWidth(numberWidth);
    connect(box, &QDoubleSpinBox::valueChanged, this, storeIn(number));
    return box;
}

QWidget* SettingsForm::editorFor(const Setting& setting, bool* on) {
    auto* box = new QCheckBox(qs(setting.label));
    box->setChecked(*on);
    connect(box, &QCheckBox::toggled, this, storeIn(on));
    return box;
}

QWidget* SettingsForm::editorFor(const Setting& setting, Length* length) const {
    auto* editor = new LengthEditor(*length, setting.allowsAll, setting.everyday);
    connect(editor, &LengthEditor::edited, this, &SettingsForm::edited);
    return editor;
}

QWidget* SettingsForm::editorFor(const Setting& /*setting*/, const Choice& choice) {
    auto* box = new QComboBox;
    for (const Choice::Option& option : choice.options) {
        box->addItem(qs(option.label));
    }
    box->setCurrentIndex(choice.get());
    connect(box, &QComboBox::currentIndexChanged, this, [this, set = choice.set](int index) {
        set(index);
        Q_EMIT edited();
    });
    return box;
}

QWidget* SettingsForm::editorFor(const Setting& /*setting*/, std::string* name) {
    auto* field = new QLineEdit(qs(*name));
    field->setPlaceholderText(tr("Automatic"));
    connect(field, &QLineEdit::textChanged, this,
            [store = storeIn(name)](const QString& text) { store(text.trimmed().toStdString()); });
    return field;
}

QWidget* SettingsForm::editorFor(const Setting& setting, std::filesystem::path* file) {
    QLineEdit* field = fileField(qs(setting.label), tr("None"));
    connect(field, &QLineEdit::textChanged, this,
            [store = storeIn(file)](const QString& text) { store(toPath(text)); });
    return field;
}

} // namespace juxta::ui
