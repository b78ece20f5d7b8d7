#include "core/data/digest.h"
#include "core/interactions/stored_graphs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>

namespace juxta::test {
namespace {

std::size_t digestOfGraph(const CellGraph& graph) {
    return digestOf(graph.proximal, graph.intermediate, graph.nearby,
                    std::array{graph.maxLength, graph.reach, graph.usualReach});
}

struct Stored {
    Scratch scratch;
    Dataset dataset = simulated(120);
    GraphRecipe recipe{.options = {.genesPerCell = 8}};
    Graphs made = makeAndStoreGraphs(scratch / "", dataset, recipe, quietJob);

    [[nodiscard]] Graphs again() const {
        return reuseStoredGraphs(scratch / "", dataset, recipe, quietJob);
    }

    void expect(const char* ofCells, const char* ofGenes) const {
        const Graphs graphs = again();
        QCOMPARE(graphs.notices.size(), 2U);
        VERIFY_CONTAINS(QString::fromStdString(graphs.notices[0]), ofCells);
        VERIFY_CONTAINS(QString::fromStdString(graphs.notices[1]), ofGenes);
        QCOMPARE(graphs.genes != nullptr, graphs.notices[1].starts_with("Reused"));
        const Graphs fresh = reuseStoredGraphs(scratch / "none", dataset, recipe, quietJob);
        QVERIFY(fresh.notices.empty());
        QCOMPARE(digestOfGraph(graphs.cells), digestOfGraph(fresh.cells));
        QVERIFY(graphs.cells.options == fresh.cells.options);
    }
};

} // namespace

class StoredGraphsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsReadIsWhatWasMade() {
        Stored stored;
        stored.recipe.options.model.epochs = 3;
        stored.expect("Reused", "Reused");
        const auto digest = [](const InferredGenes& genes) {
            return digestOf(genes.values.values, genes.landmarks, genes.networkOfCell,
                            genes.networks.cells.offsets, genes.networks.cells.values);
        };
        QCOMPARE(digest(*stored.again().genes), digest(*stored.made.genes));
    }

    void eachGraphGoesStaleOnItsOwn() {
        Stored stored;
        const GraphRecipe usual = stored.recipe;
        stored.recipe.graphOptions.kp = 3;
        stored.expect("other graph settings", "Reused");
        (stored.recipe = usual).options.genesPerCell = 9;
        stored.expect("Reused", "other genes");
        (stored.recipe = usual).run.seed = 2;
        stored.expect("another seed", "another seed");
        (stored.recipe = usual).options.modelFile = "saved.tenet";
        stored.expect("Reused", "saved model");
        stored.recipe = usual;
        stored.dataset.cells.positions[5].x += 30;
        stored.expect("positions", "Reused");
        stored.dataset.expression.cells.values[0].value += 1;
        stored.expect("positions", "Did not");
    }

    void theUsersEdgesCountByTheirContent() {
        Stored stored;
        const auto& ids = stored.dataset.cells.ids;
        const auto write = [&](std::size_t last) {
            return stored.scratch.write("own.csv", std::format("source,target\n{0},{1}\n{0},{2}\n",
                                                               ids[0], ids[1], ids[last]));
        };
        stored.recipe.adjacency = write(2);
        stored.expect("-a", "Reused");
        makeAndStoreGraphs(stored.scratch / "", stored.dataset, stored.recipe, quietJob);
        stored.expect("Reused", "Reused");
        stored.recipe.adjacency = write(3);
        stored.expect("-a", "Reused");
    }

    void aDamagedStoreIsNotTrusted() {
        const Stored stored;
        for (const char* name : {"stored/cell_graph.juxta", "stored/gene_networks.juxta"}) {
            std::string bytes = readFile(stored.scratch / name);
            ++bytes[bytes.size() / 2];
            std::ignore = stored.scratch.write(name, bytes);
        }
        stored.expect("damaged", "damaged");
    }
};

JUXTA_SUITE(StoredGraphsTest)

} // namespace juxta::test

#include "stored_graphs_test.moc"
