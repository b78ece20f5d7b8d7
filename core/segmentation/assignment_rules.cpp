#include "core/segmentation/assignment_rules.h"

#include "core/base/statistics.h"
#include "core/segmentation/fragments.h"
#include "core/segmentation/link_graphs.h"
#include "core/spatial/communities.h"
#include "core/spatial/point_index.h"

namespace juxta {
namespace {

PatchScores byExpansion(const Patch& patch, double reachUm) {
    PatchScores scores{.candidates = std::vector<Candidates>(patch.size())};
    for (std::size_t transcript = 0; transcript < patch.size(); ++transcript) {
        const std::int32_t cell = patch.nucleusWithin(transcript, reachUm);
        scores.candidates[transcript].offer(cell, cell == noLabel ? 0 : 1);
    }
    return scores;
}

/// Makes fragments of the connected groups, about as large as a cell, that stay under the cut.
void joinLeftOvers(const Patch& patch, double cut, double usualCount, PatchScores& scores,
                   const Job& job) {
    const auto isLeft = [&](std::size_t transcript) {
        return scores.candidates[transcript].cellAbove(cut) == noLabel;
    };
    // Only mutual neighbours join, so that stray molecules do not bridge two groups.
    Edges edges;
    for (std::uint32_t transcript = 0; transcript < patch.size(); ++transcript) {
        for (const std::uint32_t other : patch.neighbours[transcript]) {
            if (other > transcript && isLeft(transcript) && isLeft(other) &&
                std::ranges::count(patch.neighbours[other], transcript) > 0) {
                edges.push_back({.first = transcript, .second = other});
            }
        }
    }
    const IndexRows groups = connectedComponents(edges, patch.size(), job);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (groups[group].size() >= std::max(5.0, 0.1 * usualCount) &&
            groups[group].size() <= 3 * usualCount) {
            Point centre;
            for (const std::uint32_t transcript : groups[group]) {
                centre = centre + patch.positions[transcript] * (1.0 / groups[group].size());
                scores.candidates[transcript] = {};
                scores.candidates[transcript].offer(
                    static_cast<std::int32_t>(patch.nuclei.size() + scores.fragments.size()), 1);
            }
            scores.fragments.push_back({.origin = centre, .centre = centre});
        }
    }
}

/// Segger's own rule: the likeliest link among the three nearest nuclei within 15 µm.
PatchScores byLink(const Patch& patch, const SlideModel& model, const SegmentationOptions& options,
                   const Job& job) {
    constexpr double reachUm = 15;
    const LinkEmbeddings links = embedPatch(patch, *model.segger, patch.seeds, patch.nuclei.size(),
                                            Embed::CellsAndTranscripts, job);
    const PointIndex index(patch.nuclei.centres());
    PatchScores scores{.candidates = std::vector<Candidates>(patch.size())};
    parallelFor(patch.size(), 4096, job, [&](std::size_t transcript) {
        std::array<Neighbour, 3> buffer;
        for (const Neighbour& cell : index.nearest(patch.positions[transcript], buffer)) {
            if (cell.squaredDistance <= reachUm * reachUm) {
                scores.candidates[transcript].offer(
                    static_cast<std::int32_t>(cell.index),
                    sigmoid(dot(links.transcripts[transcript], links.cells[cell.index]) -
                            std::log(static_cast<float>(negativesPerLink))));
            }
        }
    });
    if (options.fragments) {
        joinLeftOvers(patch, options.scoreCut, model.tissue->usualCount, scores, job);
    }
    return scores;
}

/// Alternates between describing each cell by what it holds and fitting the shapes to the links.
CellFit fitCells(const Patch& patch, const SlideModel& model, const TissueModel& tissue,
                 const SegmentationOptions& options, bool learn, const Job& job) {
    constexpr int searches = 2;
    const int rounds = learn ? 4 : 3;
    const Matrix genes = model.segger->embedGenes();
    CellFit fit(patch, tissue, job);
    const auto describeAndRefit = [&](const std::vector<std::int32_t>& members, int steps) {
        const std::size_t count = fit.cells().size();
        fit.link(genes,
                 options.useLinks
                     ? embedPatch(patch, *model.segger, members, count, Embed::Cells, job).cells
                     : Matrix(count, genes.columns));
        for (int step = 0; step < steps; ++step) {
            fit.refit(learn);
        }
    };
    describeAndRefit(patch.seeds, rounds);
    for (int search = 0; search < searches; ++search) {
        describeAndRefit(options.fragments ? proposeFragments(fit) : fit.members(), rounds - 1);
        for (const bool spareTwins : {true, false}) {
            pruneFragments(fit, spareTwins);
            fit.refit(learn);
        }
    }
    return fit;
}

} // namespace

TissueModel learnTissue(const Patch& sample, const SlideModel& model, double geneAuroc,
                        const SegmentationOptions& options, const Job& job) {
    TissueModel guess = firstGuess(sample, model.genes.size());
    if (options.rule != AssignmentRule::LinkAndGeometry) {
        return guess;
    }
    job.report("Learning the shapes of cells");
    return withCaution(fitCells(sample, model, guess, options, true, job).tissue(), sample,
                       geneAuroc);
}

PatchScores scorePatch(const Patch& patch, const SlideModel& model,
                       const SegmentationOptions& options, const Job& job) {
    if (options.rule == AssignmentRule::Expansion) {
        return byExpansion(patch, options.expansionUm);
    }
    if (options.rule == AssignmentRule::Published) {
        return byLink(patch, model, options, job);
    }
    const CellFit fit = fitCells(patch, model, *model.tissue, options, false, job);
    PatchScores scores{.candidates = fit.candidates()};
    for (const CellFit::Cell& cell : std::span(fit.cells()).subspan(patch.nuclei.size())) {
        scores.fragments.push_back({.origin = cell.origin, .centre = cell.centre});
    }
    return scores;
}

} // namespace juxta
