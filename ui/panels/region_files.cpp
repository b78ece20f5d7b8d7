#include "ui/panels/region_files.h"

#include "core/base/text.h"
#include "ui/figures/layers.h"
#include "ui/panels/comparison_page.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/steps.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QInputDialog>

namespace juxta::ui {

RegionFiles::RegionFiles(Workspace& workspace, QWidget* window)
    : QObject(window), workspace_(&workspace), window_(window),
      open_(new QAction(tr("Open re&gions…"), this)),
      save_(new QAction(tr("Sa&ve regions…"), this)),
      saveInPixels_(new QAction(tr("Save regions in the &image's pixels, for QuPath…"), this)) {
    open_->setObjectName("open-regions");
    save_->setObjectName("save-regions");
    saveInPixels_->setObjectName("save-regions-in-pixels");
    connect(open_, &QAction::triggered, this, [this] {
        askForFile(window_, tr("Open regions"), tr("GeoJSON (*.geojson *.json);;All files (*)"),
                   [this](const QString& path) { read(path); });
    });
    connect(save_, &QAction::triggered, this, [this] { save(tissueUnits); });
    connect(saveInPixels_, &QAction::triggered, this,
            [this] { save(shownImage(workspace_->state()).front().name); });
    keepFresh(workspace, window, [this] {
        const TissueState& state = workspace_->state();
        open_->setEnabled(workspace_->hasData() && !workspace_->jobs().busy());
        save_->setEnabled(!state.regions.empty());
        saveInPixels_->setEnabled(save_->isEnabled() && !state.dataset->images.empty());
    });
}

void RegionFiles::read(const QString& path) {
    workspace_->startWork([this, file = toPath(path)](const Job& job) {
        return [this, read = readRegions(file, job)] {
            const std::vector<TissueImage>& images = workspace_->state().dataset->images;
            const bool known = read.units == tissueUnits ||
                               std::ranges::count(images, read.units, &TissueImage::name) > 0;
            if (read.needsUnits(*workspace_->state().dataset) || (!read.units.empty() && !known)) {
                askForUnits(read);
            } else {
                add(read, {});
            }
        };
    });
}

void RegionFiles::askForUnits(const RegionFile& file) {
    const Dataset& dataset = *workspace_->state().dataset;
    std::vector<std::string> units;
    QStringList choices;
    for (const Mosaic& image : mosaicsOf(dataset.images)) {
        choices << tr("Pixels of %1").arg(qs(units.emplace_back(image.front().name)));
    }
    units.emplace_back(tissueUnits);
    choices << tr("The tissue's %1").arg(qs(dataset.lengthUnit()));
    auto* dialog = new QInputDialog(window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Open regions"));
    dialog->setLabelText(tr("QuPath counts in the pixels of the image that was drawn on.\n"
                            "What are the coordinates of these regions?"));
    dialog->setComboBoxItems(choices);
    connect(dialog, &QInputDialog::textValueSelected, this,
            [=, this](const QString& choice) { add(file, units[choices.indexOf(choice)]); });
    dialog->open();
}

void RegionFiles::add(const RegionFile& file, const std::string& units) try {
    const TissueState& state = workspace_->state();
    const RegionFile placed = placedOn(*state.dataset, file, units);
    if (std::ranges::none_of(placed.regions, [&](const Region& region) {
            return boundsOf(region.surface).overlaps(state.bounds);
        })) {
        throw InputError(file.path, "",
                         "has no region on this tissue. Check that it was drawn on this data, and "
                         "in the same units.");
    }
    Regions regions = state.regions;
    for (const Region& region : placed.regions) {
        if (std::ranges::find(regions, region) == regions.end()) {
            addRegion(regions, region);
            workspace_->markSaved({regions.back()});
        }
    }
    const std::size_t added = regions.size() - state.regions.size();
    if (added > 0) {
        workspace_->setRegions(std::move(regions), tr("opening regions"));
    }
    Q_EMIT workspace_->announced(tr("Added %1.").arg(qs(counted(added, "region"))));
    Q_EMIT noted(noticeText(placed.notices));
} catch (const InputError& problem) {
    Q_EMIT workspace_->failed(qs(problem.what()));
}

void RegionFiles::save(const std::string& units) {
    // Not in a job: the file is small, and so can be saved while a model trains.
    askWhereToSave(window_, tr("Save regions"), "regions", {tr("GeoJSON (*.geojson)")},
                   [this, units](const QString& path) {
                       const TissueState& state = workspace_->state();
                       try {
                           writeRegions(toPath(path), state.regions, *state.dataset, units);
                           workspace_->markSaved(state.regions);
                           Q_EMIT workspace_->announced(tr("Saved %1").arg(path));
                       } catch (const InputError& problem) {
                           Q_EMIT workspace_->failed(qs(problem.what()));
                       }
                   });
}

} // namespace juxta::ui
