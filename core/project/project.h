#pragma once

#include "core/cell_types/clustering.h"
#include "core/charts/colours.h"
#include "core/interactions/domains.h"
#include "core/interactions/interact.h"
#include "core/io/open_dataset.h"
#include "core/project/display.h"
#include "core/regions/region.h"
#include "core/segmentation/segment.h"
#include "core/signalling/signalling.h"

namespace juxta {

/// The files of a tissue, and how they are read.
struct Origin {
    DataSource source;
    ImportOptions options;
    std::vector<std::filesystem::path>
        samples; ///< If there are several, of which `source` is the first

    [[nodiscard]] Dataset read(const Job& job) const;
    /// Every file or folder that it names, to be checked or changed.
    std::vector<std::filesystem::path*> paths();
};

struct StepSettings {
    SegmentationOptions segmentation;
    ClusterOptions clustering;
    GraphOptions graph;
    InteractionOptions interactions;
    DomainOptions domains;
    SignallingOptions signalling;
    RunOptions run;
};

/// One way of dividing a tissue into cells, with what was computed from it.
struct CellResults {
    std::shared_ptr<const Dataset> dataset; ///< With the types in use
    std::vector<Colour> typeColours;
    bool typesAreOurs = false;                              ///< Found or edited in Juxta
    std::shared_ptr<const SegmentationResult> segmentation; ///< Null for the cells as opened
    std::shared_ptr<const InteractionResult> interactions;
    /// As asked for: the result has those that a saved model brought.
    InteractionOptions interactionOptions;
    int interactionSeed = -1; ///< Negative once the result is out of date for another reason
    std::shared_ptr<const SignallingResult> signalling;
};

/// All the results of a tissue, or of one region.
struct Analysis {
    CellResults opened;
    std::optional<CellResults> segmented;
    std::optional<CellResults> beforeCut; ///< The new cells as TENET last saw them
    bool usesSegmented = false;

    [[nodiscard]] const CellResults& inUse() const {
        return usesSegmented && segmented ? *segmented : opened;
    }
};

/// A copy is a cheap snapshot.
struct Project {
    struct Restriction {
        Region region;
        Analysis analysis;
    };

    std::optional<Origin> origin; ///< None for the demo, which the project then holds
    StepSettings settings;
    Analysis whole;
    std::optional<Restriction> restriction;
    Regions regions;
    std::map<std::string, std::string> groupOfSample;
    SavedView view;

    [[nodiscard]] const CellResults& inUse() const {
        return (restriction ? restriction->analysis : whole).inUse();
    }
};

} // namespace juxta
