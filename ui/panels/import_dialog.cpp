#include "ui/panels/import_dialog.h"

#include "core/base/text.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollArea>
#include <QTableWidget>

namespace juxta::ui {
namespace {

QWidget* previewWidget(const TablePreview& rows) {
    const auto width = static_cast<int>(rows.front().size());
    auto* table = new QTableWidget(static_cast<int>(rows.size()) - 1, width);
    table->setObjectName("import-preview");
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 4);
    for (int column = 0; column < width; ++column) {
        table->setHorizontalHeaderItem(column, new QTableWidgetItem(qs(rows.front()[column])));
        for (int row = 0; row < table->rowCount(); ++row) {
            table->setItem(row, column, new QTableWidgetItem(qs(rows[row + 1][column])));
        }
    }
    table->resizeColumnsToContents();
    table->setFixedHeight((table->fontMetrics().height() + 4) * (table->rowCount() + 2) + 4);
    return table;
}

/// The setting that answers the question goes first, with the likeliest answer filled in.
Settings withQuestionFirst(Settings settings, const Ambiguity::Question& question) {
    const auto asked = std::ranges::find(settings, question.key, &Setting::key);
    if (asked == settings.end()) {
        return settings;
    }
    asked->everyday = true;
    if (!question.choices.empty()) {
        asked->assign(question.choices.front());
    }
    if (const auto* name = std::get_if<std::string*>(&asked->target);
        name != nullptr && !question.choices.empty()) {
        Choice choice{.get = [] { return 0; },
                      .set = [target = *name,
                              choices = question.choices](int index) { *target = choices[index]; }};
        for (const std::string& key : question.choices) {
            choice.options.push_back({.key = key, .label = key});
        }
        asked->target = choice;
    }
    std::rotate(settings.begin(), asked, asked + 1);
    return settings;
}

/// A pixel's width needs more digits than other settings.
void suitToLengths(QDoubleSpinBox& box, double value) {
    box.setDecimals(5);
    box.setValue(value);
}

/// What stands for "leave it to the files" in the editor of each setting.
using Blanks = std::map<std::string, QString>;

Blanks blanksOf(const ImportRequest& request, bool withGuesses) {
    Blanks blanks;
    if (withGuesses && request.options.guesses) {
        ImportOptions given = request.options;
        ImportOptions untouched;
        const Settings defaults = settingsOf(untouched);
        for (const Setting& setting : settingsOf(given)) {
            // What the user chose says nothing of what the files would give.
            const auto guess = given.guesses->find(setting.key);
            if (guess != given.guesses->end() &&
                setting.text() == std::ranges::find(defaults, setting.key, &Setting::key)->text()) {
                blanks[setting.key] = QObject::tr("Automatic: %1").arg(qs(guess->second));
            }
        }
    }
    const std::string& asked = request.question.key;
    if (request.question.choices.empty()) {
        blanks[asked] = QObject::tr("Needed");
    }
    QStringList numeric;
    for (std::size_t column = 0; request.preview.size() > 1 && column < request.preview[0].size();
         ++column) {
        if (!request.preview[0][column].empty() && parseNumber(request.preview[1][column])) {
            numeric << qs(request.preview[0][column]);
        }
    }
    if (asked == "positions" && numeric.size() >= 2) {
        blanks[asked] = QObject::tr("Such as %1,%2").arg(numeric[0], numeric[1]);
    }
    return blanks;
}

void showBlanks(const SettingsForm& form, const Settings& settings, const Blanks& blanks) {
    for (const Setting& setting : settings) {
        const auto blank = blanks.find(setting.key);
        const QString text = blank == blanks.end() ? QObject::tr("Automatic") : blank->second;
        const QString key = qs(setting.key);
        if (auto* number = form.findChild<QDoubleSpinBox*>(key)) {
            if (number->specialValueText() != text) { // Or it would undo what is being typed
                number->setSpecialValueText(text);
            }
            QPalette colours = form.palette();
            if (number->value() == 0) {
                colours.setBrush(QPalette::Text, colours.placeholderText());
            }
            number->findChild<QLineEdit*>()->setPalette(colours);
        } else if (std::holds_alternative<std::string*>(setting.target)) {
            form.findChild<QLineEdit*>(key)->setPlaceholderText(text);
        } else if (setting.key == "cells-in") {
            form.findChild<QComboBox*>(key)->setItemText(0, text);
        }
    }
}

/// Gives the editors their values and one size, so that they form a column beside their labels.
void prepareEditors(const SettingsForm& form, const Settings& settings) {
    const QSize size(form.fontMetrics().horizontalAdvance('n') * 42,
                     QLineEdit().sizeHint().height());
    for (const Setting& setting : settings) {
        auto* editor = form.findChild<QWidget*>(qs(setting.key));
        editor->setFixedSize(size);
        if (std::holds_alternative<std::filesystem::path*>(setting.target)) {
            qobject_cast<QLineEdit*>(editor)->setText(qs(setting.text()));
        } else if (const auto* length = std::get_if<double*>(&setting.target)) {
            suitToLengths(*qobject_cast<QDoubleSpinBox*>(editor), **length);
        }
        for (QBoxLayout* row : form.findChildren<QBoxLayout*>()) {
            if (row->indexOf(editor) >= 0) {
                row->setDirection(QBoxLayout::LeftToRight);
            }
        }
    }
}

} // namespace

void showImportDialog(QWidget* parent, Workspace& workspace, const ImportRequest& request) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("import");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Import settings"));
    const Ambiguity::Question& question = request.question;
    QLabel* problem = headingLabel();
    problem->setObjectName("import-question");
    const std::filesystem::path& file = question.file;
    problem->setText(qs((file.has_filename() ? file : file.parent_path()).filename().string() +
                        " " + question.problem));

    const auto options = std::make_shared<ImportOptions>(request.options);
    const Settings settings = withQuestionFirst(settingsOf(*options), question);
    auto* form = new SettingsForm(settings);
    prepareEditors(*form, settings);
    // The guesses were made for one part, and another may be of any kind.
    const auto refresh = [form, settings, request, options, part = options->part] {
        showBlanks(*form, settings, blanksOf(request, options->part == part));
    };
    refresh();
    QObject::connect(form, &SettingsForm::edited, form, refresh);
    qobject_cast<QBoxLayout*>(form->layout())->addStretch();
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setWidget(form);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(dialog);
    layout->setSpacing(10);
    layout->addWidget(problem);
    if (!request.preview.empty()) {
        layout->addWidget(previewWidget(request.preview));
    }
    layout->addWidget(scroller, 1);
    layout->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &workspace, [&workspace, options, request] {
        workspace.open(request.source, *options, request.samples);
    });
    dialog->resize(560, dialog->sizeHint().height() + 40);
    dialog->open();
}

} // namespace juxta::ui
