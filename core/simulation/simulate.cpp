#include "core/simulation/simulate.h"

#include "core/data/sparse_rows.h"
#include "core/simulation/tissue_layout.h"
#include "core/spatial/polygon.h"

#include <numbers>

namespace juxta {
namespace {

constexpr double markerFold = 25;
constexpr double signalFold = 3;
constexpr double driftingShare = 0.06;
constexpr double driftUm = 2.5;
constexpr double backgroundShare = 0.015;
constexpr double shareWithoutNucleus = 0.06;

/// Each gene has a level per type, and rises and falls in a wave across the tissue.
class Profiles {
public:
    explicit Profiles(Random& random) {
        LabelsBuilder panel;
        for (const TypeDescription& type : simulatedTypes()) {
            std::ranges::for_each(type.genes, [&](const std::string& gene) { panel.add(gene); });
        }
        std::ranges::for_each(commonGenes(), [&](const std::string& gene) { panel.add(gene); });
        genes = panel.labels.sorted().names;

        for (const std::string& name : genes) {
            const bool common = std::ranges::count(commonGenes(), name) > 0;
            Gene gene{.wave = direction(random.uniform(0, 7)) *
                              (2 * std::numbers::pi / random.uniform(200, 700)),
                      .phase = random.uniform(0, 7),
                      .amplitude = common ? 1.2 : 0.5};
            const double base = std::exp(random.normal(0.5)) * (common ? markerFold / 4 : 0.3);
            for (const TypeDescription& type : simulatedTypes()) {
                gene.levels.push_back(
                    base * (std::ranges::count(type.genes, name) > 0 ? markerFold / 0.3 : 1));
            }
            for (const PlantedSignal& signal : plantedSignals()) {
                if (name == signal.ligand) {
                    gene.raisedIn.emplace_back(signal.sender, signal.receiver);
                } else if (name == signal.receptor) {
                    gene.raisedIn.emplace_back(signal.receiver, signal.sender);
                }
            }
            described_.push_back(gene);
        }
    }

    [[nodiscard]] std::discrete_distribution<std::int32_t> of(const SimulatedCell& cell) const {
        std::vector<double> weights;
        weights.reserve(described_.size());
        for (const Gene& gene : described_) {
            const bool raised = std::ranges::any_of(gene.raisedIn, [&](auto types) {
                return types.first == cell.type &&
                       cell.touchedTypes[static_cast<int>(types.second)];
            });
            weights.push_back(
                (raised ? signalFold : 1) * gene.levels[static_cast<int>(cell.type)] *
                std::exp(gene.amplitude * std::sin(dot(gene.wave, cell.centre) + gene.phase)));
        }
        return {weights.begin(), weights.end()};
    }

