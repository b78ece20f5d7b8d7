#include "ui/panels/dialogs.h"

#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace juxta::ui {
namespace {

using PathsHandler = std::function<void(const QStringList&)>;

QFileDialog* dialogForMany(QWidget* parent, const QString& title, const PathsHandler& then) {
    auto* dialog = new QFileDialog(parent, title,
                                   QSettings().value("lastFolder", QDir::homePath()).toString());
    QObject::connect(dialog, &QDialog::rejected, dialog, &QObject::deleteLater);
    QObject::connect(
        dialog, &QDialog::accepted, parent,
        [dialog, then] {
            const QStringList paths = dialog->selectedFiles();
            // Both store settings, which waits for the disk, so they come before any large file.
            QSettings().setValue("lastFolder", QFileInfo(paths.value(0)).absolutePath());
            delete dialog;
            then(paths);
        },
        Qt::QueuedConnection);
    return dialog;
}

QFileDialog* makeDialog(QWidget* parent, const QString& title, const PathHandler& then) {
    return dialogForMany(parent, title, [then](const QStringList& paths) { then(paths.value(0)); });
}

} // namespace

void askForFile(QWidget* parent, const QString& title, const QString& filter,
                const PathHandler& then) {
    QFileDialog* dialog = makeDialog(parent, title, then);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilter(filter);
    dialog->open();
}

void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const QStringList& paths)>& then) {
    QFileDialog* dialog = dialogForMany(parent, title, then);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setNameFilter(filter);
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const PathHandler& then) {
    QFileDialog* dialog = makeDialog(parent, title, then);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->open();
}

QStringList figureFormats() {
    return {"PNG image (*.png)", "PDF document (*.pdf)", "SVG drawing (*.svg)",
            "TIFF image (*.tif)"};
}

QStringList tableFormats() {
    return {"CSV table (*.csv)", "Tab-separated table (*.tsv)", "Parquet table (*.parquet)"};
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                    const QStringList& filters, const PathHandler& then) {
    QFileDialog* dialog = makeDialog(parent, title, then);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    const auto follow = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section('.', -1).chopped(1));
    };
    follow(filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    dialog->selectFile(name);
    dialog->open();
}

void askForSeparateTables(QWidget* parent, const std::function<void(const SeparateTables&)>& then) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Open separate tables"));
    dialog->setMinimumWidth(520);
    auto* form = new QFormLayout(dialog);
    form->addRow(mutedLabel(QObject::tr(
        "Cells are matched by id where both tables have ids, and otherwise by order.")));
    const auto addField = [&](const QString& label, const QString& placeholder) {
        QLineEdit* field = fileField(label, placeholder);
        form->addRow(label, field);
        return field;
    };
    QLineEdit* expression =
        addField(QObject::tr("Expression"), QObject::tr("Cells by genes, or genes by cells"));
    QLineEdit* coordinates =
        addField(QObject::tr("Coordinates"), QObject::tr("With columns X and Y"));
    QLineEdit* types = addField(QObject::tr("Cell types"), QObject::tr("Optional"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    const auto update = [=] {
        buttons->button(QDialogButtonBox::Open)
            ->setEnabled(!expression->text().isEmpty() && !coordinates->text().isEmpty());
    };
    update();
    QObject::connect(expression, &QLineEdit::textChanged, dialog, update);
    QObject::connect(coordinates, &QLineEdit::textChanged, dialog, update);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        then({.expression = toPath(expression->text()),
              .coordinates = toPath(coordinates->text()),
              .types = toPath(types->text())});
    });
    dialog->open();
}

void askToDiscard(QWidget* parent, const QStringList& results, const std::function<void()>& then,
                  const std::function<void()>& save) {
    auto* box = new QMessageBox(QMessageBox::Warning, QObject::tr("Results not saved"),
                                QObject::tr("Discard %1?").arg(results.join(QObject::tr(" and "))),
                                QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setInformativeText(
        save ? QObject::tr("A project keeps every result, to be opened again.")
             : QObject::tr("To keep them, cancel, and save the project or export them."));
    const QPushButton* keep =
        save ? box->addButton(QObject::tr("Save the project"), QMessageBox::AcceptRole) : nullptr;
    const QPushButton* discard =
        box->addButton(QObject::tr("Discard"), QMessageBox::DestructiveRole);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box, &QDialog::finished, parent, [=] {
        if (box->clickedButton() == discard) {
            then();
        } else if (keep != nullptr && box->clickedButton() == keep) {
            save();
        }
    });
    box->open();
}

QLineEdit* fileField(const QString& title, const QString& placeholder) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    QAction* browse = field->addAction(icon("open"), QLineEdit::TrailingPosition);
    browse->setToolTip(QObject::tr("Browse"));
    QObject::connect(browse, &QAction::triggered, field, [field, title] {
        askForFile(field, title, {}, [field](const QString& path) { field->setText(path); });
    });
    return field;
}

} // namespace juxta::ui
