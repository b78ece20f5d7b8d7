// A classifier learns from reference cells that are made to look like the tissue's: weighted by
// each gene's efficiency, drawn to the tissue's depths, and mixed with stray counts. The
// efficiencies follow from the types that it finds, so the two are refined in turn.
#include "core/cell_types/label_transfer.h"

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cell_types/quality_filter.h"
#include "core/cell_types/type_classifier.h"
#include "core/data/sparse_rows.h"
#include "core/genes/normalise.h"
#include "core/io/reference.h"
#include "core/signalling/pair_levels.h"

#include <format>
#include <utility>

namespace juxta {
namespace {

constexpr std::size_t fewestSharedGenes = 10;
constexpr float leastConfidence = 0.4F;
constexpr int rounds = 3;
constexpr std::size_t examplesPerRound = 60'000;
constexpr float learningRate = 2;
constexpr std::size_t mostDraws = 500;
constexpr double mostStrayShare = 0.3;
constexpr std::size_t cellsForEfficiency = 20'000;

using Entries = std::vector<Expression::Entry>;

/// Positive and on a linear scale, with each gene at its place in `placeOf`.
SparseRows amountsOf(const Expression& expression, std::span<const std::int32_t> placeOf) {
    SparseRows rows;
    for (std::size_t cell = 0; cell < expression.cells.size(); ++cell) {
        for (const auto [gene, value] : expression.cells[cell]) {
            if (placeOf[gene] != noLabel && value > 0) {
                rows.values.push_back({.gene = static_cast<std::uint32_t>(placeOf[gene]),
                                       .value = linearValue(value, expression.kind)});
            }
        }
        rows.endRow();
    }
    return rows;
}

void addShares(TypeClassifier::Cell cell, std::span<float> sums) {
    const auto total = static_cast<float>(totalOf(cell));
    for (const auto [gene, value] : cell) {
        sums[gene] += value / total;
    }
}

/// Both sides, over the genes that they share.
struct Transfer {
    std::size_t genes = 0;
    SparseRows reference;
    IndexRows cellsOfType; ///< Of the reference, without empty cells
    SparseRows tissue;
    std::vector<std::uint32_t> sample; ///< Of the tissue's usable cells
    bool counts = false;               ///< Whether the tissue's values are
    std::vector<float> efficiency;

