#pragma once

#include "ui/tissue/tissue_view.h"

#include <QLockFile>

class QMenu;

namespace juxta::ui {

/// Saves the workspace as a project. While results are unsaved it also keeps a copy of its own,
/// which a later start offers if this one does not end in order.
class ProjectKeeper : public QObject {
    Q_OBJECT

public:
    ProjectKeeper(Workspace& workspace, TissueView& view, QWidget& window);
    ~ProjectKeeper() override;

    void addEntries(QMenu& menu);
    /// Asks where unless that is known, and calls `then` once the file is written.
    void save(const std::function<void()>& then = {});
    /// Of the newest copy that no running window owns, if there is one.
    void offerRecovery();
    [[nodiscard]] bool busy() const {
        return saves_.busy() || autosaves_.busy() || pause_.isActive();
    }

Q_SIGNALS:
    void saved(const QString& file);

private:
    /// A file in the folder of copies, and the claim to it.
    struct Copy {
        explicit Copy(const QString& path);

        QString file;
        QLockFile lock;
    };

    [[nodiscard]] Project snapshot() const;
    void saveAs(const std::function<void()>& then);
    void saveTo(const QString& file, const std::function<void()>& then);
    void autosave();
    void askForSource(const LostSource& lost, const Reopen& retry, const ProjectOpening& opening);
    void retitle();

    Workspace* workspace_;
    TissueView* view_;
    QWidget* window_;
    QString file_;
    std::shared_ptr<Copy> copy_;
    std::shared_ptr<Copy> offered_;
    QTimer pause_;
    JobRunner autosaves_;
    JobRunner saves_; ///< Apart from the steps, so that one can save during training
};

} // namespace juxta::ui
