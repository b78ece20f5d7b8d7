#pragma once

#include "core/cell_types/clustering.h"
#include "core/cell_types/markers.h"
#include "core/cell_types/type_edits.h"
#include "ui/figures/embedding_figure.h"
#include "ui/state/workspace.h"

#include <map>

namespace juxta::ui {

/// Finds and edits the types of the cells in use. Every change can be undone.
class CellTyping : public QObject {
    Q_OBJECT

public:
    /// The workspace's own, which is made when first asked for.
    static CellTyping& of(Workspace& workspace);

    /// Whether the user has turned to the types of this tissue. Nothing is computed before.
    [[nodiscard]] bool inUse() const {
        return inUse_ && !workspace_->state().dataset->cells.types.empty();
    }
    [[nodiscard]] bool canEdit() const;
    [[nodiscard]] ColouredTypes current() const;
    /// Null while they are being found.
    [[nodiscard]] const std::shared_ptr<const Contrasts>& markers() const { return markers_; }
    [[nodiscard]] bool findingMarkers() const { return markerJobs_.busy(); }
    [[nodiscard]] const std::shared_ptr<const Embedding>& embedding() const {
        return known_.embedding;
    }
    /// Of the last clustering or transfer.
    [[nodiscard]] const std::vector<std::string>& notices() const { return known_.notices; }

    void cluster();
    void transferFrom(const std::filesystem::path& reference);
    /// Leaves the types as they are.
    void embed();
    /// `name` follows "Undo" in the menu. An InputError of `change` is shown.
    void edit(const QString& name,
              const std::function<ColouredTypes(const ColouredTypes&)>& change);

Q_SIGNALS:
    void changed();

private:
    /// What belongs to one set of cells, whatever their types.
    struct Known {
        ClusterOptions options;
        RunOptions run;
        std::shared_ptr<const ExpressionSpace> space;
        std::shared_ptr<const Embedding> embedding;
        std::vector<std::string> notices;
    };
    using FindTypes = std::function<Labels(const Expression&, Known&, const Job&)>;

    explicit CellTyping(Workspace& workspace);
    void follow(Changes changes);
    void start(const QString& name, const FindTypes& find);

    Workspace* workspace_;
    bool inUse_ = false;
    Known known_;
    std::weak_ptr<const void> cells_; ///< That `known_` is of
    std::map<std::weak_ptr<const void>, Known, std::owner_less<>> setAside_;
    std::shared_ptr<const Contrasts> markers_;
    std::vector<std::int32_t> markedCodes_;
    JobRunner markerJobs_;
};

} // namespace juxta::ui
