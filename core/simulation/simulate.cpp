#include "core/simulation/simulate.h"

#include "core/simulation/tissue_layout.h"
#include "core/spatial/polygon.h"

#include <numbers>

namespace juxta {
namespace {

constexpr double markerFold = 25;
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
            described_.push_back(gene);
        }
    }

    [[nodiscard]] std::discrete_distribution<std::int32_t> of(const SimulatedCell& cell) const {
        std::vector<double> weights;
        weights.reserve(described_.size());
        for (const Gene& gene : described_) {
            weights.push_back(
                gene.levels[static_cast<int>(cell.type)] *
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
             .maximum = 10}};
}

Dataset simulateTissue(const SimulationOptions& options, const RunOptions& run, const Job& job) {
    job.report("Laying out cells");
    Random random(run.seed);
    const Profiles profiles(random);
    const std::vector<SimulatedCell> cells = layOutTissue(options.cells, random, job);

    Dataset dataset{.name = "Demo tissue", .simulated = true, .inMicrometres = true};
    Transcripts transcripts{.genes = {.names = profiles.genes}};
    LabelsBuilder types;
    for (std::int32_t index = 0; index < options.cells; ++index) {
        if (index % 1000 == 0) {
            job.report("Drawing transcripts", index, cells.size());
        }
        const SimulatedCell& cell = cells[index];
        dataset.cells.ids.push_back(std::to_string(index + 1));
        dataset.cells.positions.push_back(cell.centre);
        types.add(simulatedTypes()[static_cast<int>(cell.type)].name);
        dataset.cellOutlines.rings.addRow(cell.outline);
        dataset.cellOutlines.owners.codes.push_back(index);
        if (!random.chance(shareWithoutNucleus)) {
            dataset.nuclei.rings.addRow(cell.nucleus);
            dataset.nuclei.owners.codes.push_back(index);
        }

        auto genes = profiles.of(cell);
        const double expected =
            options.density * momentsOf(cell.outline).area * random.uniform(0.6, 1.4);
        for (int left = std::poisson_distribution(expected)(random.engine()); left > 0; --left) {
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
    dataset.cells.types = types.labels.sorted();
    dataset.cellOutlines.owners.names = dataset.nuclei.owners.names = dataset.cells.ids;
    dataset.expression = countTranscripts(transcripts, dataset.cellOfTranscript, cells.size());
    dataset.summary.transcriptsRead = transcripts.size();
    dataset.transcripts = std::make_shared<Transcripts>(std::move(transcripts));
    return dataset;
}

} // namespace juxta
