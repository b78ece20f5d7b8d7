#include "core/base/random.h"
#include "core/segmentation/model_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

SlideModel untrained() {
    Matrix features(3, 2);
    features.values = {1, 2, -1, 0.5F, 3, 0};
    return {.segger = std::make_shared<Segger>(
                features, SeggerOptions{.layers = 3, .heads = 1, .channels = 8}, RunOptions()),
            .genes = {"Actb", "Cd3e", "Epcam"}};
}

} // namespace

class ModelFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesTheSameNetworkForAReorderedPanel() {
        const Scratch scratch;
        const SlideModel model = untrained();
        saveModel(scratch / "m.segger", model);
        const SlideModel read =
            readModel(scratch / "m.segger",
                      {.names = {"CD3E", "New", "Actb"}, .codes = {0, 1, 2, 2}}, {.seed = 99});
        QCOMPARE(read.segger->options(), model.segger->options());
        QCOMPARE(read.genes, (std::vector<std::string>{"CD3E", "", "Actb"}));
        const Matrix before = model.segger->embedGenes();
        const Matrix after = read.segger->embedGenes();
        for (std::size_t i = 0; i < before.columns; ++i) {
            VERIFY_NEAR(after[0][i], before[1][i], 1e-6);
            VERIFY_NEAR(after[2][i], before[0][i], 1e-6);
        }
        VERIFY_CONTAINS(QString::fromStdString(read.notices.at(0)),
                        "2 of this slide's 3 genes, with 75%");
    }

    void saysWhatIsWrong() {
        const Scratch scratch;
        const Labels genes{.names = {"Actb"}, .codes = {0}};
        saveModel(scratch / "m.segger", untrained());
        VERIFY_REFUSED(readModel(scratch / "m.segger", {.names = {"Other"}, .codes = {0}}, {}),
                       "knows 0 of");
        VERIFY_REFUSED(readModel(scratch / "absent", genes, {}), "cannot be opened");
        VERIFY_REFUSED(readModel(scratch.write("text", "gene,x\n"), genes, {}), "not a model");
        VERIFY_CONTAINS(refusal([&] { saveModel(scratch / "none", {}); }), "no network");
    }

    void everyDamagedFileIsRefused() {
        const Scratch scratch;
        const std::string bytes = encodeModel(untrained());
        Random random(5);
        for (int trial = 0; trial < 200; ++trial) {
            std::string damaged = bytes;
            const std::size_t at = random.below(trial % 4 == 0 ? 100 : bytes.size());
            if (trial % 2 == 0) {
                damaged[at] = static_cast<char>(damaged[at] ^ (1 + random.below(255)));
            } else {
                damaged.resize(at);
            }
            VERIFY_REFUSED(
                readModel(scratch.write("m", damaged), {.names = {"Actb"}, .codes = {0}}, {}),
                "model");
        }
    }
};

JUXTA_SUITE(ModelFileTest)

} // namespace juxta::test

#include "model_file_test.moc"
