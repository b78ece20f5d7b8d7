#include "ui/panels/status_widgets.h"

#include "ui/panels/dialogs.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>

namespace juxta::ui {
namespace {

QWidget* bannerWithWayBack(QLabel* message, QPushButton* back) {
    auto* banner = new QFrame;
    banner->setProperty("role", "trial");
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(banner);
    layout->setContentsMargins(10, 3, 4, 3);
    layout->addWidget(message, 1);
    layout->addWidget(back);
    banner->hide();
    return banner;
}

} // namespace

QWidget* jobIndicator(JobRunner& jobs) {
    constexpr int steps = 1000;
    auto* indicator = new QWidget;
    QLabel* stage = plainLabel();
    stage->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setFixedSize(160, 8);
    bar->setTextVisible(false);
    QLabel* halt = headingLabel();
    halt->setObjectName("halt");
    halt->setWordWrap(false);
    QPushButton* pause = linkButton("pause", QWidget::tr("Pause"));
    // So that it stays under the pointer.
    pause->setMinimumWidth(pause->fontMetrics().horizontalAdvance(QWidget::tr("Resume")) + 12);
    QPushButton* cancel = linkButton("cancel", QWidget::tr("Cancel"));
    auto* layout = new QHBoxLayout(indicator);
    layout->setContentsMargins({});
    layout->addWidget(halt);
    layout->addWidget(stage);
    layout->addWidget(bar);
    layout->addWidget(pause);
    layout->addWidget(cancel);
    indicator->hide();

    QObject::connect(cancel, &QPushButton::clicked, &jobs, &JobRunner::cancel);
    QObject::connect(pause, &QPushButton::clicked, &jobs,
                     [&jobs] { jobs.setPaused(!jobs.paused()); });
    QObject::connect(&jobs, &JobRunner::pausedChanged, indicator, [=](bool paused) {
        pause->setText(paused ? QWidget::tr("Resume") : QWidget::tr("Pause"));
        halt->setText(paused ? QWidget::tr("Pausing…") : QString());
    });
    QObject::connect(&jobs, &JobRunner::halted, indicator, [=] {
        halt->setText(QWidget::tr("Paused"));
        bar->setRange(0, steps); // Which ends the motion of a bar without a fraction
    });
    QObject::connect(&jobs, &JobRunner::busyChanged, indicator, [=](bool busy) {
        stage->clear();
        indicator->setVisible(busy);
    });
    QObject::connect(&jobs, &JobRunner::progressed, indicator,
                     [=](const QString& text, double fraction) {
                         stage->setText(text);
                         bar->setRange(0, fraction > 0 ? steps : 0);
                         bar->setValue(qRound(fraction * steps));
                     });
    return indicator;
}

QWidget* deviceChooser(RunOptions& run, const std::vector<DeviceChoice>& devices) {
    if (devices.size() == 1) {
        QLabel* label = mutedLabel(qs(devices.front().description));
        label->setWordWrap(false);
        label->setMargin(3);
        return label;
    }
    auto* box = new QComboBox;
    box->setToolTip(QObject::tr("Where the next training runs"));
    box->setAccessibleName(box->toolTip());
    for (const DeviceChoice& device : devices) {
        box->addItem(qs(device.description));
    }
    QObject::connect(box, &QComboBox::currentIndexChanged, box,
                     [&run, devices](int index) { run.device = devices[index].name; });
    return box;
}

QWidget* errorBanner(Workspace& workspace) {
    auto* banner = new QFrame;
    banner->setProperty("role", "error");
    QLabel* message = plainLabel();
    message->setObjectName("error");
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* dismiss = new QPushButton(QWidget::tr("Dismiss"));
    auto* layout = new QHBoxLayout(banner);
    layout->addWidget(message, 1);
    layout->addWidget(dismiss, 0, Qt::AlignTop);
    banner->hide();

    QObject::connect(dismiss, &QPushButton::clicked, banner, &QWidget::hide);
    QObject::connect(&workspace, &Workspace::failed, banner, [=](const QString& text) {
        message->setText(text);
        banner->show();
    });
    QObject::connect(&workspace.jobs(), &JobRunner::busyChanged, banner, [banner](bool busy) {
        if (busy) {
            banner->hide();
        }
    });
    return banner;
}

QWidget* trialBanner(Workspace& workspace) {
    auto* back = new QPushButton(QWidget::tr("Back to the whole slide"));
    back->setObjectName("end-trial");
    QWidget* banner = bannerWithWayBack(
        plainLabel(QWidget::tr("This is a trial. The slide's own cells are unchanged.")), back);
    QObject::connect(back, &QPushButton::clicked, &workspace, &Workspace::endTrial);
    QObject::connect(&workspace, &Workspace::changed, banner, [banner, back, &workspace] {
        banner->setVisible(workspace.state().trial.has_value());
        back->setText(workspace.state().restriction ? QWidget::tr("End the trial")
                                                    : QWidget::tr("Back to the whole slide"));
    });
    return banner;
}

QWidget* restrictionBanner(Workspace& workspace) {
    QLabel* message = plainLabel();
    message->setObjectName("restriction");
    auto* back = new QPushButton(QWidget::tr("Back to the whole tissue"));
    back->setObjectName("end-restriction");
    QWidget* banner = bannerWithWayBack(message, back);
    QObject::connect(back, &QPushButton::clicked, banner, [banner, &workspace] {
        const auto leave = [&workspace] { workspace.restrictTo(std::nullopt); };
        if (const QStringList unsaved = workspace.unsavedOfCells(); unsaved.isEmpty()) {
            leave();
        } else {
            askToDiscard(banner->window(),
                         {QWidget::tr("%1 of this region").arg(unsaved.join(QWidget::tr(" and ")))},
                         leave);
        }
    });
    keepFresh(workspace, banner, [=, &workspace] {
        const std::optional<Region>& region = workspace.state().restriction;
        banner->setHidden(!region);
        back->setEnabled(!workspace.jobs().busy());
        back->setToolTip(back->isEnabled() ? QString()
                                           : QWidget::tr("Wait for the job, or cancel it"));
        if (region) {
            message->setText(
                QWidget::tr("Every step and export uses only %1.").arg(qs(region->name)));
        }
    });
    return banner;
}

} // namespace juxta::ui
