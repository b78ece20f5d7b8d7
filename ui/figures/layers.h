#pragma once

#include "ui/figures/drawing.h"
#include "ui/figures/theme.h"
#include "ui/state/tissue_state.h"

namespace juxta::ui {

struct LayerContext {
    const TissueState& state;
    Theme theme;
    Box visible;
    /// Beyond this many transcripts in view, the layer draws an even share and says so.
    std::size_t mostTranscripts = std::numeric_limits<std::size_t>::max();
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

    [[nodiscard]] bool shown(const TissueState& state) const {
        return available(state) && (label.isEmpty() || state.layers.contains(layer));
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
Drawing drawSelection(const LayerContext& context);

/// The colours and symbols of Figure 2, which the inspector repeats.
namespace figure2 {
inline const QColor query(0xd7263d);
inline const QColor proximal(0x0b7a43);
inline const QColor intermediate(0x66c98f);
} // namespace figure2

} // namespace juxta::ui
