#include "ui/figures/saved_view.h"

#include "ui/figures/extent.h"
#include "ui/figures/layers.h"

namespace juxta::ui {
namespace {

/// In the order of ColourBy.
constexpr std::array<std::string_view, 6> colourKeys = {"type",   "gene",       "cell",
                                                        "sample", "confidence", "domain"};

} // namespace

SavedView savedViewOf(const TissueState& state) {
    const Dataset& dataset = *state.dataset;
    SavedView view{
        .colourBy = std::string(colourKeys[static_cast<int>(state.colourBy)]),
        .gene = dataset.expression.genes.empty() ? "" : dataset.expression.genes[state.gene],
        .selectedCell = state.selection.cell ? dataset.cells.ids[*state.selection.cell] : "",
        .threshold = state.threshold,
        .display = state.display};
    for (const Layer layer : state.layers) {
        view.layers.emplace_back(infoOf(layer).key);
    }
    return view;
}

void applyView(TissueState& state, const SavedView& view) {
    state.display = view.display;
    if (view.colourBy.empty()) {
        return; // No window has shown it yet
    }
    state.layers.clear();
    for (const LayerInfo& info : allLayers()) {
        if (std::ranges::count(view.layers, info.key) > 0) {
            state.layers.insert(info.layer);
        }
    }
    const auto& genes = state.dataset->expression.genes;
    const auto gene = std::ranges::find(genes, view.gene);
    state.gene = gene == genes.end() ? 0 : gene - genes.begin();
    const std::size_t colouring = std::ranges::find(colourKeys, view.colourBy) - colourKeys.begin();
    state.colourBy =
        colouring < colourKeys.size() ? static_cast<ColourBy>(colouring) : ColourBy::CellType;
    const auto& ids = state.dataset->cells.ids;
    if (const auto cell =
            view.selectedCell.empty() ? ids.end() : std::ranges::find(ids, view.selectedCell);
        cell != ids.end()) {
        state.selection = {.cell = static_cast<std::uint32_t>(cell - ids.begin())};
    }
}

TissueState stateOf(const Project& project, const Job& job) {
    const CellResults& cells = project.inUse();
    const Dataset& dataset = *cells.dataset;
    const Extent extent = extentOf(dataset, PointIndex(dataset.cells.positions), job);
    TissueState state{
        .dataset = cells.dataset,
        .segmentation = cells.segmentation,
        .interactions = cells.interactions,
        .signalling = cells.signalling,
        .typeColours = cells.typeColours,
        .regions = project.regions,
        .bounds = extent.bounds,
        .cellDiameter = extent.cellDiameter,
        .layers = {dataset.cellOutlines.size() > 0 ? Layer::CellBodies : Layer::CellCentres},
        .threshold = project.view.threshold};
    if (dataset.cells.size() == 0) {
        state.layers = {Layer::Transcripts};
    }
    if (project.restriction) {
        state.restriction = project.restriction->region;
    }
    if (cells.segmentation) {
        state.scores = std::make_shared<ScoreSummary>(ScoreSummary::of(*cells.segmentation, job));
        state.scoreCut = cells.segmentation->options.scoreCut;
    }
    applyView(state, project.view);
    if (cells.interactions && state.colourBy == ColourBy::Domain) {
        state.domains = std::make_shared<Labels>(spatialDomains(cells.interactions->embeddings,
                                                                project.settings.domains,
                                                                cells.interactions->run, job));
    }
    if (dataset.cells.size() > 0 &&
        (state.layers.contains(Layer::Network) || state.selection.cell)) {
        state.graph = std::make_shared<CellGraph>(
            buildCellGraph(dataset.cells, project.settings.graph, project.settings.run, job));
    }
    return state;
}

} // namespace juxta::ui
