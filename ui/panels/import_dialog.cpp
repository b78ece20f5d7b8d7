#include "ui/panels/import_dialog.h"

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
    table->setFixedHeight((table->fontMetrics().height() + 4) * (table->rowCount() + 3));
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

/// A pixel's width needs more digits than other settings, and zero means that none is given.
void suitToLengths(QDoubleSpinBox& box, double value) {
    box.setDecimals(5);
    box.setSpecialValueText(QObject::tr("Automatic"));
    box.setFixedWidth(box.fontMetrics().horizontalAdvance('n') * 16);
    box.setValue(value);
}

} // namespace

void showImportDialog(QWidget* parent, Workspace& workspace, const ImportRequest& request) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("import");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Import settings"));
    const Ambiguity::Question& question = request.question;
    QLabel* problem = plainLabel();
    problem->setObjectName("import-question");
    problem->setText(qs(question.file.filename().string() + " " + question.problem));

    const auto options = std::make_shared<ImportOptions>(request.options);
    const Settings settings = withQuestionFirst(settingsOf(*options), question);
    auto* form = new SettingsForm(settings);
    for (const Setting& setting : settings) {
        if (const auto* length = std::get_if<double*>(&setting.target)) {
            suitToLengths(*form->findChild<QDoubleSpinBox*>(qs(setting.key)), **length);
        } else if (auto* field = form->findChild<QLineEdit*>(qs(setting.key))) {
            field->setText(qs(setting.text()));
        }
    }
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
    QObject::connect(
        dialog, &QDialog::accepted, &workspace,
        [&workspace, options, source = request.source] { workspace.open(source, *options); });
    dialog->resize(560, dialog->sizeHint().height() + 40);
    dialog->open();
}

} // namespace juxta::ui