    std::vector<std::string> genes;

private:
    struct Gene {
        Point wave;
        double phase = 0;
        double amplitude = 0;
        std::vector<double> levels;
        std::vector<std::pair<SimulatedType, SimulatedType>>
            raisedIn; ///< A type that touches another
    };
    std::vector<Gene> described_;
};

Point pointInside(const std::vector<Point>& ring, Random& random) {
    Box bounds;
    std::ranges::for_each(ring, [&](Point vertex) { bounds.include(vertex); });
    Point point;
    do {
        point = {random.uniform(bounds.low.x, bounds.high.x),
                 random.uniform(bounds.low.y, bounds.high.y)};
    } while (signedDistance(ring, point) > 0);
    return point;
}

int transcriptCount(const SimulatedCell& cell, double density, Random& random) {
    const double expected = density * cell.area * random.uniform(0.6, 1.4);
    return std::poisson_distribution(expected)(random.engine());
}

void addOutlines(Dataset& dataset, const SimulatedCell& cell, std::int32_t index, Random& random) {
    dataset.cellOutlines.rings.addRow(cell.outline);
    dataset.cellOutlines.owners.codes.push_back(index);
    if (!random.chance(shareWithoutNucleus)) {
        dataset.nuclei.rings.addRow(cell.nucleus);
        dataset.nuclei.owners.codes.push_back(index);
    }
}

void drawTranscripts(Dataset& dataset, const std::vector<SimulatedCell>& cells,
                     const Profiles& profiles, double density, Random& random, const Job& job) {
    Transcripts transcripts{.genes = {.names = profiles.genes}};
    for (std::int32_t index = 0; index < std::ssize(cells); ++index) {
        if (index % 1000 == 0) {
            job.report("Drawing transcripts", index, cells.size());
        }
        const SimulatedCell& cell = cells[index];
        addOutlines(dataset, cell, index, random);
        auto genes = profiles.of(cell);
        for (int left = transcriptCount(cell, density, random); left > 0; --left) {
            const bool background = random.chance(backgroundShare);
            const double drift = !background && random.chance(driftingShare) ? driftUm : 0.1;
            const double spread = background ? 20 : drift;
            const Point origin =
                pointInside(random.chance(0.1) ? cell.nucleus : cell.outline, random);
            transcripts.ids.push_back(transcripts.size() + 1);
            transcripts.x.push_back(static_cast<float>(origin.x + random.normal(spread)));
            transcripts.y.push_back(static_cast<float>(origin.y + random.normal(spread)));
            transcripts.genes.codes.push_back(genes(random.engine()));
            dataset.cellOfTranscript.push_back(background ? noLabel : index);
        }
    }
    dataset.cellOutlines.owners.names = dataset.nuclei.owners.names = dataset.cells.ids;
    dataset.expression = countTranscripts(transcripts, dataset.cellOfTranscript, cells.size());
    dataset.summary.transcriptsRead = transcripts.size();
    dataset.transcripts = std::make_shared<Transcripts>(std::move(transcripts));
}

void addCounts(Ragged<Expression::Entry>& rows, const SimulatedCell& cell, const Profiles& profiles,
               double density, Random& random) {
    auto genes = profiles.of(cell);
    std::vector<float> counts(profiles.genes.size());
    for (int left = transcriptCount(cell, density * (1 - backgroundShare), random); left > 0;
         --left) {
        ++counts[genes(random.engine())];
    }
    for (std::uint32_t gene = 0; gene < counts.size(); ++gene) {
        if (counts[gene] > 0) {
            rows.values.push_back({.gene = gene, .value = counts[gene]});
        }
    }
    rows.endRow();
}

Expression drawCounts(const std::vector<SimulatedCell>& cells, const Profiles& profiles,
                      double density, std::uint64_t seed, const Job& job) {
    job.report("Drawing counts");
    return {.genes = profiles.genes,
            .cells = rowsInParallel(cells.size(), job,
                                    [&](std::size_t begin, std::size_t end, SparseRows& rows) {
                                        Random random(seed + begin);
                                        for (std::size_t cell = begin; cell < end; ++cell) {
                                            addCounts(rows, cells[cell], profiles, density, random);
                                        }
                                    })};
}

} // namespace

Settings settingsOf(SimulationOptions& options) {
    return {{.key = "cells",
             .label = "Cells",
             .help = "The number of cells.",
             .target = &options.cells,
             .minimum = 10,
             .maximum = 2e6},
            {.key = "density",
             .label = "Density",
             .help = "Transcripts per µm² of cell, on average.",
             .target = &options.density,
             .minimum = 0.05,
             .maximum = 10},
            {.key = "cells-only",
             .label = "Cells only",
             .help = "Draws counts for each cell, and no transcripts or outlines. A million cells "
                     "then take seconds.",
             .target = &options.cellsOnly}};
}

Dataset simulateTissue(const SimulationOptions& options, const RunOptions& run, const Job& job) {
    job.report("Laying out cells");
    Random random(run.seed);
    const Profiles profiles(random);
    const std::vector<SimulatedCell> cells = layOutTissue(
        options.cells, options.cellsOnly ? CellShapes::Omitted : CellShapes::Traced, random, job);

    Dataset dataset{.name = "Demo tissue", .simulated = true, .inMicrometres = true};
    LabelsBuilder types;
    for (const SimulatedCell& cell : cells) {
        dataset.cells.ids.push_back(std::to_string(dataset.cells.size() + 1));
        dataset.cells.positions.push_back(cell.centre);
        types.add(simulatedTypes()[static_cast<int>(cell.type)].name);
    }
    dataset.cells.types = types.labels.sorted();
    if (options.cellsOnly) {
        dataset.expression = drawCounts(cells, profiles, options.density, random.engine()(), job);
    } else {
        drawTranscripts(dataset, cells, profiles, options.density, random, job);
    }
    return dataset;
}

} // namespace juxta
