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

struct Rendering {
    Page page;
    QImage picture;
};

/// Runs on a worker.
using Renderer = std::function<Rendering(const FigureOptions&, const Job&)>;

class FigureDialog : public QDialog {
public:
    /// `settings` are those of `options` that apply.
    FigureDialog(QWidget* parent, Renderer render, FigureOptions& options, const Settings& settings)
        : QDialog(parent), render_(std::move(render)), options_(&options) {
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

        auto* form = new SettingsForm(settings);
        if (auto* height = form->findChild<QSpinBox*>("height")) {
            height->setSpecialValueText(tr("Auto"));
        }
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
        column->addWidget(numbers_);
        column->addWidget(buttons);
        auto* layout = new QHBoxLayout(this);
        layout->addWidget(preview_, 1);
        layout->addWidget(side);
        numbers_->hide();
        updatePreview();
    }

    void offerNumbers(const std::function<void()>& save) {
        numbers_->show();
        connect(numbers_, &QPushButton::clicked, this, [this, save] {
            reject();
            save();
        });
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
        constexpr int textPixels = 12;
        status_->setText(tr("Drawing…"));
        FigureOptions rough = *options_;
        rough.dpi = qRound(pixelsAcross * devicePixelRatio() * 25.4 /
                           std::max(rough.widthMm, rough.heightMm));
        jobs_.start([this, render = render_, rough](const Job& job) {
            return [this, rendering = render(rough, job)] {
                const Page& page = rendering.page;
                preview_->setPicture(rendering.picture);
                const QSizeF inches = QSizeF(page.size) / page.pixelsPerInch;
                const QSize millimetres = (inches * 25.4).toSize();
                const QSize pixels = (inches * options_->dpi).toSize();
                status_->setText(tr("%1 × %2 mm, or %3 × %4 pixels, with text of about %5 pt")
                                     .arg(millimetres.width())
                                     .arg(millimetres.height())
                                     .arg(pixels.width())
                                     .arg(pixels.height())
                                     .arg(qRound(textPixels * 72.0 / page.pixelsPerInch)));
            };
        });
    }

    void copy() {
        status_->setText(tr("Copying…"));
        jobs_.start([this, render = render_, options = *options_](const Job& job) {
            return [this, picture = render(options, job).picture] {
                QApplication::clipboard()->setImage(picture);
                preview_->setPicture(picture);
                status_->setText(tr("Copied to the clipboard."));
            };
        });
    }

    Renderer render_;
    FigureOptions* options_;
    Preview* preview_ = new Preview;
    QLabel* status_ = plainLabel();
    QPushButton* numbers_ = linkButton("figure-numbers", tr("Save its numbers instead…"));
    JobRunner jobs_;
};

} // namespace

void openFigureDialog(QWidget* parent, FigureSubject subject, FigureOptions& options,
                      const std::function<void()>& save) {
    const auto render = [shared = std::make_shared<FigureSubject>(std::move(subject))](
                            const FigureOptions& chosen, const Job& job) {
        const TissueFigure figure(*shared, chosen, job);
        return Rendering{.page = figure.page(), .picture = figure.picture()};
    };
    auto* dialog = new FigureDialog(parent, render, options, settingsOf(options));
    QObject::connect(dialog, &QDialog::accepted, parent, save);
    dialog->open();
}

void openChartDialog(QWidget* parent, const ChartMaker& make,
                     const std::function<void(const ChartFigure&)>& save,
                     const std::function<void()>& saveNumbers) {
    constexpr double widestInOneColumn = 640; // Beyond it, text would fall under 5 pt
    const auto options = std::make_shared<FigureOptions>(
        FigureOptions{.widthMm = make(lightTheme).width <= widestInOneColumn ? 89 : 183});
    Settings settings = settingsOf(*options);
    std::erase_if(settings, [](const Setting& setting) {
        return setting.key == "height" || setting.key == "text";
    });
    const auto render = [make](const FigureOptions& chosen, const Job&) {
        const ChartFigure figure(make, chosen);
        return Rendering{.page = figure.page(), .picture = figure.picture()};
    };
    auto* dialog = new FigureDialog(parent, render, *options, settings);
    if (saveNumbers) {
        dialog->offerNumbers(saveNumbers);
    }
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=] { save(ChartFigure(make, *options)); });
    dialog->open();
}

} // namespace juxta::ui
