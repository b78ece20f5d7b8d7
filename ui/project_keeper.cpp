#include "ui/project_keeper.h"

#include "core/base/stopwatch.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/steps.h"
#include "ui/state/qt_text.h"

#include <QDateTime>
#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace juxta::ui {
namespace {

constexpr int shortestPauseMilliseconds = 2000;

QDir folderOfCopies() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
}

QMessageBox* messageBox(QWidget* window, const QString& title, const QString& text,
                        const QString& details) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, {}, QMessageBox::NoButton, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setInformativeText(details);
    return box;
}

/// `then` runs once the box has closed, so that it may open another.
QPushButton* addChoice(QMessageBox* box, const QString& text, QMessageBox::ButtonRole role,
                       const std::function<void()>& then) {
    QPushButton* button = box->addButton(text, role);
    QObject::connect(box, &QDialog::finished, box->parent(), [=] {
        if (box->clickedButton() == button) {
            then();
        }
    });
    return button;
}

} // namespace

ProjectKeeper::Copy::Copy(const QString& path) : file(path), lock(path + ".lock") {
    lock.setStaleLockTime(0); // Only the end of its process makes a lock stale
    QDir().mkpath(folderOfCopies().path());
}

ProjectKeeper::ProjectKeeper(Workspace& workspace, TissueView& view, QWidget& window)
    : QObject(&window), workspace_(&workspace), view_(&view), window_(&window) {
    pause_.setSingleShot(true);
    pause_.setInterval(shortestPauseMilliseconds);
    connect(&pause_, &QTimer::timeout, this, &ProjectKeeper::autosave);
    connect(&saves_, &JobRunner::failed, &workspace, &Workspace::failed);
    connect(&autosaves_, &JobRunner::failed, &workspace, [&workspace](const QString& message) {
        Q_EMIT workspace.announced(tr("No copy for recovery could be kept. %1").arg(message));
    });
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        if (changes.testAnyFlags(Change::Cells | Change::Interactions | Change::Types |
                                 Change::Regions) &&
            !pause_.isActive()) {
            pause_.start();
        }
    });
    keepFresh(workspace, &window, [self = QPointer(this)] {
        if (self) {
            self->retitle();
        }
    });
    connect(&workspace, &Workspace::opened, this, [this] {
        file_.clear();
        retitle();
    });
    connect(&workspace, &Workspace::projectOpened, this,
            [this](const std::filesystem::path& file, const Box& box, bool isSaved) {
                file_ = isSaved ? qs(file.string()) : QString();
                if (offered_ && toPath(offered_->file) == file) {
                    autosaves_.cancel();
                    if (copy_) {
                        QFile::remove(copy_->file);
                    }
                    copy_ = std::move(offered_);
                }
                if (!box.empty()) {
                    view_->showBox(box);
                }
                retitle();
            });
    connect(&workspace, &Workspace::sourceLost, this, &ProjectKeeper::askForSource);
}

ProjectKeeper::~ProjectKeeper() {
    // The window closes only once the user has saved the results or let them go.
    autosaves_.cancel();
    if (copy_) {
        QFile::remove(copy_->file);
    }
}

