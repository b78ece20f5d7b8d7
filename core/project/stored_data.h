#pragma once

// How a project stores the plain types. Every key here is part of the format.

#include "core/data/dataset.h"
#include "core/data/edges.h"
#include "core/data/matrix.h"
#include "core/project/archive.h"

namespace juxta {

template <>
inline constexpr bool storedAsBytes<Point> = sizeof(Point) == 16;
template <>
inline constexpr bool storedAsBytes<Edge> = sizeof(Edge) == 8;
template <>
inline constexpr bool storedAsBytes<Expression::Entry> = sizeof(Expression::Entry) == 8;

template <typename T>
void describe(Archive& archive, Ragged<T>& rows) {
    archive("offsets", rows.offsets);
    archive("values", rows.values);
}

inline void describe(Archive& archive, Point& point) {
    archive("x", point.x);
    archive("y", point.y);
}

inline void describe(Archive& archive, Box& box) {
    archive("low", box.low);
    archive("high", box.high);
}

inline void describe(Archive& archive, Matrix& matrix) {
    archive("rows", matrix.rows);
    archive("columns", matrix.columns);
    archive("values", matrix.values);
}

inline void describe(Archive& archive, Labels& labels) {
    archive("names", labels.names);
    archive("codes", labels.codes);
}

inline void describe(Archive& archive, Cells& cells) {
    archive("ids", cells.ids);
    archive("positions", cells.positions);
    archive("types", cells.types);
    archive("samples", cells.samples);
}

inline void describe(Archive& archive, Expression& expression) {
    archive("genes", expression.genes);
    archive("cells", expression.cells);
    archive("kind", expression.kind);
}

inline void describe(Archive& archive, Transcripts& transcripts) {
    archive("ids", transcripts.ids);
    archive("x", transcripts.x);
    archive("y", transcripts.y);
    archive("genes", transcripts.genes);
}

inline void describe(Archive& archive, Outlines& outlines) {
    archive("rings", outlines.rings);
    archive("owners", outlines.owners);
}

inline void describe(Archive& archive, OtherSegmentation& other) {
    archive("name", other.name);
    archive("cell_of_transcript", other.cellOfTranscript);
}

inline void describe(Archive& archive, ImportSummary& summary) {
    archive("transcripts_read", summary.transcriptsRead);
    archive("low_quality", summary.lowQuality);
    archive("controls", summary.controls);
    archive("invalid", summary.invalid);
    archive("notices", summary.notices);
}

/// Without its files and images, which are those of the data as it is found on opening.
inline void describe(Archive& archive, Dataset& dataset) {
    archive("name", dataset.name);
    archive("simulated", dataset.simulated);
    archive("in_micrometres", dataset.inMicrometres);
    archive("cells", dataset.cells);
    archive("expression", dataset.expression);
    archive("transcripts", dataset.transcripts);
    archive("cell_of_transcript", dataset.cellOfTranscript);
    archive("nuclei", dataset.nuclei);
    archive("cell_outlines", dataset.cellOutlines);
    archive("comparisons", dataset.comparisons);
    archive("summary", dataset.summary);
}

inline void describe(Archive& archive, TrainingHistory::Curve& curve) {
    archive("key", curve.key);
    archive("label", curve.label);
    archive("values", curve.values);
}

inline void describe(Archive& archive, TrainingHistory::Baseline& baseline) {
    archive("label", baseline.label);
    archive("value", baseline.value);
}

inline void describe(Archive& archive, TrainingHistory& history) {
    archive("loss", history.loss);
    archive("scores", history.scores);
    archive("baselines", history.baselines);
    archive("planned_epochs", history.plannedEpochs);
    archive("chosen_epoch", history.chosenEpoch);
}

} // namespace juxta
