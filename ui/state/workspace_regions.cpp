// The part of the workspace that keeps regions, and cuts the tissue down to one.
#include "core/regions/subset.h"
#include "ui/state/workspace.h"

#include <QUndoStack>

namespace juxta::ui {
namespace {

class RegionEdit : public QUndoCommand {
public:
    /// `exchange` swaps its argument with the workspace's regions.
    RegionEdit(const QString& text, Regions regions, std::function<void(Regions&)> exchange)
        : QUndoCommand(text), other_(std::move(regions)), exchange_(std::move(exchange)) {}

    void redo() override { exchange_(other_); }
    void undo() override { exchange_(other_); }

private:
    Regions other_;
    std::function<void(Regions&)> exchange_;
};

} // namespace

void Workspace::setRegions(Regions regions, const QString& edit) {
    undoStack_->push(new RegionEdit(edit, std::move(regions), [this](Regions& other) {
        std::swap(state_.regions, other);
        state_.layers.insert(Layer::Regions);
        Q_EMIT changed(Change::Regions | Change::Layers);
    }));
}

void Workspace::markSaved(const Regions& regions) {
    savedRegions_.insert(savedRegions_.end(), regions.begin(), regions.end());
}

QStringList Workspace::unsavedResults() const {
    QStringList names = unsavedOfCells() + (whole_ ? whole_->unsaved : QStringList());
    names.removeDuplicates();
    if (std::ranges::any_of(state_.regions, [this](const Region& region) {
            return std::ranges::find(savedRegions_, region) == savedRegions_.end();
        })) {
        names << tr("the regions");
    }
    return names;
}

void Workspace::restrictTo(const std::optional<Region>& region) {
    // A job would deliver its result to whichever cells had taken the place of its own.
    if (jobs_.busy() || !hasData() || region.has_value() == whole_.has_value()) {
        return;
    }
    if (!region) {
        leaveRegion();
        return;
    }
    endTrial();
    start(std::nullopt, [this, region = *region, whole = state_.dataset](const Job& job) {
        job.report("Cutting out the region");
        return [this, region, key = std::weak_ptr(whole),
                cells = CellSet::of(std::make_shared<Dataset>(restrictedTo(*whole, region)), job)] {
            if (key.lock() == state_.dataset) {
                enterRegion(region, cells);
            } else {
                restrictTo(region); // Other cells or types came into use meanwhile
            }
        };
    });
}

void Workspace::enterRegion(const Region& region, CellSet cells) {
    cells.typeColours = state_.typeColours;
    cells.typesAreOurs = active_->typesAreOurs;
    exported_.insert(cells.dataset); // The whole keeps these types, so leaving loses none
    whole_ = CellSets{.unsaved = unsavedOfCells(),
                      .usedSegmented = state_.segmentation != nullptr,
                      .opened = std::exchange(opened_, std::nullopt),
                      .segmented = std::exchange(segmented_, std::nullopt),
                      .reconstructed = std::exchange(reconstructed_, std::nullopt)};
    state_.restriction = region;
    activate(opened_.emplace(std::move(cells)), step_);
}

void Workspace::leaveRegion() {
    if (whole_) {
        opened_ = std::move(whole_->opened);
        segmented_ = std::move(whole_->segmented);
        reconstructed_ = std::move(whole_->reconstructed);
        const bool segmented = whole_->usedSegmented;
        whole_.reset();
        state_.restriction.reset();
        useSegmentedCells(segmented);
    }
}

} // namespace juxta::ui
