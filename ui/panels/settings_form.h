#pragma once

#include "core/base/setting.h"

#include <QWidget>

class QVBoxLayout;

namespace juxta::ui {

/// Editors for settings: the everyday ones, then the rest under Advanced. Each editor's object
/// name is the key of its setting.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(const Settings& settings);

    /// Shows the values again, after something else has changed them.
    void reload();

Q_SIGNALS:
    void edited();

private:
    void addEditor(QVBoxLayout& layout, const Setting& setting);
    QWidget* editorFor(const Setting& setting, int* number);
    QWidget* editorFor(const Setting& setting, double* number);
    QWidget* editorFor(const Setting& setting, bool* on);
    QWidget* editorFor(const Setting& setting, Length* length) const;
    QWidget* editorFor(const Setting& setting, const Choice& choice);
    QWidget* editorFor(const Setting& setting, std::string* name);
    QWidget* editorFor(const Setting& setting, std::filesystem::path* file);

    /// A slot that stores its argument and announces the edit.
    template <typename Value>
    auto storeIn(Value* target) {
        return [this, target](const Value& value) {
            if (!signalsBlocked()) {
                *target = value;
                Q_EMIT edited();
            }
        };
    }

    Settings settings_;
};

} // namespace juxta::ui
