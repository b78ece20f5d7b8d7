#include "core/results/tables.h"

#include "core/results/columns.h"
#include "core/results/signalling_tables.h"

namespace juxta {
namespace {

Columns endColumns(const Cells& cells, const Edges& edges) {
    return {{"source", namesOf(edges, cells.ids, &Edge::first)},
            {"target", namesOf(edges, cells.ids, &Edge::second)}};
}

Column distanceColumn(const Cells& cells, const Edges& edges) {
    return {"distance", valuesOf<float>(edges, [&](Edge edge) { return edgeLength(cells, edge); })};
}

template <typename T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace

Columns neighbourTable(const Cells& cells, const CellGraph& graph) {
    const Edges edges = joined(graph.proximal, graph.intermediate);
    Labels ranges{.names = {nameOf(Range::Proximal), nameOf(Range::Intermediate)},
                  .codes = std::vector<std::int32_t>(graph.proximal.size())};
    ranges.codes.resize(edges.size(), 1);
    Columns columns = endColumns(cells, edges);
    columns.push_back(distanceColumn(cells, edges));
    columns.push_back({"range", std::move(ranges)});
    return columns;
}

Columns edgeTable(const Cells& cells, std::span<const ScoredPair> pairs, float threshold,
                  const PairLevels& levels, const Job& job) {
    std::vector<ScoredPair> listed;
    Edges edges;
    std::vector<float> scores;
    std::vector<float> spreads;
    for (const ScoredPair& pair : pairs) {
        if (pair.status(threshold) != EdgeStatus::Absent) {
            listed.push_back(pair);
            edges.push_back(pair.cells);
            scores.push_back(pair.score);
            spreads.push_back(pair.spread);
        }
    }
    Columns columns = endColumns(cells, edges);
    columns.push_back(
        {"source_type", labelsOf(edges, [&](Edge edge) { return cells.types[edge.first]; })});
    columns.push_back(
        {"target_type", labelsOf(edges, [&](Edge edge) { return cells.types[edge.second]; })});
    columns.push_back(distanceColumn(cells, edges));
    columns.push_back(
        {"range", labelsOf(listed, [](const ScoredPair& pair) { return nameOf(pair.range); })});
    columns.push_back({"score", std::move(scores)});
    columns.push_back({"status", labelsOf(listed, [&](const ScoredPair& pair) {
                           return nameOf(pair.status(threshold));
                       })});
    columns.push_back({"split", labelsOf(listed, &ScoredPair::splitName)});
    columns.push_back({"spread", std::move(spreads)});
    std::ranges::move(evidenceColumns(levels, edges, job), std::back_inserter(columns));
    return columns;
}

Columns labelledPairTable(const Cells& cells, const TestedPairs& tested) {
    const LabelledPairs& pairs = tested.pairs;
    const Edges edges = joined(pairs.positive, pairs.negative);
    std::vector<std::uint64_t> labels(pairs.positive.size(), 1);
    labels.resize(edges.size());
    std::vector<float> scores = joined(tested.scores.positive, tested.scores.negative);
    Columns columns = endColumns(cells, edges);
    columns.push_back({"label", std::move(labels)});
    columns.push_back({"score", std::move(scores)});
    return columns;
}

Columns historyTable(const TrainingHistory& history) {
    std::vector<std::uint64_t> epochs(history.loss.size());
    std::iota(epochs.begin(), epochs.end(), 1);
    Columns columns = {{"epoch", epochs}, {"loss", history.loss}};
    for (const TrainingHistory::Curve& curve : history.scores) {
        columns.push_back({curve.key, curve.values});
    }
    return columns;
}

Columns assignmentTable(const SegmentationResult& result) {
    const Dataset& dataset = *result.dataset;
    const std::vector<Candidates>& candidates = result.scoring->candidates;
    const std::size_t rows = candidates.size();
    const auto bestCell = [&](std::size_t row) { return candidates[row].cell(); };
    const auto bestScore = [&](std::size_t row) { return candidates[row].score(); };
    const auto score = [&](std::size_t row) {
        return dataset.cellOfTranscript[row] == noLabel ? 0 : candidates[row].score();
    };
    return {{"transcript_id", viewOf(dataset.transcripts->ids)},
            {"cell_id",
             ComputedLabels{.names = dataset.cells.ids, .codes = viewOf(dataset.cellOfTranscript)}},
            {"score", Computed<float>{.size = rows, .at = score}},
            {"best_cell_id",
             ComputedLabels{.names = result.candidateIds, .codes = {.size = rows, .at = bestCell}}},
            {"best_score", Computed<float>{.size = rows, .at = bestScore}}};
}

} // namespace juxta
