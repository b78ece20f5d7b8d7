#pragma once

#include "core/data/expression.h"
#include "core/data/geometry.h"
#include "core/data/labels.h"
#include "core/data/ragged.h"
#include "core/data/transcripts.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace juxta {

struct Cells {
    std::vector<std::string> ids;
    std::vector<Point> positions;
    Labels types;   ///< Empty when the data has none
    Labels samples; ///< Empty for a single sample

    [[nodiscard]] std::size_t size() const { return ids.size(); }
    [[nodiscard]] std::size_t sampleCount() const {
        return samples.empty() ? 1 : samples.names.size();
    }
    [[nodiscard]] IndexRows bySample() const {
        return groupByLabel(samples.empty() ? std::vector<std::int32_t>(size()) : samples.codes,
                            sampleCount());
    }
};

/// Rings whose first vertex is not repeated. Several may belong to one cell, and real files have
/// some without any area.
struct Outlines {
    Ragged<Point> rings;
    Labels owners; ///< The id of each ring's cell

    [[nodiscard]] std::size_t size() const { return rings.size(); }
};

/// A picture of the tissue, which stays in its file.
struct TissueImage {
    std::string name;
    std::filesystem::path file;
    Affine toTissue; ///< From pixels of the full resolution, with (0, 0) at the top left corner
};

/// What another tool made of the same transcripts.
struct OtherSegmentation {
    std::string name;
    Labels cellOfTranscript;
};

/// transcriptsRead = kept + lowQuality + controls + invalid
struct ImportSummary {
    std::size_t transcriptsRead = 0;
    std::size_t lowQuality = 0;
    std::size_t controls = 0;
    std::size_t invalid = 0;
    std::vector<std::string> notices;
};

/// Everything known about one tissue. Any part may be empty.
struct Dataset {
    std::string name;
    std::vector<std::filesystem::path> sources; ///< The files read, which no export may replace
    bool simulated = false;
    bool inMicrometres = false;

    Cells cells;
    Expression expression;

    /// Shared, because each segmentation of a tissue is a Dataset of the same molecules.
    std::shared_ptr<const Transcripts> transcripts = std::make_shared<Transcripts>();
    std::vector<std::int32_t> cellOfTranscript; ///< Empty when no assignment is known
    Outlines nuclei;
    Outlines cellOutlines;
    std::vector<OtherSegmentation> comparisons;
    std::vector<TissueImage> images;

    ImportSummary summary;

    [[nodiscard]] std::string lengthUnit() const { return inMicrometres ? "µm" : "units"; }
};

} // namespace juxta
