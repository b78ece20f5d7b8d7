#include "ui/figures/layers.h"

#include "core/images/mosaic.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {

const std::vector<LayerInfo>& allLayers() {
    using State = const TissueState&;
    const auto hasOutlines = [](State state) { return state.dataset->cellOutlines.size() > 0; };
    static const std::vector<LayerInfo> layers = {
        {Layer::Image, QObject::tr("Tissue image"), Change::Tissue,
         [](State state) { return !state.dataset->images.empty(); }, drawImage},
        {Layer::CellBodies, QObject::tr("Cell bodies"),
         Change::Cells | Change::Colours | Change::Layers | Change::Comparison, hasOutlines,
         drawCellBodies},
        {Layer::Transcripts, QObject::tr("Transcripts"),
         Change::Cells | Change::Colours | Change::Cut | Change::Comparison,
         [](State state) { return state.dataset->transcripts->size() > 0; }, drawTranscripts},
        {Layer::Nuclei, QObject::tr("Nuclei"), Change::Cells,
         [](State state) { return state.dataset->nuclei.size() > 0; }, drawNuclei},
        {Layer::CellOutlines, QObject::tr("Cell outlines"),
         Change::Cells | Change::Colours | Change::Comparison, hasOutlines, drawCellOutlines},
        {Layer::Network, QObject::tr("Proximal edges"), Change::Graph,
         [](State state) { return state.graph != nullptr; }, drawNetwork, true},
        {Layer::Reconstruction, QObject::tr("Reconstruction"),
         Change::Interactions | Change::Threshold,
         [](State state) { return state.interactions != nullptr; }, drawReconstruction, true},
        {Layer::CellCentres, QObject::tr("Cell centres"), Change::Cells | Change::Colours,
         [](State state) { return state.dataset->cells.size() > 0; }, drawCellCentres, true},
        {Layer::Regions, QObject::tr("Regions"), Change::Regions,
         [](State state) { return !state.regions.empty(); }, drawRegions},
        {Layer::TrialRegion,
         {},
         Change::Cells,
         [](State state) { return state.trial.has_value(); },
         drawTrialRegion},
        {Layer::Contacts,
         {},
         Change::Selection | Change::Colours,
         [](State state) { return state.selection.contacts != nullptr; },
         drawContacts},
        {Layer::Selection,
         {},
         Change::Selection | Change::Graph | Change::Colours,
         [](State state) {
             return state.selection.cell || state.selection.edge || state.selection.transcript ||
                    state.selection.group;
         },
         drawSelection}};
    return layers;
}

Drawing drawImage(const LayerContext& context) {
    const QString name = qs(mosaicsOf(context.state.dataset->images)[context.image].front().name);
    return {.shapes = {context.pictures.begin(), context.pictures.end()},
            .legends = {
                {LegendRow::note((context.pictures.empty() ? QObject::tr("Image: %1 (not loaded)")
                                                           : QObject::tr("Image: %1"))
                                     .arg(name))}}};
}

Legend combinedLegend(std::span<const Drawing> drawings) {
    std::vector<Legend> seen;
    Legend rows;
    for (const Drawing& drawing : drawings) {
        for (const Legend& legend : drawing.legends) {
            if (std::ranges::find(seen, legend) == seen.end()) {
                seen.push_back(legend);
                rows.insert(rows.end(), legend.begin(), legend.end());
            }
        }
    }
    return rows;
}

} // namespace juxta::ui
