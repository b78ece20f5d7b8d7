#include "core/interactions/assessment.h"

#include "core/base/parallel.h"
#include "core/interactions/pair_cues.h"

namespace juxta {

LabelledScores scorePairs(const LabelledPairs& pairs, const PairScore& score) {
    const auto scored = [&](const Edges& edges) {
        std::vector<float> scores(edges.size());
        parallelFor(edges.size(), 8192, {}, [&](std::size_t i) { scores[i] = score(edges[i]); });
        return scores;
    };
    return {.positive = scored(pairs.positive), .negative = scored(pairs.negative)};
}

LabelledScores pooled(std::span<const LabelledScores> parts) {
    LabelledScores all;
    for (const auto& [positive, negative] : parts) {
        all.positive.insert(all.positive.end(), positive.begin(), positive.end());
        all.negative.insert(all.negative.end(), negative.begin(), negative.end());
    }
    return all;
}

TestScores scoreTests(const EdgeSplit& split, const PairScore& score) {
    return {.proximal = scorePairs(split.proximalTest, score),
            .intermediate = scorePairs(split.intermediateTest, score),
            .near = scorePairs(split.nearTest, score)};
}

Assessment assess(std::string key, std::string label, std::span<const TestScores> folds) {
    const auto quality = [&](std::initializer_list<LabelledScores TestScores::*> tests) {
        std::vector<LabelledScores> parts;
        for (const auto test : tests) {
            std::ranges::transform(folds, std::back_inserter(parts), test);
        }
        return rankingQuality(pooled(parts));
    };
    const RankingQuality overall = quality({&TestScores::proximal, &TestScores::intermediate});
    return {.key = std::move(key),
            .label = std::move(label),
            .testAp = overall.averagePrecision,
            .testAuroc = overall.auroc,
            .nearAp = quality({&TestScores::near}).averagePrecision,
            .proximalAp = quality({&TestScores::proximal}).averagePrecision,
            .intermediateAp = quality({&TestScores::intermediate}).averagePrecision};
}

std::vector<Assessment> assessBaselines(const Study& study, const Matrix& expression,
                                        const Job& job) {
    std::vector<Assessment> baselines = {
        {.key = "distance", .label = "Distance"},
        {.key = "expression_similarity", .label = "Expression similarity"},
        {.key = "common_neighbours", .label = "Common neighbours"}};
    std::vector scores(baselines.size(), std::vector<TestScores>(study.splits.size()));
    forEachFold(study, "Scoring the baselines", job, [&](std::size_t fold, const Job& silent) {
        const EdgeSplit& split = study.splits[fold];
        scores[0][fold] = scoreTests(
            split, [&](Edge pair) { return static_cast<float>(-edgeLength(*study.cells, pair)); });
        scores[1][fold] = scoreTests(split, [&](Edge pair) {
            silent.throwIfCancelled();
            return cosine(expression[pair.first], expression[pair.second]);
        });
        const IndexRows neighbours = adjacencyOf(split.known.all(), study.cells->size());
        scores[2][fold] = scoreTests(split, [&](Edge pair) {
            silent.throwIfCancelled();
            return static_cast<float>(
                std::ranges::count_if(neighbours[pair.first], [&](std::uint32_t cell) {
                    return std::ranges::binary_search(neighbours[pair.second], cell);
                }));
        });
    });
    parallelFor(baselines.size(), 1, job, [&](std::size_t i) {
        baselines[i] = assess(baselines[i].key, baselines[i].label, scores[i]);
    });
    return baselines;
}

} // namespace juxta
