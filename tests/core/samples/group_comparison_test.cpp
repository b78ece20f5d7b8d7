#include "core/base/random.h"
#include "core/cell_types/markers.h"
#include "core/io/merge_samples.h"
#include "core/regions/subset.h"
#include "core/results/group_tables.h"
#include "core/samples/composition_chart.h"
#include "core/samples/moderated_t.h"
#include "tests/support/fixtures.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

/// Every sample has its own level of each gene and its own share of each type. A treated one also
/// has a signal, three times the MARKER0 in type A, and a quarter of the type D.
Dataset sampleOf(std::uint64_t seed, bool treated) {
    Dataset tissue = signallingTissue({.cells = 3000, .planted = treated ? 1U : 0U, .seed = seed});
    Random random(seed + 1000);
    Expression& expression = tissue.expression;
    std::vector<double> levels(expression.genes.size());
    std::ranges::generate(levels, [&] { return std::exp(random.normal(0.15)); });
    std::vector<double> kept(4);
    std::ranges::generate(kept, [&] { return random.uniform(0.7, 1); });
    kept[3] *= treated ? 0.25 : 1;
    std::vector<std::uint32_t> cells;
    for (std::uint32_t cell = 0; cell < tissue.cells.size(); ++cell) {
        const std::int32_t type = tissue.cells.types.codes[cell];
        for (auto& [gene, value] :
             std::span(expression.cells.values)
                 .subspan(expression.cells.offsets[cell], expression.cells[cell].size())) {
            const bool raised = treated && type == 0 && expression.genes[gene] == "MARKER0";
            value = static_cast<float>(
                std::floor(value * levels[gene] * (raised ? 3 : 1) + random.uniform()));
        }
        if (random.chance(kept[type])) {
            cells.push_back(cell);
        }
    }
    return subsetOf(tissue, cells);
}

Dataset studyOf(std::uint64_t seed, bool planted) {
    std::vector<Dataset> samples(6);
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        samples[sample] = sampleOf(10 * seed + sample, planted && sample >= 3);
        samples[sample].name = std::format("mouse{}", sample + 1);
    }
    return mergeSamples(samples, Scratch() / "");
}

Labels halves() {
    return {.names = {"control", "treated"}, .codes = {0, 0, 0, 1, 1, 1}};
}

GroupComparison compare(const Dataset& study, const Labels& groups = halves()) {
    return compareGroups(study, groups, 0, 1, {}, {.shuffles = 200}, {}, quietJob);
}

std::ptrdiff_t foundIn(const auto& tests) {
    return std::ranges::count_if(tests, [](const auto& test) { return test.fdr <= 0.05; });
}

} // namespace

class GroupComparisonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void manyCellsInFewSamplesProveNothing() {
        int listsWithAFind = 0;
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            const Dataset study = studyOf(seed, false);
            const GroupComparison result = compare(study);
            for (const GroupDifferences* list :
                 {&result.composition, &result.genes, &result.contacts, &result.signalling}) {
                QVERIFY(std::isfinite(list->front().pValue));
                listsWithAFind += foundIn(*list) > 0 ? 1 : 0;
            }
            // Whereas a test of cells finds that most genes differ.
            const Labels groupOfCell = halves().rowsAt(study.cells.samples.codes);
            QCOMPARE_GT(foundIn(contrastGroups(study.expression, groupOfCell, quietJob)[0]), 15);
        }
        QCOMPARE_LE(listsWithAFind, 3); // Of 40, at a rate of 5%
    }

    void findsWhatWasPlanted() {
        const GroupComparison result = compare(studyOf(1, true));
        QVERIFY(result.obstacle.empty());
        const GroupDifference& type = result.composition.front();
        QCOMPARE(result.types[type.type], "D");
        QCOMPARE_LT(type.fdr, 0.01);
        VERIFY_NEAR(type.firstMean, 0.25, 0.04);
        VERIFY_NEAR(type.change, std::log2(4.0 / 13), 0.3);

        const auto gene = std::ranges::find_if(result.genes, [](const GroupDifference& row) {
            return row.type == 0 && row.name == "MARKER0";
        });
        QCOMPARE_LT(gene->fdr, 0.01);
        VERIFY_NEAR(gene->change, std::log2(3), 0.4);

        const GroupDifference& signal = result.signalling.front();
        QCOMPARE(std::tie(signal.type, signal.otherType, signal.name, signal.receptor),
                 std::tuple(0, 1, "PDGFB", "PDGFRB"));
        QVERIFY(signal.fdr < 0.05 && signal.change > 0);
        QCOMPARE(foundIn(result.contacts), 0); // Fewer cells of a type are no change in contacts

        QCOMPARE(compositionChart(result, lightTheme).spots.size(), 4U * 6);
        const Columns table = groupSignalTable(result);
        QCOMPARE(std::get<Labels>(table[1].values)[0], "B");
        QCOMPARE(std::get<std::vector<double>>(table[6].values)[0], signal.change);
        QCOMPARE(std::get<std::vector<std::uint64_t>>(table.back().values)[0], 3U);
    }

    void findsTypesThatKeepApart() {
        Dataset study = studyOf(2, false);
        Cells& cells = study.cells;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            cells.positions[cell].y +=
                cells.samples.codes[cell] >= 3 && cells.types[cell] == "C" ? 1000 : 0;
        }
        const GroupDifference contact = compare(study).contacts.front();
        QVERIFY(contact.type == 2 || contact.otherType == 2);
        QCOMPARE_LT(contact.fdr, 0.01);
        QCOMPARE(contact.change > 0, contact.type == contact.otherType);
    }

    void holdsItsLevelWhenVariancesDiffer() {
        for (const auto& [first, second] : {std::pair(2U, 2U), {3U, 3U}, {3U, 8U}}) {
            Random random(first + second);
            std::vector measurements(5000, Measurement({}, first + second));
            for (Measurement& measurement : measurements) {
                const double deviation = 0.3 * std::exp(random.normal(0.5));
                for (std::size_t sample = 0; sample < first + second; ++sample) {
                    measurement.set(sample, 0, random.normal(deviation), 1e-3);
                }
            }
            const auto below =
                std::ranges::count_if(testMeasurements(measurements, first),
                                      [](const GroupDifference& row) { return row.pValue < 0.05; });
            QCOMPARE_GT(below, 125);
            QCOMPARE_LT(below, 310);
        }
    }

    void givesNoPValuesWithoutReplicates() {
        const GroupComparison result = compare(
            studyOf(1, true), {.names = {"control", "treated"}, .codes = {0, 0, 0, 1, -1, -1}});
        VERIFY_CONTAINS(result.obstacle.c_str(), "\"treated\" has only one sample");
        VERIFY_CONTAINS(result.notices.front().c_str(), "\"mouse5\", \"mouse6\"");
        for (const GroupDifferences* list :
             {&result.composition, &result.genes, &result.contacts, &result.signalling}) {
            QVERIFY(std::isfinite(list->front().change));
            QVERIFY(
                std::ranges::all_of(*list, [](const auto& row) { return std::isnan(row.fdr); }));
        }
    }

    void comparesOnlyGenesWithoutTypes() {
        Dataset study = studyOf(1, true);
        study.cells.types = {};
        for (const ValueKind kind : {ValueKind::Counts, ValueKind::Normalised, ValueKind::Scaled}) {
            study.expression.kind = kind;
            const GroupComparison result = compare(study);
            QCOMPARE(result.genes.size(), study.expression.genes.size());
            QVERIFY(std::ranges::find(result.genes, "MARKER0", &GroupDifference::name)->fdr < 0.05);
            QVERIFY(result.composition.empty() && result.signalling.empty());
            VERIFY_CONTAINS(result.notices.back().c_str(), "no types");
        }
    }

    void refusesGroupsThatCannotBeCompared() {
        VERIFY_REFUSED(compare(signallingTissue({.cells = 50})), "has only one");
        const Dataset study = studyOf(1, false);
        VERIFY_REFUSED(compare(study, {.names = {"a", "b"}, .codes = {0, 0, 0, 0, 0, 0}}),
                       "\"b\" has no sample");
        VERIFY_REFUSED(compareGroups(study, halves(), 1, 1, {}, {}, {}, quietJob), "different");
    }

    void readsTheGroupsOfSamples() {
        const Scratch scratch;
        const Cells cells{.samples = {.names = {"01", "M2", "M3"}, .codes = {0, 1, 2}}};
        const auto read = [&](std::string_view text) {
            return readSampleGroups(scratch.write("groups.csv", text), cells, quietJob);
        };
        for (const char* text : {"sample,group\nM3,Wild\n01,wild\nM9,other\n",
                                 "Condition;Mouse\nWild;m3\nNA;M2\nWild;01\nWild;01\n",
                                 "age\tgenotype\tsample_id\n3\tWild\tM3\n4\tWild\t01\n"}) {
            QCOMPARE(read(text).names.size(), 1U);
            QCOMPARE(read(text).texts(), (std::vector<std::string>{"Wild", "", "Wild"}));
        }
        VERIFY_REFUSED(read("M2,a\nM3,b\n"), "sample,group");
        VERIFY_REFUSED(read("sample,group\nM2,a\nM2,b\n"), "already in \"a\"");
        VERIFY_REFUSED(read("sample,group\nX,a\n"), "none of the samples");
        VERIFY_REFUSED(read("a,b,c\nM2,x,y\n"), "one named group");
        VERIFY_REFUSED(read("sample,group\n"), "no rows");
    }
};

JUXTA_SUITE(GroupComparisonTest)

} // namespace juxta::test

#include "group_comparison_test.moc"