    [[nodiscard]] Entries onPlatform(std::uint32_t cell) const {
        Entries entries(reference[cell].begin(), reference[cell].end());
        for (auto& [gene, value] : entries) {
            value *= efficiency[gene];
        }
        return entries;
    }
};

/// Adds `count` molecules of the cell on average: the points of a Poisson process.
void drawMolecules(TypeClassifier::Cell cell, double count, Random& random,
                   std::span<float> drawn) {
    const double scale = count / totalOf(cell);
    const auto gap = [&] { return -std::log(static_cast<float>(1 - random.uniform())); };
    double ahead = gap();
    for (const auto [gene, value] : cell) {
        ahead -= value * scale;
        while (ahead < 0) {
            ++drawn[gene];
            ahead += gap();
        }
    }
}

TypeClassifier train(const Transfer& transfer, Random& random, const Job& job) {
    const std::size_t types = transfer.cellsOfType.size();
    // Between the reference's proportions, which need not be the tissue's, and equal ones.
    std::vector<double> weights(types);
    for (std::size_t type = 0; type < types; ++type) {
        weights[type] = std::sqrt(transfer.cellsOfType[type].size());
    }
    std::discrete_distribution<std::size_t> anyType(weights.begin(), weights.end());
    const auto anyOf = [&](std::span<const std::uint32_t> cells) {
        return cells[random.below(cells.size())];
    };
    TypeClassifier classifier(transfer.genes, types);
    std::vector<float> drawn(transfer.genes);
    Entries example;
    for (std::size_t step = 0; step < examplesPerRound; ++step) {
        job.throwIfCancelled();
        const std::size_t type = anyType(random.engine());
        const double depth =
            transfer.counts
                ? std::min<double>(totalOf(transfer.tissue[anyOf(transfer.sample)]), mostDraws)
                : mostDraws;
        const double stray = random.uniform(0, mostStrayShare) * random.uniform();
        drawMolecules(transfer.onPlatform(anyOf(transfer.cellsOfType[type])), depth * (1 - stray),
                      random, drawn);
        drawMolecules(transfer.tissue[anyOf(transfer.sample)], depth * stray, random, drawn);
        example.clear();
        for (std::uint32_t gene = 0; gene < drawn.size(); ++gene) {
            if (drawn[gene] > 0) {
                example.push_back({.gene = gene, .value = std::exchange(drawn[gene], 0)});
            }
        }
        classifier.learn(example, type, learningRate * (1 - 0.9F * step / examplesPerRound));
    }
    return classifier;
}

/// Brings each gene's share in the reference, in the tissue's proportions of types, to the
/// tissue's.
void refineEfficiency(Transfer& transfer, const TypeClassifier& classifier, const Job& job) {
    constexpr std::size_t mostCellsOfType = 1000;
    std::vector<float> observed(transfer.genes);
    std::vector<float> amounts(transfer.cellsOfType.size());
    for (const std::uint32_t cell : transfer.sample) {
        job.throwIfCancelled();
        addShares(transfer.tissue[cell], observed);
        std::ranges::transform(amounts, classifier.probabilities(transfer.tissue[cell]),
                               amounts.begin(), std::plus());
    }
    std::vector<float> expected(transfer.genes);
    for (std::size_t type = 0; type < amounts.size(); ++type) {
        const auto cells = transfer.cellsOfType[type];
        std::vector<float> profile(transfer.genes);
        float used = 0;
        for (std::size_t i = 0; i < cells.size(); i += cells.size() / mostCellsOfType + 1) {
            addShares(transfer.onPlatform(cells[i]), profile);
            ++used;
        }
        for (std::size_t gene = 0; gene < profile.size(); ++gene) {
            expected[gene] += amounts[type] * profile[gene] / std::max(used, 1.0F);
        }
    }
    // Genes that are rare on both sides say little about the platform.
    const float prior = 0.02F * transfer.sample.size() / transfer.genes;
    for (std::size_t gene = 0; gene < transfer.genes; ++gene) {
        transfer.efficiency[gene] *= (observed[gene] + prior) / (expected[gene] + prior);
    }
}

Transfer overSharedGenes(const Expression& expression, const Dataset& reference) {
    const std::vector<std::uint32_t> inReference =
        findGenes(reference.expression, expression.genes);
    std::vector<std::int32_t> ofTissue(expression.genes.size(), noLabel);
    std::vector<std::int32_t> ofReference(reference.expression.genes.size(), noLabel);
    std::int32_t shared = 0;
    for (std::size_t gene = 0; gene < inReference.size(); ++gene) {
        if (inReference[gene] != absentGene && ofReference[inReference[gene]] == noLabel) {
            ofTissue[gene] = ofReference[inReference[gene]] = shared++;
        }
    }
    Transfer transfer{.genes = static_cast<std::size_t>(shared),
                      .reference = amountsOf(reference.expression, ofReference),
                      .tissue = amountsOf(expression, ofTissue),
                      .counts = expression.kind == ValueKind::Counts,
                      .efficiency = std::vector<float>(shared, 1)};
    if (transfer.genes < fewestSharedGenes) {
        throw InputError(reference.name, "",
                         std::format("has {} of the tissue's {}, and at least {} are needed. Use "
                                     "a reference of this species that names its genes by symbol.",
                                     shared, counted(expression.genes.size(), "gene"),
                                     fewestSharedGenes));
    }
    std::vector<std::int32_t> types = reference.cells.types.codes;
    for (std::size_t cell = 0; cell < types.size(); ++cell) {
        types[cell] = transfer.reference[cell].empty() ? noLabel : types[cell];
    }
    transfer.cellsOfType = groupByLabel(types, reference.cells.types.names.size());
    std::erase(types, noLabel);
    if (std::ranges::adjacent_find(types, std::not_equal_to()) == types.end()) {
        throw InputError(reference.name, "",
                         "has fewer than two cell types that express the tissue's genes. Use a "
                         "reference with all the types that the tissue may hold.");
    }
    return transfer;
}

} // namespace

TransferredLabels transferLabels(const Expression& expression,
                                 const std::filesystem::path& reference,
                                 const ClusterOptions& options, const RunOptions& run,
                                 const Job& job) {
    return transferLabels(expression, openReference(reference, job), options, run, job);
}

TransferredLabels transferLabels(const Expression& expression, const Dataset& reference,
                                 const ClusterOptions& options, const RunOptions& run,
                                 const Job& job) {
    Transfer transfer = overSharedGenes(expression, reference);
    TransferredLabels result{
        .types = {.names = reference.cells.types.names,
                  .codes = std::vector(expression.cells.size(), noLabel)},
        .confidence = std::vector<float>(expression.cells.size()),
        .notices = {std::format("Types are from {}, by the {} of {} that it shares. A cell of a "
                                "type that it lacks gets the nearest that it has.",
                                reference.name, withCommas(transfer.genes),
                                counted(expression.genes.size(), "gene"))}};
    for (const std::string& notice : reference.summary.notices) {
        result.notices.push_back("In the reference: " + notice);
    }
    std::vector<std::uint32_t> cells = usableCells(expression, options.leastCounts, result.notices);
    const std::size_t usable = cells.size();
    std::erase_if(cells, [&](std::uint32_t cell) { return transfer.tissue[cell].empty(); });
    Random random(run.seed);
    transfer.sample = random.pick(cells, cellsForEfficiency);

    TypeClassifier classifier(transfer.genes, result.types.names.size());
    for (int round = 0; round < rounds && !cells.empty(); ++round) {
        job.report("Learning the reference's types", round, rounds);
        if (round > 0) {
            refineEfficiency(transfer, classifier, job);
        }
        classifier = train(transfer, random, job);
    }
    parallelFor(cells.size(), 1024, job, [&](std::size_t i) {
        const std::vector<float> chances = classifier.probabilities(transfer.tissue[cells[i]]);
        const auto best = std::ranges::max_element(chances);
        result.confidence[cells[i]] = *best;
        if (*best >= leastConfidence) {
            result.types.codes[cells[i]] = static_cast<std::int32_t>(best - chances.begin());
        }
    });
    const std::size_t typed =
        expression.cells.size() - std::ranges::count(result.types.codes, noLabel);
    if (typed < usable) {
        result.notices.push_back(std::format("Left without a type, for a confidence below {}: {}.",
                                             leastConfidence, counted(usable - typed, "cell")));
    }
    result.types = result.types.sorted();
    return result;
}

} // namespace juxta
