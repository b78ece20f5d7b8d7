#pragma once

#include "core/charts/colours.h"
#include "core/interactions/interact.h"
#include "core/project/display.h"
#include "core/regions/region.h"
#include "core/signalling/signalling.h"
#include "ui/figures/score_review.h"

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
    Regions,
    TrialRegion,
    Contacts,
    Selection

};

enum class ColourBy : std::uint8_t { CellType, Gene, Cell, Sample, Confidence, Domain };

/// Cells that were chosen together, such as a type or a lasso.
struct CellGroup {
    std::string name;
    std::vector<std::uint32_t> cells; ///< Ascending
};

/// The contacts behind a signal, or between two types.
struct LitContacts {
    std::string name;
    std::vector<Evidence> contacts;
    bool directed = true; ///< Otherwise they have neither a pair nor a strength
};

struct Selection {
    std::optional<std::uint32_t> cell;
    std::optional<Edge> edge;
    std::optional<std::uint32_t> transcript;
    std::shared_ptr<const CellGroup> group;
    std::shared_ptr<const LitContacts> contacts;

    /// The cell, or else one end of the edge.
    [[nodiscard]] std::optional<std::uint32_t> inspected() const {
        return !cell && edge ? edge->first : cell;
    }
    /// The other end of the edge.
    [[nodiscard]] std::optional<std::uint32_t> partner() const {
        return edge ? std::optional(edge->second == cell ? edge->first : edge->second)
                    : std::nullopt;
    }
    bool operator==(const Selection&) const = default;
};

/// Which side of a comparison is on the tissue.
enum class Showing : std::uint8_t { Ours, Other, Moved };

/// A segmentation of a region, whose cells are only there to be looked at.
struct Trial {
    Box region; ///< Without the margin
    std::shared_ptr<const Dataset> whole;
};

/// All that is drawn. Results are immutable and shared, so a copy is a cheap snapshot that an
/// export can use on another thread.
struct TissueState {
    std::shared_ptr<const Dataset> dataset = std::make_shared<Dataset>();
    std::shared_ptr<const SegmentationResult> segmentation; ///< Only while its cells are in use
    std::shared_ptr<const ScoreSummary> scores;             ///< With `segmentation`
    std::shared_ptr<const Comparison> comparison;
    std::optional<Trial> trial; ///< While `dataset` and `segmentation` are a trial's
    std::shared_ptr<const CellGraph> graph;
    std::shared_ptr<const InteractionResult> interactions;
    std::shared_ptr<const Labels> domains; ///< Follow `interactions` a moment later

    std::shared_ptr<const PairLevels> pairLevels; ///< Follow `dataset` a moment later
    std::shared_ptr<const SignallingResult> signalling;
    std::vector<Colour> typeColours; ///< One for each type of `dataset`
    Regions regions;
    std::optional<Region> restriction; ///< While `dataset` is cut down to it

    Box bounds;
    double cellDiameter = 1; ///< For markers, from the spacing of the cells

    std::set<Layer> layers;
    ColourBy colourBy = ColourBy::CellType;
    std::uint32_t gene = 0;
    Display display;
    float threshold = 0;
    double scoreCut = 0;
    Showing showing = Showing::Ours; ///< Another only with a `comparison`
    Selection selection;

    [[nodiscard]] bool hasScores() const {
        return segmentation && segmentation->options.rule != AssignmentRule::Expansion;
    }
    /// The transcripts show a cut that the cells have not followed yet.
    [[nodiscard]] bool previewing() const {
        return segmentation && scoreCut != segmentation->options.scoreCut;
    }
    /// In the numbering of the segmentation's scoring.
    [[nodiscard]] std::int32_t keptCell(std::size_t transcript) const {
        return segmentation->scoring->candidates[transcript].cellAbove(scoreCut);
    }
    [[nodiscard]] Move moveOf(std::size_t transcript) const {
        return comparison->moveOf(transcript, keptCell(transcript));
    }
};

enum class Change : std::uint16_t {
    Tissue = 1, ///< Other data was opened
    Cells = 2,
    Graph = 4,
    Interactions = 8,
    Threshold = 16,
    Colours = 32,
    Layers = 64,
    Selection = 128,
    Cut = 256,
    Comparison = 512,
    Domains = 1024,
    Types = 2048, ///< The same cells have other types, names or colours
    Regions = 4096,
    Signalling = 8192,
    Display = 16384,
    Bookmarks = 32768
};
Q_DECLARE_FLAGS(Changes, Change)
Q_DECLARE_OPERATORS_FOR_FLAGS(Changes)

} // namespace juxta::ui
