#include "core/base/text.h"
#include "core/genes/cell_kernel.h"
#include "core/genes/gene_choice.h"
#include "core/genes/normalise.h"
#include "core/interactions/features.h"
#include "core/io/ligand_receptor_table.h"
#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <set>
#include <sstream>

namespace juxta::test {
namespace {

Matrix readGolden(const std::string& name, std::size_t columns, bool hasHeader = false) {
    std::string text = readFile(dataPath("cespgrn-golden/" + name));
    std::ranges::replace(text, ',', ' ');
    std::istringstream numbers(hasHeader ? text.substr(text.find('\n')) : text);
    Matrix matrix(150, columns);
    for (float& value : matrix.values) {
        double read = NAN;
        numbers >> read;
        value = static_cast<float>(read);
    }
    return matrix;
}

InferredGenes inferAll(const Matrix& values) {
    std::vector<std::vector<float>> rows(values.rows);
    for (std::size_t row = 0; row < values.rows; ++row) {
        rows[row].assign(values[row].begin(), values[row].end());
    }
    std::vector<std::string> names(values.columns);
    std::ranges::generate(names, [next = 0]() mutable { return std::to_string(next++); });
    return inferGenes(expressionOf(names, rows), {.names = names}, {}, quietJob);
}

std::vector<float> denseNetworks(const InferredGenes& inferred) {
    const std::size_t genes = inferred.networks.geneCount;
    Matrix dense(inferred.networkOfCell.size(), genes * genes);
    for (std::size_t cell = 0; cell < dense.rows; ++cell) {
        for (const auto [a, b, strength] : inferred.linksOf(cell)) {
            dense[cell][a * genes + b] = dense[cell][b * genes + a] = strength;
        }
    }
    return dense.values;
}

double largestDifference(std::span<const float> a, std::span<const float> b) {
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        largest =
            std::isnan(a[i] - b[i]) ? INFINITY : std::max<double>(largest, std::abs(a[i] - b[i]));
    }
    return largest;
}

} // namespace

class GenesRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theKernelMatchesThePublishedCode() {
        std::vector<std::uint32_t> all(150);
        std::iota(all.begin(), all.end(), 0);
        const Matrix weights =
            cellKernel(readGolden("counts.csv", 12, true), all, quietJob).weightsFor(all);
        QCOMPARE_LT(largestDifference(weights.values, readGolden("kernel.csv", 150).values), 1e-6);
    }

    void theNetworksMatchThePublishedCode() {
        const InferredGenes networks = inferAll(readGolden("counts.csv", 12, true));
        const double difference = largestDifference(
            denseNetworks(networks), readGolden("partial_correlation.csv", 144).values);
        qInfo("Largest difference: %g", difference);
        QCOMPARE_LT(difference, 1e-4);
    }

    void landmarksStayCloseToTheExactResult() {
        const Expression expression =
            logNormalised(openDataset(dataPath("h5ad-merfish/merfish.h5ad"), quietJob).expression);
        const NetworkGenes chosen = chooseNetworkGenes(expression, {}, quietJob);
        const auto exact = denseNetworks(inferGenes(expression, chosen, {}, quietJob));
        const auto approximate = denseNetworks(inferGenes(expression, chosen, {}, quietJob, 1000));
        const auto product = [](const auto& a, const auto& b) {
            return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
        };
        const double similarity =
            product(exact, approximate) /
            std::sqrt(product(exact, exact) * product(approximate, approximate));
        qInfo("Cosine similarity: %.3f", similarity);
        QCOMPARE_GT(similarity, 0.8);
    }

    void publishedTablesConfirmEveryBuiltInPair() {
        const auto key = [](const LigandReceptor& pair) {
            return lowerCase(pair.ligand.at(0) + " " + pair.receptor.at(0));
        };
        std::set<std::string> published;
        for (const char* table : {"lr-celltalkdb/celltalk_human_lr_pair.txt",
                                  "lr-celltalkdb/celltalk_mouse_lr_pair.txt"}) {
            std::ranges::transform(readLigandReceptors(dataPath(table), quietJob).pairs,
                                   std::inserter(published, published.end()), key);
        }
        // Every resource counts here, and not only the consensus.
        const Table liana(dataPath("lr-liana/omni_resource.csv"), quietJob);
        const Labels ligands = liana.labels(liana.require({"sourcegenesymbol"}, "ligands"));
        const Labels receptors = liana.labels(liana.require({"targetgenesymbol"}, "receptors"));
        for (std::size_t row = 0; row < liana.rowCount(); ++row) {
            published.insert(lowerCase(std::format("{} {}", ligands[row], receptors[row])));
        }
        QCOMPARE_GT(builtInPairs().size(), 300U);
        for (const LigandReceptor& pair : builtInPairs()) {
            QVERIFY2(published.contains(key(pair)), key(pair).c_str());
        }
    }
};

JUXTA_SUITE(GenesRealDataTest)

} // namespace juxta::test

#include "genes_real_data_test.moc"
