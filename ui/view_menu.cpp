#include "ui/view_menu.h"

#include "ui/figures/saved_view.h"
#include "ui/panels/steps.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>

namespace juxta::ui {
namespace {

QString tr(const char* text) {
    return QMenu::tr(text);
}

void edit(Workspace& workspace, const std::function<void(Display&)>& change,
          Changes changes = Change::Display) {
    Display display = workspace.state().display;
    change(display);
    workspace.setDisplay(display, changes);
}

QList<QAction*> addTurns(QMenu& menu, Workspace& workspace) {
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key,
                         void (*turn)(Orientation&)) {
        QAction* action = menu.addAction(text, key, &workspace, [&workspace, turn] {
            edit(workspace, [turn](Display& display) { turn(display.orientation); });
        });
        action->setObjectName(name);
        return action;
    };
    // A flip on the screen reverses the turns made so far.
    return {add("rotate", tr("Rotate cloc&kwise"), Qt::CTRL | Qt::Key_R,
                [](Orientation& now) { now.quarterTurns = (now.quarterTurns + 1) % 4; }),
            add("flip-across", tr("Flip left to ri&ght"), {},
                [](Orientation& now) { now = {(4 - now.quarterTurns) % 4, !now.mirrored}; }),
            add("flip-down", tr("Flip top to botto&m"), {},
                [](Orientation& now) { now = {(6 - now.quarterTurns) % 4, !now.mirrored}; })};
}

QAction* addSecondView(QMenu& menu, Workspace& workspace, TissueView& view, QWidget& both) {
    QAction* action = menu.addAction(tr("Keep this view &beside the next"), Qt::CTRL | Qt::Key_2);
    action->setObjectName("side-by-side");
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, &both, [&](bool on) {
        delete both.findChild<TissueView*>("second-view");
        if (!on) {
            return;
        }
        SavedView look = savedViewOf(workspace.state());
        look.selectedCell.clear();
        auto* second = new TissueView(workspace, look);
        second->setObjectName("second-view");
        second->follow(view.viewport());
        QObject::connect(&view, &TissueView::cameraMoved, second, &TissueView::follow);
        QObject::connect(second, &TissueView::cameraMoved, &view, &TissueView::follow);
        QObject::connect(second, &TissueView::hovered, &view, &TissueView::hovered);
        both.layout()->addWidget(second);
        Q_EMIT workspace.announced(
            tr("The right view keeps these layers and colours. Choose others for the left."));
    });
    QObject::connect(&workspace, &Workspace::opened, action,
                     [action] { action->setChecked(false); });
    return action;
}

void askForBookmark(Workspace& workspace, TissueView& view) {
    auto* dialog = new QInputDialog(view.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Bookmark this view"));
    dialog->setLabelText(tr("Name"));
    dialog->setTextValue(tr("View %1").arg(workspace.state().display.bookmarks.size() + 1));
    QObject::connect(dialog, &QInputDialog::textValueSelected, &view, [&](const QString& name) {
        edit(
            workspace,
            [&](Display& display) {
                std::erase_if(display.bookmarks,
                              [&](const Bookmark& other) { return qs(other.name) == name; });
                display.bookmarks.push_back(
                    {.name = name.toStdString(), .box = view.viewport().visible()});
            },
            Change::Bookmarks);
    });
    dialog->open();
}

QAction* addBookmarks(QMenu& parent, Workspace& workspace, TissueView& view) {
    QMenu* menu = parent.addMenu(tr("Bookm&arks"));
    menu->setObjectName("bookmarks");
    menu->addAction(tr("&Add this view…"), Qt::CTRL | Qt::Key_D, &view,
                    [&] { askForBookmark(workspace, view); })
        ->setObjectName("add-bookmark");
    QMenu* removal = menu->addMenu(tr("&Remove"));
    const QAction* last = menu->addSeparator();
    QObject::connect(
        &workspace, &Workspace::changed, menu, [=, &workspace, &view](Changes changes) {
            if (!changes.testFlag(Change::Bookmarks)) {
                return;
            }
            for (QAction* old :
                 menu->actions().mid(menu->actions().indexOf(last) + 1) + removal->actions()) {
                menu->removeAction(old);
                removal->removeAction(old);
                old->deleteLater(); // One of them may have brought us here
            }
            for (const Bookmark& bookmark : workspace.state().display.bookmarks) {
                const QString text = qs(bookmark.name).replace("&", "&&");
                menu->addAction(text, &view, [&view, box = bookmark.box] { view.showBox(box); });
                removal->addAction(text, &workspace, [&workspace, name = bookmark.name] {
                    edit(
                        workspace,
                        [&](Display& display) {
                            std::erase_if(display.bookmarks, [&](const Bookmark& other) {
                                return other.name == name;
                            });
                        },
                        Change::Bookmarks);
                });
            }
            removal->setEnabled(!removal->isEmpty());
        });
    return menu->menuAction();
}

} // namespace

QWidget* addViewEntries(QMenu& menu, Workspace& workspace, TissueView& view) {
    auto* both = new QWidget;
    auto* layout = new QHBoxLayout(both);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(&view);
    QList<QAction*> actions = addTurns(menu, workspace);
    actions << addSecondView(menu, workspace, view, *both) << addBookmarks(menu, workspace, view);
    keepFresh(workspace, both, [actions, &workspace] {
        for (QAction* action : actions) {
            action->setEnabled(workspace.hasData());
        }
    });
    menu.addSeparator();
    return both;
}

} // namespace juxta::ui
