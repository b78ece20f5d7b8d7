#pragma once

#include "core/interactions/interact.h"
#include "core/segmentation/segment.h"

#include <QFlags>
#include <set>

namespace juxta::ui {

/// From the bottom up.
enum class Layer : std::uint8_t {
    Image,
    CellBodies,
    Transcripts,
    Nuclei,
    CellOutlines,
    Network,
    Reconstruction,
    CellCentres,
    Selection
};

enum class ColourBy : std::uint8_t { CellType, Gene, Cell, Sample, Confidence };

struct Selection {
    std::optional<std::uint32_t> cell;
    std::optional<Edge> edge;
};

/// All that is drawn. Results are immutable and shared, so a copy is a cheap snapshot that an
/// export can use on another thread.
struct TissueState {
    std::shared_ptr<const Dataset> dataset = std::make_shared<Dataset>();
    std::shared_ptr<const SegmentationResult> segmentation; ///< Only while its cells are in use
    std::shared_ptr<const CellGraph> graph;
    std::shared_ptr<const InteractionResult> interactions;

    Box bounds;
    double cellDiameter = 1; ///< For markers, from the spacing of the cells

    std::set<Layer> layers;
    ColourBy colourBy = ColourBy::CellType;
    std::uint32_t gene = 0;
    float threshold = 0;
    Selection selection;
};

enum class Change : std::uint8_t {
    Tissue = 1, ///< Other data was opened
    Cells = 2,
    Graph = 4,
    Interactions = 8,
    Threshold = 16,
    Colours = 32,
    Layers = 64,
    Selection = 128
};
Q_DECLARE_FLAGS(Changes, Change)
Q_DECLARE_OPERATORS_FOR_FLAGS(Changes)

} // namespace juxta::ui
