#include "ui/panels/status_widgets.h"

#include "ui/panels/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace juxta::ui {

QWidget* jobIndicator(JobRunner& jobs) {
    constexpr int steps = 1000;
    auto* indicator = new QWidget;
    QLabel* stage = plainLabel();
    stage->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setFixedSize(160, 8);
    bar->setTextVisible(false);
    auto* cancel = new QPushButton(QWidget::tr("Cancel"));
    cancel->setObjectName("cancel");
    cancel->setProperty("role", "link");
    auto* layout = new QHBoxLayout(indicator);
    layout->setContentsMargins({});
    layout->addWidget(stage);
    layout->addWidget(bar);
    layout->addWidget(cancel);
    indicator->hide();

    QObject::connect(cancel, &QPushButton::clicked, &jobs, &JobRunner::cancel);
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
    auto* banner = new QFrame;
    banner->setProperty("role", "trial");
    QLabel* message =
        plainLabel(QWidget::tr("This is a trial. The slide's own cells are unchanged."));
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* back = new QPushButton(QWidget::tr("Back to the whole slide"));
    back->setObjectName("end-trial");
    auto* layout = new QHBoxLayout(banner);
    layout->setContentsMargins(10, 3, 4, 3);
    layout->addWidget(message, 1);
    layout->addWidget(back);
    banner->hide();

    QObject::connect(back, &QPushButton::clicked, &workspace, &Workspace::endTrial);
    QObject::connect(&workspace, &Workspace::changed, banner, [banner, &workspace] {
        banner->setVisible(workspace.state().trial.has_value());
    });
    return banner;
}

} // namespace juxta::ui
