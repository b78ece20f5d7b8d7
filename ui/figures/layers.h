#pragma once

#include "core/images/mosaic.h"
#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/figures/viewport.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

struct LayerContext {
    const TissueState& state;
    Theme theme;
    /// Only the contacts depend on it and, with a density, the transcripts.
    Viewport viewport;
    /// Pixels to a logical one, for a picture of the transcripts in view where they are many. With
    /// zero, each of the tissue's is a marker.
    double density = 0;
    std::span<const Picture> pictures; ///< What the caller has decoded of the tissue image
    Job job;
};

struct LayerInfo {
    Layer layer;
    const char* key; ///< In projects and on the command line
    QString label;   ///< Empty for a layer that cannot be switched off
    Changes dependsOn;
    bool (*available)(const TissueState&);
    Drawing (*draw)(const LayerContext&);
    bool needsOurCells = false; ///< Hidden while another segmentation is shown

    [[nodiscard]] bool shown(const TissueState& state) const {
        return available(state) && (label.isEmpty() || state.layers.contains(layer)) &&
               (!needsOurCells || state.showing != Showing::Other);
    }
    /// With the opacity that the user chose.
    [[nodiscard]] Drawing drawn(const LayerContext& context) const;
};

/// In the order of Layer.
const std::vector<LayerInfo>& allLayers();

inline const LayerInfo& infoOf(Layer layer) {
    return allLayers()[static_cast<int>(layer)];
}

/// The image that the Image layer shows. The data must have one.
Mosaic shownImage(const TissueState& state);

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
/// Calls `visit` with the rows of those in the box, some at a time.
void forTranscriptsIn(const Transcripts& transcripts, const Box& box, const Job& job,
                      const std::function<void(std::span<const std::uint32_t>)>& visit);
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
