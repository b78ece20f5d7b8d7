#include "ui/panels/dialogs.h"

#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QSettings>

namespace juxta::ui {
namespace {

using PathsHandler = std::function<void(const QStringList&)>;

/// One for each window, kept until that goes: a file dialog is slow to make, and stores its
/// settings as it goes, which waits for a disk that an export may be keeping busy.
class FileDialog : public QFileDialog {
public:
    explicit FileDialog(QWidget* window)
        : QFileDialog(window, {}, QSettings().value("lastFolder", QDir::homePath()).toString()) {
        connect(this, &QDialog::accepted, this, [this] {
            const QStringList paths = selectedFiles();
            lastFolder_ = QFileInfo(paths.value(0)).absolutePath();
            if (asker_) {
                std::exchange(then_, nullptr)(paths);
            }
        });
        connect(this, &QDialog::rejected, this, [this] { then_ = nullptr; });
        connect(this, &QFileDialog::filterSelected, this, &FileDialog::follow);
    }

    ~FileDialog() override {
        if (!lastFolder_.isEmpty()) {
            QSettings().setValue("lastFolder", lastFolder_);
        }
    }

    static FileDialog& of(QWidget* asker, const QString& title, PathsHandler then) {
        QWidget* window = asker->window();
        auto* dialog =
            dynamic_cast<FileDialog*>(window->findChild<QFileDialog*>(Qt::FindDirectChildrenOnly));
        dialog = dialog != nullptr ? dialog : new FileDialog(window);
        dialog->asker_ = asker;
        dialog->then_ = std::move(then);
        dialog->setWindowTitle(title);
        return *dialog;
    }

    void ask(FileMode mode, const QStringList& filters = {}, const QString& name = {}) {
        setFileMode(mode);
        setAcceptMode(mode == AnyFile ? AcceptSave : AcceptOpen);
        if (mode != Directory) {
            setNameFilters(filters.join("").isEmpty() ? QStringList(tr("All files (*)")) : filters);
        }
        follow(filters.value(0));
        if (!lastFolder_.isEmpty()) {
            setDirectory(lastFolder_);
        }
        // Otherwise it would offer the name of the last time.
        if (auto* field = findChild<QLineEdit*>("fileNameEdit")) {
            field->clear();
            field->clearFocus();
        }
        selectFile(name);
        open();
    }

private:
    void follow(const QString& filter) {
        setDefaultSuffix(acceptMode() == AcceptSave ? filter.section('.', -1).chopped(1) : "");
    }

    QPointer<QWidget> asker_;
    PathsHandler then_;
    QString lastFolder_;
};

PathsHandler withFirst(const PathHandler& then) {
    return [then](const QStringList& paths) { then(paths.value(0)); };
}

} // namespace

void askForFile(QWidget* parent, const QString& title, const QString& filter,
                const PathHandler& then) {
    FileDialog::of(parent, title, withFirst(then))
        .ask(QFileDialog::ExistingFile, filter.split(";;"));
}

void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const PathsHandler& then) {
    FileDialog::of(parent, title, then).ask(QFileDialog::ExistingFiles, filter.split(";;"));
}

void askForFolder(QWidget* parent, const QString& title, const PathHandler& then) {
    FileDialog::of(parent, title, withFirst(then)).ask(QFileDialog::Directory);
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
    FileDialog::of(parent, title, withFirst(then)).ask(QFileDialog::AnyFile, filters, name);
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
