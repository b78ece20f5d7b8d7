#include "ui/panels/welcome_page.h"

#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QPushButton>
#include <QSettings>

namespace juxta::ui {
namespace {

constexpr int mostRecent = 6;

} // namespace

RecentMenu::RecentMenu(Workspace& workspace, QWidget* parent)
    : QMenu(tr("Open &recent"), parent), workspace_(&workspace),
      paths_(QSettings().value("recent").toStringList()) {
    writer_.setMaxThreadCount(1);
    setToolTipsVisible(true);
    rebuild();
    connect(&workspace, &Workspace::opened, this, &RecentMenu::remember);
}

void RecentMenu::remember(const QString& path) {
    if (!path.isEmpty()) {
        paths_.removeAll(path);
        paths_ = (QStringList(path) + paths_).mid(0, mostRecent);
        writer_.start([paths = paths_] { QSettings().setValue("recent", paths); });
        rebuild();
    }
}

void RecentMenu::rebuild() {
    clear();
    for (const QString& path : std::as_const(paths_)) {
        QAction* action = addAction(QFileInfo(QDir::cleanPath(path)).fileName().replace("&", "&&"));
        action->setToolTip(plainToolTip(path));
        connect(action, &QAction::triggered, this,
                [this, path] { workspace_->open(toPath(path)); });
    }
}

QWidget* welcomePage(const QList<QAction*>& openActions, QAction* tutorial,
                     const QList<QAction*>& recent) {
    auto* column = new QWidget;
    column->setFixedWidth(340);
    auto* layout = new QVBoxLayout(column);
    auto* logo = new QLabel;
    logo->setPixmap(icon("juxta").pixmap(72));
    for (QLabel* label :
         {logo, headingLabel("Juxta", 2.2),
          mutedLabel(
              QWidget::tr("Which transcripts belong to which cell,\nand which cells interact."))}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addSpacing(14);
    for (QAction* action : openActions) {
        QPushButton* button = buttonFor(action);
        button->setMinimumHeight(32);
        button->setProperty("role", action == openActions.front() ? "primary" : "");
        layout->addWidget(button);
    }
    QLabel* hint = mutedLabel(QWidget::tr("or drop a file or folder here"));
    hint->setAlignment(Qt::AlignCenter);
    layout->addWidget(hint);
    QPushButton* learn = buttonFor(tutorial);
    learn->setProperty("role", "link");
    layout->addSpacing(8);
    layout->addWidget(learn, 0, Qt::AlignHCenter);
    if (!recent.isEmpty()) {
        layout->addSpacing(14);
        layout->addWidget(headingLabel(QWidget::tr("Recent")));
    }
    for (QAction* action : recent) {
        QPushButton* button = buttonFor(action);
        button->setProperty("role", "link");
        layout->addWidget(button);
    }

    auto* page = new QWidget;
    (new QVBoxLayout(page))->addWidget(column, 0, Qt::AlignCenter);
    return page;
}

} // namespace juxta::ui
