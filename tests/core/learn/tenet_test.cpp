#include "core/learn/tenet.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {

class TenetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void patchesGiveTheEmbeddingsOfTheWholeTissue() {
        constexpr std::uint32_t side = 130;
        Random random(1);
        auto features = std::make_shared<Matrix>(side * side, 4);
        std::ranges::generate(features->values, [&] { return random.normal(); });
        Edges grid;
        for (std::uint32_t cell = 0; cell + side < features->rows; ++cell) {
            grid.insert(grid.end(), {{.first = cell, .second = cell + 1},
                                     {.first = cell, .second = cell + side}});
        }
        const TenetTissue tissue{.features = features,
                                 .samples =
                                     groupByLabel(std::vector<std::int32_t>(features->rows), 1)};
        const TenetOptions options{.blocks = {.geneGraph = false, .pairDecoder = false}};
        Tenet tenet(4, 0, options.blocks, {});
        TenetTraining training(tenet, tissue, grid, {}, options, 1, quietJob);
        training.epoch();
        training.watch({.cells = tissue.samples.values}, grid);

        const Matrix whole = training.embedWatched();
        const Matrix byPatches = tenet.embed(tissue, adjacencyOf(grid, features->rows), quietJob);
        for (std::size_t cell = 0; cell < whole.rows; ++cell) {
            VERIFY_NEAR(dot(whole[cell], byPatches[cell]), 1, 1e-5);
        }
    }

    void takesOnlyWeightsOfItsOwnShape() {
        const Tenet first(4, 3, {}, {.seed = 1});
        Tenet second(4, 3, {}, {.seed = 2});
        QCOMPARE_NE(second.weights(), first.weights());
        QVERIFY(second.setWeights(first.weights()));
        QCOMPARE(second.weights(), first.weights());
        QVERIFY(!Tenet(5, 3, {}, {}).setWeights(first.weights()));
    }
};

JUXTA_SUITE(TenetTest)

} // namespace juxta::test

#include "tenet_test.moc"
