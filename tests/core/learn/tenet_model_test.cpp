#include "core/data/random_pairs.h"

#include "core/interactions/features.h"
#include "core/learn/tenet_model.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

constexpr std::size_t cellCount = 150;

TenetTissue tissueOf(const Dataset& dataset) {
    InteractionModel model{.options = {.genesPerCell = 12}};
    const PreparedCells prepared = prepareCells(dataset, model.options, {}, quietJob);
    model.featureGenes = prepared.featureGenes;
    return tissueFor(model, dataset.cells, prepared, {}, quietJob);
}

/// A model after a few steps, by which its gates have opened.
struct Trained {
    Trained() {
        torch::optim::Adam optimiser(model.parameters(), 0.01);
        for (int step = 0; step < 5; ++step) {
            optimiser.zero_grad();
            lossOf(model).backward();
            optimiser.step();
        }
        model.eval();
    }

    Tensor lossOf(TenetModel& other) const {
        Random random(1);
        return other.loss(batch, graph, edges, randomPairs(tissue.samples, 400, edges, random),
                          random);
    }

    /// The same weights with one block switched off.
    [[nodiscard]] std::unique_ptr<TenetModel> without(bool TenetBlocks::* block) const {
        TenetBlocks fewer = blocks;
        fewer.*block = false;
        auto other = std::make_unique<TenetModel>(tissue.features->columns, 12, fewer, 2);
        for (const auto& parameter : other->named_parameters()) {
            parameter.value().detach().copy_(model.named_parameters()[parameter.key()].detach());
        }
        for (const auto& buffer : other->named_buffers()) {
            buffer.value().copy_(model.named_buffers()[buffer.key()]);
        }
        other->eval();
        return other;
    }

    Tensor cellsOf(TenetModel& other) const { return other.encode(batch, graph).cells; }

    Tensor genesOf(TenetModel& other) const {
        return other.decodeGenes(*batch.genes, other.encode(batch, graph).genes,
                                 std::array{0U, graph.senders()[0].front(), 9U}, graph);
    }

    Dataset dataset = simulated(cellCount);
    TenetTissue tissue = tissueOf(dataset);
    Edges edges = buildCellGraph(dataset.cells, paperGraph(), {}, quietJob).proximal;
    MessageGraph graph = MessageGraph::undirected(edges, cellCount, quietJob);
    TenetBlocks blocks{.pairDecoder = false};
    TenetModel model{tissue.features->columns, 12, blocks, 1};
    TenetBatch batch = model.batchOf(tissue, dataset.cells.bySample()[0], quietJob);
};

double difference(const Tensor& a, const Tensor& b) {
    return (a - b).abs().max().item<double>();
}

} // namespace

class TenetModelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyParameterGetsAGradient() {
        const Trained trained;
        QVERIFY(!trained.tissue.genes->pairs.empty());
        QStringList blocks;
        for (const auto& parameter : trained.model.named_parameters()) {
            const Tensor gradient = parameter.value().grad();
            QVERIFY2(gradient.defined() && gradient.abs().max().item<double>() > 0,
                     parameter.key().c_str());
            blocks << QString::fromStdString(parameter.key()).section('.', 0, 0);
        }
        for (const char* block : {"cellFirst", "geneEncoder", "pool", "cellCecb", "geneCecb", "seb",
                                  "eeb", "cellFusion", "geneFusion"}) {
            QVERIFY2(blocks.contains(block), block);
        }
    }

    void eachBlockChangesWhatItFeeds() {
        Trained trained;
        const Tensor cells = trained.cellsOf(trained.model);
        for (const auto block : {&TenetBlocks::cecb, &TenetBlocks::eeb, &TenetBlocks::fusionHead,
                                 &TenetBlocks::smoothing}) {
            QCOMPARE_GT(difference(trained.cellsOf(*trained.without(block)), cells), 1e-4);
        }
        for (const auto block : {&TenetBlocks::cecb, &TenetBlocks::seb, &TenetBlocks::fusionHead}) {
            QCOMPARE_GT(difference(trained.genesOf(*trained.without(block)),
                                   trained.genesOf(trained.model)),
                        1e-4);
        }
        QCOMPARE_GT(difference(trained.lossOf(*trained.without(&TenetBlocks::contrastiveLoss)),
                               trained.lossOf(trained.model)),
                    1e-4);
        // SEB feeds only the genes, which also shows that the copies are otherwise faithful.
        QCOMPARE(difference(trained.cellsOf(*trained.without(&TenetBlocks::seb)), cells), 0.0);

        trained.model.named_parameters()["poolGate"].detach().zero_();
        QCOMPARE_GT(difference(trained.cellsOf(trained.model), cells), 1e-4);
    }

    void genesHearOnlyFromVisibleNeighbours() {
        const Trained trained;
        const auto encoded = [&](const Edges& edges) {
            return trained.model.geneEncoder
                ->forward(*trained.batch.genes, MessageGraph::undirected(edges, 150, quietJob))
                .view({150, -1});
        };
        const Tensor changed = (encoded({{3, 8}}) != encoded({})).any(1).nonzero().flatten();
        QVERIFY(torch::equal(changed, torch::tensor({3, 8})));
    }
};

JUXTA_SUITE(TenetModelTest)

} // namespace juxta::test

#include "tenet_model_test.moc"
