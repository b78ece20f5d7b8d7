#include "ui/state/cell_typing.h"

#include "core/cell_types/embedding.h"
#include "core/cell_types/label_transfer.h"
#include "ui/state/qt_text.h"

#include <QUndoStack>

namespace juxta::ui {
namespace {

/// Keeps only the types, since a data set for each step back would fill the memory.
class TypeChange : public QUndoCommand {
public:
    TypeChange(const QString& name, Workspace& workspace, ColouredTypes types)
        : QUndoCommand(name), workspace_(&workspace), other_(std::move(types)) {}

    void undo() override { exchange(); }
    void redo() override { exchange(); }

private:
    void exchange() {
        std::shared_ptr<const Dataset> dataset = workspace_->state().dataset;
        ColouredTypes next = std::exchange(
            other_, {.types = dataset->cells.types, .colours = workspace_->state().typeColours});
        if (next.types.names != other_.types.names || next.types.codes != other_.types.codes) {
            const auto typed = std::make_shared<Dataset>(*dataset);
            typed->cells.types = std::move(next.types);
            dataset = typed;
        }
        workspace_->setTypes(dataset, std::move(next.colours));
    }

    Workspace* workspace_;
    ColouredTypes other_;
};

} // namespace

CellTyping& CellTyping::of(Workspace& workspace) {
    auto* found = workspace.findChild<CellTyping*>();
    return *(found != nullptr ? found : new CellTyping(workspace));
}

CellTyping::CellTyping(Workspace& workspace) : QObject(&workspace), workspace_(&workspace) {
    connect(&workspace, &Workspace::changed, this, &CellTyping::follow);
    connect(&markerJobs_, &JobRunner::failed, &workspace, &Workspace::failed);
}

bool CellTyping::canEdit() const {
    const TissueState& state = workspace_->state();
    return !workspace_->jobs().busy() && !state.trial && state.dataset->cells.size() > 0;
}

ColouredTypes CellTyping::current() const {
    return {.types = workspace_->state().dataset->cells.types,
            .colours = workspace_->state().typeColours};
}

void CellTyping::follow(Changes changes) {
    const bool otherCells = changes.testFlag(Change::Cells);
    if (otherCells) {
        setAside_[cells_] = std::move(known_);
        std::erase_if(setAside_, [](const auto& entry) { return entry.first.expired(); });
        cells_ = workspace_->cellsKey();
        known_ = std::move(setAside_[cells_]);
    }
    const bool wasInUse = inUse_;
    inUse_ = (inUse_ && !changes.testFlag(Change::Tissue)) || workspace_->step() == Step::Types;
    if (!otherCells && inUse_ == wasInUse && !changes.testFlag(Change::Types)) {
        return;
    }
    const auto& dataset = workspace_->state().dataset;
    if (otherCells || !inUse() || dataset->cells.types.codes != markedCodes_) {
        markers_ = nullptr;
        markedCodes_.clear();
        markerJobs_.cancel();
        if (inUse()) {
            markedCodes_ = dataset->cells.types.codes;
            markerJobs_.start([this, dataset](const Job& job) {
                return [this, found = std::make_shared<Contrasts>(
                                  contrastGroups(dataset->expression, dataset->cells.types, job))] {
                    markers_ = found;
                    Q_EMIT changed();
                };
            });
        }
    }
    Q_EMIT changed();
}

void CellTyping::start(const QString& name, const FindTypes& find) {
    if (!canEdit()) {
        return;
    }
    workspace_->startWork(
        [this, name, find, earlier = known_, cells = cells_.lock(),
         wanted = workspace_->clusterOptions, dataset = workspace_->state().dataset,
         run = workspace_->runOptions](const Job& job) {
            Known known = earlier;
            known.options.resolution = wanted.resolution; // It plays no part in the space
            if (!known.space || known.options != wanted || known.run != run) {
                known = {.options = wanted,
                         .run = run,
                         .space = std::make_shared<ExpressionSpace>(
                             expressionSpace(dataset->expression, wanted, run, job))};
            }
            const Labels types = find ? find(dataset->expression, known, job) : Labels();
            if (find && types.names.empty()) {
                throw InputError(
                    std::accumulate(known.notices.begin(), known.notices.end(),
                                    std::string("No cell could be given a type."),
                                    [](const std::string& text, const std::string& notice) {
                                        return text + " " + notice;
                                    }));
            }
            if (!known.embedding) {
                known.embedding = std::make_shared<Embedding>(Embedding{
                    .cells = known.space->cells, .places = embedCells(*known.space, run, job)});
            }
            return [this, name, cells, known, types] {
                if (cells != cells_.lock()) {
                    Q_EMIT workspace_->announced(
                        tr("The types were not kept, since other cells are now in use."));
                    return;
                }
                known_ = known;
                if (!types.empty()) {
                    workspace_->undoStack().push(new TypeChange(
                        name, *workspace_,
                        {.types = types, .colours = paletteColours(types.names.size())}));
                    workspace_->showStep(Step::Types);
                }
                Q_EMIT changed();
            };
        },
        Step::Types);
}

void CellTyping::cluster() {
    start(tr("clustering"), [](const Expression& expression, Known& known, const Job& job) {
        known.notices = known.space->notices;
        return clusterCells(expression, *known.space, known.options, known.run, job);
    });
}

void CellTyping::transferFrom(const std::filesystem::path& reference) {
    start(tr("the types from a reference"),
          [reference](const Expression& expression, Known& known, const Job& job) {
              TransferredLabels found =
                  transferLabels(expression, reference, known.options, known.run, job);
              known.notices = std::move(found.notices);
              return std::move(found.types);
          });
}

void CellTyping::embed() {
    start({}, {});
}

void CellTyping::edit(const QString& name,
                      const std::function<ColouredTypes(const ColouredTypes&)>& change) {
    try {
        if (canEdit()) {
            workspace_->undoStack().push(new TypeChange(name, *workspace_, change(current())));
            return;
        }
        Q_EMIT workspace_->announced(tr("Types can be changed once the running job has ended."));
    } catch (const InputError& problem) {
        Q_EMIT workspace_->announced(qs(problem.what()));
    }
    Q_EMIT changed(); // Takes back what an editor shows
}

} // namespace juxta::ui
