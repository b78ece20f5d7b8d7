#include "core/io/merge_samples.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <format>
#include <map>
#include <unordered_set>

namespace juxta {
namespace {

void requireComparable(const std::vector<Dataset>& samples, const std::filesystem::path& folder) {
    for (const Dataset& sample : samples) {
        const auto refuse = [&](const std::string& problem) {
            throw InputError(folder / sample.name, "", problem + ". Open the samples one by one.");
        };
        const Dataset& first = samples.front();
        if (sample.cells.size() == 0) {
            refuse("has no cells to compare until it is segmented");
        }
        if (sample.inMicrometres != first.inMicrometres) {
            refuse(std::format("has lengths in {}, and \"{}\" in {}", sample.lengthUnit(),
                               first.name, first.lengthUnit()));
        }
        if (sample.expression.kind != first.expression.kind) {
            refuse(std::format("holds another kind of values than \"{}\"", first.name));
        }
    }
}

void mergeExpression(const std::vector<Dataset>& samples, Dataset& merged) {
    std::vector<std::string>& genes = merged.expression.genes;
    std::map<std::string, std::size_t> samplesWith;
    for (const Dataset& sample : samples) {
        for (const std::string& gene : sample.expression.genes) {
            ++samplesWith[gene];
        }
    }
    // A gene that a sample did not measure is not zero there.
    std::ranges::copy_if(
        samples.front().expression.genes, std::back_inserter(genes),
        [&](const std::string& gene) { return samplesWith[gene] == samples.size(); });
    if (genes.size() < samplesWith.size()) {
        merged.summary.notices.push_back(
            std::format("Left out {} that not every sample has.",
                        counted(samplesWith.size() - genes.size(), "gene")));
    }
    merged.expression.kind = samples.front().expression.kind;
    Ragged<Expression::Entry>& cells = merged.expression.cells;
    for (const Dataset& sample : samples) {
        const auto shared = matchNames(sample.expression.genes, genes);
        for (std::size_t cell = 0; cell < sample.cells.size(); ++cell) {
            for (const auto [gene, value] : sample.expression.cells[cell]) {
                if (shared[gene] != noLabel) {
                    cells.values.push_back(
                        {.gene = static_cast<std::uint32_t>(shared[gene]), .value = value});
                }
            }
            std::ranges::sort(std::span(cells.values).subspan(cells.offsets.back()), {},
                              &Expression::Entry::gene);
            cells.endRow();
        }
    }
}

bool shareIds(const std::vector<Dataset>& samples) {
    std::unordered_set<std::string_view> seen;
    return std::ranges::any_of(samples, [&](const Dataset& sample) {
        return std::ranges::any_of(sample.cells.ids,
                                   [&](const std::string& id) { return !seen.insert(id).second; });
    });
}

/// What to add to each sample's positions to put them on a grid.
std::vector<Point> offsetsOf(const std::vector<Dataset>& samples) {
    std::vector<Box> boxes(samples.size());
    Box sizes;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        std::ranges::for_each(samples[i].cells.positions, [&](Point p) { boxes[i].include(p); });
        sizes.include(boxes[i].size());
    }
    const double gap = 0.15 * std::max({sizes.high.x, sizes.high.y, 1e-3});
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(samples.size())));
    std::vector<Point> offsets(samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::size_t row = i / columns;
        offsets[i] =
            Point{(sizes.high.x + gap) * (i % columns), (sizes.high.y + gap) * row} - boxes[i].low;
    }
    return offsets;
}

/// Each notice once, with the sample in front unless they all have it.
void mergeNotices(const std::vector<Dataset>& samples, std::vector<std::string>& notices) {
    for (const Dataset& sample : samples) {
        for (const std::string& notice : sample.summary.notices) {
            const bool isCommon = std::ranges::all_of(samples, [&](const Dataset& other) {
                return std::ranges::count(other.summary.notices, notice) > 0;
            });
            if (!isCommon || &sample == samples.data()) {
                notices.push_back(isCommon ? notice : std::format("{}: {}", sample.name, notice));
            }
        }
    }
}

} // namespace

Dataset mergeSamples(const std::vector<Dataset>& samples, const std::filesystem::path& folder) {
    requireComparable(samples, folder);
    Dataset merged{.name = std::filesystem::canonical(folder).filename().string(),
                   .simulated = std::ranges::any_of(samples, &Dataset::simulated),
                   .inMicrometres = samples.front().inMicrometres};
    const bool qualifyIds = shareIds(samples);
    merged.summary.notices = {std::format(
        "The {} are moved side by side, and no edge joins two of them.{} To segment one or see its "
        "transcripts, open it alone.",
        counted(samples.size(), "sample"),
        qualifyIds ? " They share ids, so each id has its sample in front." : "")};
    mergeExpression(samples, merged);
    if (merged.expression.genes.empty()) {
        throw InputError(folder, "", "holds samples that share no gene. Open them one by one.");
    }
    mergeNotices(samples, merged.summary.notices);

    LabelsBuilder types;
    LabelsBuilder names;
    LabelsBuilder owners;
    const std::vector<Point> offsets = offsetsOf(samples);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Dataset& sample = samples[i];
        const Affine move{.origin = offsets[i]};
        const std::string prefix = qualifyIds ? sample.name + ":" : "";
        const Cells& cells = sample.cells;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            merged.cells.ids.push_back(prefix + cells.ids[cell]);
            merged.cells.positions.push_back(move(cells.positions[cell]));
            types.add(cells.types[cell]);
            names.add(cells.samples.empty()
                          ? sample.name
                          : std::format("{} / {}", sample.name, cells.samples[cell]));
        }
        Ragged<Point>& rings = merged.cellOutlines.rings;
        for (std::size_t ring = 0; ring < sample.cellOutlines.size(); ++ring) {
            std::ranges::transform(sample.cellOutlines.rings[ring],
                                   std::back_inserter(rings.values), move);
            rings.endRow();
            owners.add(prefix + std::string(sample.cellOutlines.owners[ring]));
        }
        for (const TissueImage& image : sample.images) {
            merged.images.push_back({.name = std::format("{}: {}", sample.name, image.name),
                                     .file = image.file,
                                     .toTissue = image.toTissue.then(move)});
        }
        merged.sources.insert(merged.sources.end(), sample.sources.begin(), sample.sources.end());
    }
    merged.cells.types = types.labels.names.empty() ? Labels() : types.labels.sorted();
    merged.cells.samples = names.labels.sorted();
    merged.cellOutlines.owners = std::move(owners.labels);
    return merged;
}

} // namespace juxta
