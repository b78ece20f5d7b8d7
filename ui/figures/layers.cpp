#include "ui/figures/layers.h"

#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {

const std::vector<LayerInfo>& allLayers() {
    using State = const TissueState&;
    const auto hasOutlines = [](State state) { return state.dataset->cellOutlines.size() > 0; };
    static const std::vector<LayerInfo> layers = {
        {Layer::Image, "image", QObject::tr("Tissue image"), Change::Tissue,
         [](State state) { return !state.dataset->images.empty(); }, drawImage},
        {Layer::CellBodies, "bodies", QObject::tr("Cell bodies"),
         Change::Cells | Change::Colours | Change::Layers | Change::Comparison, hasOutlines,
         drawCellBodies},
        {Layer::Transcripts, "transcripts", QObject::tr("Transcripts"),
         Change::Cells | Change::Colours | Change::Cut | Change::Comparison,
         [](State state) { return state.dataset->transcripts->size() > 0; }, drawTranscripts},
        {Layer::Nuclei, "nuclei", QObject::tr("Nuclei"), Change::Cells,
         [](State state) { return state.dataset->nuclei.size() > 0; }, drawNuclei},
        {Layer::CellOutlines, "outlines", QObject::tr("Cell outlines"),
         Change::Cells | Change::Colours | Change::Comparison, hasOutlines, drawCellOutlines},
        {Layer::Network, "edges", QObject::tr("Proximal edges"), Change::Graph | Change::Colours,
         [](State state) { return state.graph != nullptr; }, drawNetwork, true},
        {Layer::Reconstruction, "reconstruction", QObject::tr("Reconstruction"),
         Change::Interactions | Change::Threshold | Change::Colours,
         [](State state) { return state.interactions != nullptr; }, drawReconstruction, true},
        {Layer::CellCentres, "centres", QObject::tr("Cell centres"),
         Change::Cells | Change::Colours,
         [](State state) { return state.dataset->cells.size() > 0; }, drawCellCentres, true},
        {Layer::Regions, "regions", QObject::tr("Regions"), Change::Regions,
         [](State state) { return !state.regions.empty(); }, drawRegions},
        {Layer::TrialRegion,
         "",
         {},
         Change::Cells,
         [](State state) { return state.trial.has_value(); },
         drawTrialRegion},
        {Layer::Contacts,
         "",
         {},
         Change::Selection | Change::Colours,
         [](State state) { return state.selection.contacts != nullptr; },
         drawContacts},
        {Layer::Selection,
         "",
         {},
         Change::Selection | Change::Graph | Change::Colours,
         [](State state) {
             return state.selection.cell || state.selection.edge || state.selection.transcript ||
                    state.selection.group;
         },
         drawSelection}};
    return layers;
}

Drawing LayerInfo::drawn(const LayerContext& context) const {
    Drawing drawing = draw(context);
    const auto& opacities = context.state.display.opacities;
    if (const auto chosen = opacities.find(key); chosen != opacities.end()) {
        drawing.opacity = chosen->second / 100.0;
    }
    return drawing;
}

Mosaic shownImage(const TissueState& state) {
    const std::vector<Mosaic> images = mosaicsOf(state.dataset->images);
    const auto named = std::ranges::find(images, state.display.image,
                                         [](const Mosaic& parts) { return parts.front().name; });
    return named != images.end() ? *named : images.front();
}

Drawing drawImage(const LayerContext& context) {
    const QString name = qs(shownImage(context.state).front().name);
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
