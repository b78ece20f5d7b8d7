#include "core/segmentation/assignment_rules.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/segmentation/cell_fit.h"
#include "core/segmentation/fragments.h"
#include "core/segmentation/tiles.h"
#include "core/spatial/point_index.h"

namespace juxta {
namespace {

constexpr std::size_t smallestFragment = 5;
constexpr double smallestFragmentInCells = 0.22;

Assignment aboveCut(Assignment assignment, double cut) {
    for (std::size_t transcript = 0; transcript < assignment.cells.size(); ++transcript) {
        if (assignment.cells[transcript] == noLabel || assignment.scores[transcript] < cut) {
            assignment.cells[transcript] = noLabel;
            assignment.scores[transcript] = 0;
        }
    }
    return assignment;
}

std::size_t fragmentSize(const Assignment& assignment) {
    return std::max<std::size_t>(smallestFragment,
                                 smallestFragmentInCells * usualCellSize(assignment));
}

/// Lying far from a nucleus does not make a fragment, since outer cytoplasm does too. A group must
/// be clearly unlike the cells around it, and lie among them, as debris in a lumen does not.
void addUnexplainedGroups(const Slide& slide, CellFit& fit, const Job& job) {
    constexpr double highestMeanLink = -2.4;
    std::vector<bool> leftOver(slide.size());
    for (std::size_t transcript = 0; transcript < slide.size(); ++transcript) {
        leftOver[transcript] = slide.seeds[transcript] == noLabel && fit.bestLink(transcript) < 0;
    }
    const IndexRows groups = findFragments(slide, leftOver, fragmentSize(fit.assignment()), job);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        double link = 0;
        double away = 0;
        for (const std::uint32_t transcript : groups[group]) {
            link += fit.bestLink(transcript) / groups[group].size();
            away += slide.nucleusDistance[transcript] / groups[group].size();
        }
        if (link < highestMeanLink && away < fit.reach()) {
            fit.addFragment(groups[group]);
        }
    }
}

} // namespace

Assignment assignByExpansion(const Slide& slide, double reachUm) {
    Assignment result{.cellCount = slide.nuclei.size()};
    for (std::size_t transcript = 0; transcript < slide.size(); ++transcript) {
        result.cells.push_back(slide.nucleusWithin(transcript, reachUm));
        result.scores.push_back(result.cells.back() == noLabel ? 0 : 1);
    }
    return result;
}

Assignment assignByLink(const Slide& slide, const Segger& segger,
                        const SegmentationOptions& options, const Job& job) {
    constexpr double reachUm = 15;
    job.report("Assigning transcripts");
    Assignment result{.cells = slide.seeds,
                      .scores = std::vector<float>(slide.size()),
                      .cellCount = slide.nuclei.size()};
    const LinkEmbeddings links = embedSlide(slide, segger, options.model.layers, result, job);
    const PointIndex index(slide.nuclei.centres());
    parallelFor(slide.size(), 4096, job, [&](std::size_t transcript) {
        result.cells[transcript] = noLabel;
        std::array<Neighbour, 3> buffer;
        for (const Neighbour& cell : index.nearest(slide.positions[transcript], buffer)) {
            const float score =
                sigmoid(dot(links.transcripts[transcript], links.cells[cell.index]) -
                        std::log(static_cast<float>(negativesPerLink)));
            if (cell.squaredDistance <= reachUm * reachUm && score > result.scores[transcript]) {
                result.cells[transcript] = static_cast<std::int32_t>(cell.index);
                result.scores[transcript] = score;
            }
        }
    });
    result = aboveCut(std::move(result), options.scoreCut);

    if (options.fragments) {
        std::vector<bool> leftOver;
        std::ranges::transform(result.cells, std::back_inserter(leftOver),
                               [](auto cell) { return cell == noLabel; });
        const IndexRows groups = findFragments(slide, leftOver, fragmentSize(result), job);
        for (std::size_t group = 0; group < groups.size(); ++group, ++result.cellCount) {
            for (const std::uint32_t transcript : groups[group]) {
                result.cells[transcript] = static_cast<std::int32_t>(result.cellCount);
            }
        }
    }
    return result;
}

Assignment assignByLinkAndGeometry(const Slide& slide, const Segger& segger,
                                   const SegmentationOptions& options, const Job& job) {
    constexpr int passes = 2;
    constexpr int roundsPerPass = 4;
    constexpr double memberScore = 0.55; // Surer transcripts describe their cell in the next pass
    const Matrix genes = segger.embedGenes();
    CellFit fit(slide, segger.validationAuroc(), job);
    for (int pass = 0; pass < passes; ++pass) {
        job.report("Assigning transcripts", pass, passes);
        if (pass > 0 && options.fragments) {
            addUnexplainedGroups(slide, fit, job);
        }
        fit.setLinks(embedSlide(slide, segger, options.model.layers,
                                aboveCut(fit.assignment(), memberScore), job),
                     genes);
        fit.iterate(roundsPerPass);
    }
    return aboveCut(fit.assignment(), options.scoreCut);
}

} // namespace juxta
