#include "ui/panels/public_data_dialog.h"

#include "ui/downloads/download.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"
#include "ui/state/workspace.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDir>
#include <QFileInfo>
#include <QProgressBar>

namespace juxta::ui {
namespace {

QString megabytes(qint64 bytes) {
    return QWidget::tr("%1 MB").arg(fixed(bytes / 1e6, 1));
}

/// One file of the catalogue, with its button, its progress and what went wrong.
class FileCard : public QFrame {
public:
    FileCard(PublicFile entry, QString path, Workspace& workspace, QDialog& dialog)
        : entry_(std::move(entry)), path_(std::move(path)), workspace_(workspace), dialog_(dialog) {
        layOut();
        connect(button_, &QPushButton::clicked, this, &FileCard::startOrCancel);
        connect(&download_, &Download::progressed, this, [this](qint64 bytes) {
            bar_->setRange(0, static_cast<int>(entry_.bytes));
            bar_->setValue(static_cast<int>(bytes));
            size_->setText(tr("%1 of %2").arg(fixed(bytes / 1e6, 1), megabytes(entry_.bytes)));
        });
        connect(&download_, &Download::failed, this, &FileCard::rest);
        connect(&download_, &Download::finished, this, &FileCard::use);
        connect(&dialog, &QDialog::finished, &download_, &Download::cancel);
        connect(&workspace, &Workspace::statusChanged, this, &FileCard::refresh);
        rest({});
    }

private:
    void layOut() {
        setProperty("role", "card");
        setObjectName(entry_.file);
        button_->setAutoDefault(false);
        button_->setFixedWidth(fontMetrics().horizontalAdvance('n') * 15);
        button_->setAccessibleDescription(entry_.title);
        button_->setToolTip(plainToolTip(entry_.url.toString()));
        size_->setAlignment(Qt::AlignCenter);
        size_->setWordWrap(false);
        bar_->setFixedHeight(8);
        bar_->setTextVisible(false);
        problem_->setObjectName("problem");
        problem_->setProperty("role", "error");
        problem_->setMargin(6);
        problem_->setIndent(8);
        problem_->setTextInteractionFlags(Qt::TextSelectableByMouse);

        auto* words = new QVBoxLayout;
        words->setSpacing(2);
        words->addWidget(headingLabel(entry_.title));
        words->addWidget(plainLabel(entry_.description));
        words->addWidget(mutedLabel(entry_.credit));
        auto* action = new QVBoxLayout;
        action->addWidget(button_);
        action->addWidget(size_);
        auto* row = new QHBoxLayout;
        row->addLayout(words, 1);
        row->addLayout(action);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(12, 8, 12, 8);
        layout->addLayout(row);
        layout->addWidget(bar_);
        layout->addWidget(problem_);
    }

    void startOrCancel() {
        if (downloading_) {
            download_.cancel();
            rest({});
            return;
        }
        downloading_ = true;
        problem_->hide();
        bar_->setRange(0, 0);
        refresh();
        download_.start(entry_, path_);
    }

    void rest(const QString& problem) {
        downloading_ = false;
        problem_->setText(problem);
        problem_->setVisible(!problem.isEmpty());
        refresh();
    }

    void refresh() {
        // The checksum waits for the click, so that the list appears at once.
        const bool cached = QFileInfo(path_).size() == entry_.bytes;
        const bool inUse = cached && workspace_.interactionOptions.pairsFile == toPath(path_);
        bar_->setVisible(downloading_);
        button_->setEnabled(downloading_ || !inUse);
        size_->setText(cached && !downloading_ ? tr("Downloaded") : megabytes(entry_.bytes));
        if (downloading_) {
            button_->setText(tr("Cancel"));
        } else if (!cached) {
            button_->setText(tr("Download"));
        } else if (entry_.kind == PublicFile::Kind::Tissue) {
            button_->setText(tr("Open"));
        } else {
            button_->setText(inUse ? tr("In use") : tr("Use"));
        }
    }

    void use() {
        rest({});
        if (entry_.kind == PublicFile::Kind::Tissue) {
            workspace_.open(toPath(path_));
            dialog_.accept();
            return;
        }
        workspace_.interactionOptions.pairsFile = toPath(path_);
        Q_EMIT workspace_.statusChanged();
        if (workspace_.hasData() && workspace_.step() != Step::Signalling) {
            workspace_.showStep(Step::Interactions);
        }
    }

    PublicFile entry_;
    QString path_;
    Workspace& workspace_;
    QDialog& dialog_;
    Download download_;
    bool downloading_ = false;
    QPushButton* button_ = new QPushButton;
    QLabel* size_ = mutedLabel();
    QProgressBar* bar_ = new QProgressBar;
    QLabel* problem_ = plainLabel();
};

} // namespace

void offerPublicData(QWidget* parent, Workspace& workspace, const PublicCatalogue& catalogue) {
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("public-data");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QWidget::tr("Public data sets"));
    auto* layout = new QVBoxLayout(dialog);
    layout->setSizeConstraint(QLayout::SetFixedSize); // Grows and shrinks with the messages
    layout->setContentsMargins(16, 14, 16, 14);
    layout->addStrut(dialog->fontMetrics().horizontalAdvance('n') * 72);
    const auto addSection = [&](PublicFile::Kind kind, const QString& heading) {
        if (std::ranges::count(catalogue.files, kind, &PublicFile::kind) == 0) {
            return;
        }
        layout->addWidget(mutedLabel(heading));
        for (const PublicFile& entry : catalogue.files) {
            if (entry.kind == kind) {
                layout->addWidget(new FileCard(entry, catalogue.pathOf(entry), workspace, *dialog));
            }
        }
        layout->addSpacing(8);
    };
    addSection(PublicFile::Kind::Tissue, QWidget::tr("Tissues"));
    addSection(PublicFile::Kind::Pairs,
               QWidget::tr("Ligand-receptor tables, for Interactions and Signalling"));

    QLabel* note = mutedLabel(QWidget::tr("Cite the study whose data you use."));
    note->setToolTip(plainToolTip(QWidget::tr("Downloads are kept in %1")
                                      .arg(QDir::toNativeSeparators(catalogue.cacheFolder))));
    auto* close = new QPushButton(QWidget::tr("Close"));
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    auto* footer = new QHBoxLayout;
    footer->addWidget(note, 1);
    footer->addWidget(close);
    layout->addLayout(footer);
    dialog->open();
}

} // namespace juxta::ui