void ProjectKeeper::addEntries(QMenu& menu) {
    QAction* save =
        menu.addAction(tr("&Save the project"), QKeySequence::Save, this, [this] { this->save(); });
    QAction* saveAs = menu.addAction(tr("Save the project &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                                     this, [this] { this->saveAs({}); });
    save->setObjectName("save-project");
    saveAs->setObjectName("save-project-as");
    keepFresh(*workspace_, &menu, [=, workspace = workspace_] {
        save->setEnabled(workspace->hasData());
        saveAs->setEnabled(workspace->hasData());
    });
}

void ProjectKeeper::retitle() {
    if (workspace_->hasData()) {
        const QString name =
            file_.isEmpty() ? qs(workspace_->state().dataset->name) : QFileInfo(file_).fileName();
        window_->setWindowTitle(
            tr("%1%2 – Juxta").arg(name, workspace_->unsavedResults().isEmpty() ? "" : " •"));
    }
}

Project ProjectKeeper::snapshot() const {
    Project project = workspace_->project();
    if (!view_->isFitted()) {
        project.view.box = view_->viewport().visible();
    }
    return project;
}

void ProjectKeeper::save(const std::function<void()>& then) {
    if (file_.isEmpty()) {
        saveAs(then);
    } else {
        saveTo(file_, then);
    }
}

void ProjectKeeper::saveAs(const std::function<void()>& then) {
    askWhereToSave(window_, tr("Save the project"), file_.isEmpty() ? "project" : file_,
                   {tr("Juxta project (*.juxta)")}, [this, then](const QString& file) {
                       saveTo(isProject(toPath(file)) ? file : file + ".juxta", then);
                   });
}

void ProjectKeeper::saveTo(const QString& file, const std::function<void()>& then) {
    Q_EMIT workspace_->announced(tr("Saving %1…").arg(file));
    saves_.start([this, file, then, project = snapshot()](const Job&) {
        saveProject(toPath(file), project, {}); // Not even closing the window stops it
        return [=, this] {
            // Other data may have been opened meanwhile.
            if (workspace_->project().whole.opened.dataset->transcripts ==
                project.whole.opened.dataset->transcripts) {
                file_ = file;
                workspace_->markSaved(project);
                autosave();
            }
            Q_EMIT saved(file);
            Q_EMIT workspace_->announced(tr("Saved %1").arg(file));
            if (then) {
                then();
            }
        };
    });
}

void ProjectKeeper::autosave() {
    if (workspace_->unsavedResults().isEmpty()) {
        autosaves_.start([copy = std::exchange(copy_, nullptr)](const Job&) {
            if (copy) {
                QFile::remove(copy->file);
            }
            return std::function<void()>();
        });
        return;
    }
    if (!copy_) {
        copy_ = std::make_shared<Copy>(
            folderOfCopies().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".juxta"));
    }
    autosaves_.start([this, copy = copy_, project = snapshot()](const Job& job) {
        if (!copy->lock.isLocked()) {
            copy->lock.tryLock(); // Here, since it waits for the disk
        }
        const Stopwatch stopwatch;
        saveProject(toPath(copy->file), project, job);
        // A large project must not keep the disk and the processor busy.
        return [this, seconds = stopwatch.seconds()] {
            pause_.setInterval(std::max(shortestPauseMilliseconds, qRound(10'000 * seconds)));
        };
    });
}

void ProjectKeeper::offerRecovery() {
    for (const QFileInfo& found :
         folderOfCopies().entryInfoList({"*.juxta"}, QDir::Files, QDir::Time)) {
        const auto copy = std::make_shared<Copy>(found.absoluteFilePath());
        if (!copy->lock.tryLock()) {
            continue;
        }
        QMessageBox* box = messageBox(
            window_, tr("Unsaved results"), tr("Juxta ended before its results were saved."),
            tr("It kept a copy on %1.")
                .arg(QLocale().toString(found.lastModified(), QLocale::ShortFormat)));
        box->setDefaultButton(addChoice(box, tr("Recover"), QMessageBox::AcceptRole, [this, copy] {
            offered_ = copy;
            workspace_->openProject(toPath(copy->file), {}, true);
        }));
        addChoice(box, tr("Discard"), QMessageBox::DestructiveRole,
                  [copy] { QFile::remove(copy->file); });
        box->addButton(tr("Later"), QMessageBox::RejectRole);
        box->open();
        return;
    }
}

void ProjectKeeper::askForSource(const LostSource& lost, const Reopen& retry,
                                 const ProjectOpening& opening) {
    const QString path = qs(lost.path().string());
    QMessageBox* box = messageBox(
        window_, tr("The project's data"),
        (lost.missing ? tr("The data is no longer at %1.")
                      : tr("The data at %1 has changed since the project was saved."))
            .arg(path),
        lost.missing ? tr("Show Juxta where it is now.")
                     : tr("The results do not fit it. Locate the original, or keep only the "
                          "settings and regions. The project's file stays as it is."));
    const PathHandler relocate = [=, from = lost.stored()](const QString& to) {
        ProjectOpening next = opening;
        next.relocations[from] = toPath(to);
        retry(next);
    };
    addChoice(box, tr("Locate a file…"), QMessageBox::ActionRole,
              [=, this] { askForFile(window_, tr("Locate %1").arg(path), {}, relocate); });
    addChoice(box, tr("Locate a folder…"), QMessageBox::ActionRole,
              [=, this] { askForFolder(window_, tr("Locate %1").arg(path), relocate); });
    if (!lost.missing) {
        addChoice(box, tr("Open without results"), QMessageBox::ActionRole,
                  [=] { retry({.relocations = opening.relocations, .withoutResults = true}); });
    }
    box->addButton(QMessageBox::Cancel);
    box->open();
}

} // namespace juxta::ui
