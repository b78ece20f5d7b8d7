#include "ui/panels/figure_dialog.h"

#include "ui/panels/settings_form.h"
#include "ui/panels/widgets.h"
#include "ui/state/job_runner.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPainter>
#include <QSpinBox>

namespace juxta::ui {
namespace {

/// The page, on a chequerboard that shows where it is clear.
class Preview : public QWidget {
public:
    void setPicture(QImage picture) {
        picture_ = std::move(picture);
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().mid());
        QRect page({}, picture_.size().scaled(size() - QSize(24, 24), Qt::KeepAspectRatio));
        page.moveCenter(rect().center());
        QPixmap squares(16, 16);
        squares.fill(Qt::white);
        for (const int corner : {0, 8}) {
            QPainter(&squares).fillRect(corner, corner, 8, 8, QColor(0xe8eaed));
        }
        painter.fillRect(page, squares);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(page, picture_);
    }

private:
    QImage picture_;
};

class FigureDialog : public QDialog {
public:
    FigureDialog(QWidget* parent, FigureSubject subject, FigureOptions& options)
        : QDialog(parent), subject_(std::make_shared<FigureSubject>(std::move(subject))),
          options_(&options) {
        setObjectName("figure-dialog");
        setWindowTitle(tr("Export a figure"));
        // Deleting it at once would wait for a large preview to notice that it was cancelled.
        connect(this, &QDialog::finished, this, [this] {
            jobs_.cancel();

            connect(&jobs_, &JobRunner::busyChanged, this, &QObject::deleteLater);
            if (!jobs_.busy()) {
                deleteLater();
            }
        });
        resize(1000, 620);
        status_->setObjectName("figure-status");

        auto* form = new SettingsForm(settingsOf(options));
        connect(form, &SettingsForm::edited, this, &FigureDialog::updatePreview);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(tr("Save…"), QDialogButtonBox::AcceptRole)->setDefault(true);
        QPushButton* copyButton = buttons->addButton(tr("Copy"), QDialogButtonBox::ActionRole);
        copyButton->setObjectName("copy-figure");
        copyButton->setToolTip(tr("Puts the figure on the clipboard as a picture."));
        connect(copyButton, &QPushButton::clicked, this, &FigureDialog::copy);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(&jobs_, &JobRunner::failed, this, [this](const QString& message) {
            status_->setText(message);
            preview_->setPicture({});
        });

        auto* side = new QWidget;
        side->setFixedWidth(260);
        auto* column = new QVBoxLayout(side);
        column->setContentsMargins({});
        column->addWidget(presetsFor(*form->findChild<QSpinBox*>("width")));
        column->addWidget(form);
        column->addWidget(status_);
        column->addStretch();
        column->addWidget(mutedLabel(
            tr("PDF and SVG keep real paths and editable text. PNG and TIFF are pictures.")));
        column->addWidget(buttons);
        auto* layout = new QHBoxLayout(this);
        layout->addWidget(preview_, 1);
        layout->addWidget(side);
        updatePreview();
    }

private:
    static QComboBox* presetsFor(QSpinBox& width) {
        auto* presets = new QComboBox;
        presets->setObjectName("figure-presets");
        presets->setAccessibleName(tr("Usual widths"));
        presets->setPlaceholderText(tr("Another width"));
        for (const auto& [name, millimetres] : {std::pair{tr("Nature, one column"), 89},
                                                {tr("Nature, two columns"), 183},
                                                {tr("Cell Press, one column"), 85},
                                                {tr("Cell Press, 1.5 columns"), 114},
                                                {tr("Cell Press, two columns"), 174}}) {
            presets->addItem(name, millimetres);
        }
        const auto follow = [presets](int millimetres) {
            presets->setCurrentIndex(presets->findData(millimetres));
        };
        follow(width.value());
        connect(&width, &QSpinBox::valueChanged, presets, follow);
        connect(presets, &QComboBox::activated, &width,
                [presets, &width] { width.setValue(presets->currentData().toInt()); });
        return presets;
    }

    void updatePreview() {
        constexpr double pixelsAcross = 1100;
        status_->setText(tr("Drawing…"));
        FigureOptions rough = *options_;
        rough.dpi = qRound(pixelsAcross * devicePixelRatio() * 25.4 /
                           std::max(rough.widthMm, rough.heightMm));
        jobs_.start([this, subject = subject_, rough](const Job& job) {
            const TissueFigure figure(*subject, rough, job);
            return [this, page = figure.page(), picture = figure.picture()] {
                preview_->setPicture(picture);
                const QSizeF inches = QSizeF(page.size) / page.pixelsPerInch;
                const QSize millimetres = (inches * 25.4).toSize();
                const QSize pixels = (inches * options_->dpi).toSize();
                status_->setText(tr("%1 × %2 mm, or %3 × %4 pixels")
                                     .arg(millimetres.width())
                                     .arg(millimetres.height())
                                     .arg(pixels.width())
                                     .arg(pixels.height()));
            };
        });
    }

    void copy() {
        status_->setText(tr("Copying…"));
        jobs_.start([this, subject = subject_, options = *options_](const Job& job) {
            return [this, picture = TissueFigure(*subject, options, job).picture()] {
                QApplication::clipboard()->setImage(picture);
                preview_->setPicture(picture);
                status_->setText(tr("Copied to the clipboard."));
            };
        });
    }

    std::shared_ptr<const FigureSubject> subject_;
    FigureOptions* options_;
    Preview* preview_ = new Preview;
    QLabel* status_ = plainLabel();
    JobRunner jobs_;
};

} // namespace

void openFigureDialog(QWidget* parent, FigureSubject subject, FigureOptions& options,
                      const std::function<void()>& save) {
    auto* dialog = new FigureDialog(parent, std::move(subject), options);
    QObject::connect(dialog, &QDialog::accepted, parent, save);
    dialog->open();
}

} // namespace juxta::ui
