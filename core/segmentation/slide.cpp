#include "core/segmentation/slide.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/spatial/hilbert_order.h"
#include "core/spatial/point_index.h"

#include <format>

namespace juxta {
namespace {

constexpr std::size_t neighbourCount = 6;
constexpr double neighbourReachUm = 5;
constexpr double rimInRadii = 0.5;
constexpr std::size_t patchSize = 1 << 16;

/// Each patch of the curve is searched with the transcripts around it, which keeps the trees
/// small enough for the cache and lets them be built in parallel.
IndexRows findNeighbours(const std::vector<Point>& positions, const Job& job) {
    constexpr std::size_t runSize = 256;
    std::vector<Box> runs((positions.size() + runSize - 1) / runSize);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        runs[i / runSize].include(positions[i]);
    }
    std::vector<IndexRows> patches((positions.size() + patchSize - 1) / patchSize);
    parallelRanges(positions.size(), patchSize, [&](std::size_t begin, std::size_t end) {
        job.throwIfCancelled();
        Box bounds;
        std::ranges::for_each(&positions[begin], &positions[end - 1] + 1,
                              [&](Point point) { bounds.include(point); });
        bounds = bounds.grown(neighbourReachUm);
        std::vector<std::uint32_t> around;
        for (std::size_t run = 0; run < runs.size(); ++run) {
            const std::size_t last =
                bounds.overlaps(runs[run]) ? std::min(positions.size(), (run + 1) * runSize) : 0;
            for (std::size_t i = run * runSize; i < last; ++i) {
                around.push_back(i);
            }
        }
        const PointIndex index(take(positions, around));
        IndexRows& rows = patches[begin / patchSize];
        std::vector<Neighbour> buffer(neighbourCount + 1);
        for (std::size_t i = begin; i < end; ++i) {
            for (const Neighbour& found : index.nearest(positions[i], buffer)) {
                if (around[found.index] != i &&
                    found.squaredDistance <= neighbourReachUm * neighbourReachUm) {
                    rows.values.push_back(around[found.index]);
                }
            }
            rows.endRow();
        }
    });
    IndexRows all;
    for (const IndexRows& rows : patches) {
        job.throwIfCancelled();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            all.addRow(rows[row]);
        }
    }
    return all;
}

void locateInNuclei(Slide& slide, const Job& job) {
    const Nuclei& nuclei = slide.nuclei;
    const PointIndex index(nuclei.centres());
    slide.nearestNucleus.resize(slide.size());
    slide.nucleusDistance.resize(slide.size());
    slide.seeds.resize(slide.size());
    parallelFor(slide.size(), 4096, job, [&](std::size_t transcript) {
        const Point position = slide.positions[transcript];
        std::array<Neighbour, 4> buffer;
        double nearest = Box::infinity;
        double second = Box::infinity;
        for (const Neighbour& cell : index.nearest(position, buffer)) {
            const double away = nuclei.distanceTo(cell.index, position);
            second = std::min(second, std::max(nearest, away));
            if (away < nearest) {
                nearest = away;
                slide.nearestNucleus[transcript] = static_cast<std::int32_t>(cell.index);
            }
        }
        slide.nucleusDistance[transcript] = static_cast<float>(nearest);
        slide.seeds[transcript] = slide.nucleusWithin(
            transcript, std::clamp(second / 3, 0.0, rimInRadii * nuclei.usualRadius));
    });
}

} // namespace

Slide prepareSlide(const Dataset& dataset, const Job& job) {
    const Transcripts& transcripts = *dataset.transcripts;
    if (transcripts.size() == 0) {
        throw InputError("Segmentation needs transcripts, and this data set has none. Open a "
                         "Xenium, MERSCOPE or CosMx folder, or a table of transcripts.");
    }
    constexpr double peakBytesPerTranscript = 390;
    requireMemory(peakBytesPerTranscript * transcripts.size(),
                  "Segmenting " + counted(transcripts.size(), "transcript"),
                  "Use a part of the slide, or a larger computer.");
    Slide slide{.nuclei = prepareNuclei(
                    dataset.nuclei.size() > 0 ? dataset.nuclei : dataset.cellOutlines, job),
                .geneCount = transcripts.genes.names.size()};
    if (const double radius = slide.nuclei.usualRadius;
        !dataset.inMicrometres && (radius < 1.5 || radius > 10)) {
        throw InputError(
            std::format("Segmentation needs micrometres, and nuclei with a radius of {:.3g} are in "
                        "another unit. Give the import setting \"µm per unit\" (--um-per-unit).",
                        radius));
    }
    job.report("Linking transcripts");
    slide.original = hilbertOrder(transcripts.x, transcripts.y, job);
    slide.positions.resize(transcripts.size());
    slide.genes.resize(transcripts.size());
    parallelFor(slide.size(), 1 << 16, job, [&](std::size_t i) {
        slide.positions[i] = transcripts.position(slide.original[i]);
        slide.genes[i] = transcripts.genes.codes[slide.original[i]];
    });
    slide.neighbours = findNeighbours(slide.positions, job);
    job.report("Finding nuclear transcripts");
    locateInNuclei(slide, job);
    return slide;
}

} // namespace juxta
