#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/figures/transcript_sample.h"

namespace juxta::ui {

struct LayerContext {
    const TissueState& state;
    Theme theme;
    Box visible;
    double scale = 1; ///< Pixels per unit of length. Only the contacts are drawn again with it
    /// Beyond this many transcripts in view, the layer draws an even share and says so.
    std::size_t mostTranscripts = std::numeric_limits<std::size_t>::max();
    /// Stands for the two above, if the caller keeps one.
    const TranscriptSample* sample = nullptr;
    /// The tissue image, with what the caller has decoded of it so far.
    std::size_t image = 0;
    std::span<const Picture> pictures;
};

struct LayerInfo {
    Layer layer;
    QString label; ///< Empty for a layer that cannot be switched off
    Changes dependsOn;
    bool (*available)(const TissueState&);
    Drawing (*draw)(const LayerContext&);
    bool needsOurCells = false; ///< Hidden while another segmentation is shown

    [[nodiscard]] bool shown(const TissueState& state) const {
        return available(state) && (label.isEmpty() || state.layers.contains(layer)) &&
               (!needsOurCells || state.showing != Showing::Other);
    }
};

/// In the order of Layer.
const std::vector<LayerInfo>& allLayers();

/// The drawings' legends, topmost layer last and without repeats.
Legend combinedLegend(std::span<const Drawing> drawings);

Drawing drawImage(const LayerContext& context);
Drawing drawCellBodies(const LayerContext& context);
Drawing drawCellCentres(const LayerContext& context);
Drawing drawCellOutlines(const LayerContext& context);
Drawing drawNuclei(const LayerContext& context);
Drawing drawTranscripts(const LayerContext& context);
Drawing drawNetwork(const LayerContext& context);
Drawing drawReconstruction(const LayerContext& context);
Drawing drawRegions(const LayerContext& context);
Drawing drawTrialRegion(const LayerContext& context);
Drawing drawContacts(const LayerContext& context);
Drawing drawSelection(const LayerContext& context);
/// Dims all that lies beneath, so that a click redraws no other layer.
Paths veil(const LayerContext& context, double opacity);
void addSelectedTranscript(Drawing& drawing, const LayerContext& context, std::uint32_t row);

/// Of a selected transcript's candidate cell, on the tissue and in the inspector.
QColor candidateColour(std::size_t rank);
inline const QColor trialColour(0xe69f00);

/// The colours and symbols of Figure 2, which the inspector repeats.
namespace figure2 {
inline const QColor query(0xd7263d);
inline const QColor proximal(0x0b7a43);
inline const QColor intermediate(0x66c98f);
} // namespace figure2

} // namespace juxta::ui
