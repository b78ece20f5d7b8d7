#include "core/signalling/signalling.h"

#include "core/base/parallel.h"
#include "core/signalling/shuffles.h"
#include "core/signalling/spill_over.h"
#include "core/simulation/cell_types.h"
#include "core/simulation/simulate.h"
#include "tests/support/fixtures.h"
#include "tests/support/signalling_tissue.h"
#include "tests/support/suite.h"

#include <format>
#include <set>

namespace juxta::test {
namespace {

SignallingResult analyse(const Dataset& tissue, const SignallingOptions& options = {}) {
    return analyseSignalling(tissue, buildCellGraph(tissue.cells, {}, {}, quietJob), options, {},
                             quietJob);
}

std::string nameOf(const SignallingResult& result, const Signal& signal) {
    const PanelPairs& panel = result.levels->panel;
    return std::format("{}>{} {}>{}", result.types.names[signal.sender],
                       result.types.names[signal.receiver], panel.ligandOf(signal.pair),
                       panel.receptorOf(signal.pair));
}

std::set<std::string> strongest(const SignallingResult& result, std::size_t count) {
    std::set<std::string> names;
    for (const Signal& signal : std::span(result.tested).first(std::min(count, result.found))) {
        names.insert(nameOf(result, signal));
    }
    return names;
}

std::set<std::string> planted() {
    return {"A>B PDGFB>PDGFRB", "B>C CXCL12>CXCR4", "C>D HGF>MET"};
}

} // namespace

class SignallingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plantedSignalsAreFoundAndTypeMeansAreNot() {
        std::size_t others = 0;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const SignallingResult result =
                analyse(signallingTissue({.gradient = seed % 2 == 0 ? 5.0 : 1.0, .seed = seed}));
            QCOMPARE(strongest(result, 3), planted());
            QVERIFY(std::ranges::none_of(std::span(result.tested).first(3), &Signal::maySpillOver));
            others +=
                result.found - 3 + analyse(signallingTissue({.planted = 0, .seed = seed})).found;
        }
        QCOMPARE_LE(others, 2);
    }

    void patchesKeepAGradientFromPassingForSignals() {
        const Dataset tissue = signallingTissue({.cells = 6000, .planted = 0, .gradient = 10});
        QCOMPARE(analyse(tissue).found, 0);
        QCOMPARE_GT(analyse(tissue, {.patchWidth = {.rule = Length::Rule::None}}).found, 10);
    }

    void samplesThatDifferMakeNoSignal() {
        // Laid over each other, and one far richer in every pair.
        Dataset both = signallingTissue({.planted = 0});
        const Dataset rich = signallingTissue({.planted = 0, .seed = 2});
        both.cells.samples = {.names = {"poor", "rich"},
                              .codes = std::vector<std::int32_t>(both.cells.size())};
        for (std::size_t cell = 0; cell < rich.cells.size(); ++cell) {
            both.cells.ids.push_back("rich" + rich.cells.ids[cell]);
            both.cells.positions.push_back(rich.cells.positions[cell]);
            both.cells.types.codes.push_back(rich.cells.types.codes[cell]);
            both.cells.samples.codes.push_back(1);
            for (const auto [gene, value] : rich.expression.cells[cell]) {
                both.expression.cells.values.push_back(
                    {.gene = gene, .value = gene < 2 * tissuePairs.size() ? 5 * value : value});
            }
            both.expression.cells.endRow();
        }
        QCOMPARE(analyse(both).found, 0);
    }

    void aSignalsContactsGiveItsFigures() {
        const Dataset tissue = signallingTissue();
        const SignallingResult result = analyse(tissue);
        for (const Signal& signal : std::span(result.tested).first(20)) {
            const std::vector<Evidence> contacts = contactsOf(result, signal);
            double sum = 0;
            for (const Evidence& evidence : contacts) {
                QCOMPARE(tissue.cells.types.codes[evidence.contact.sender], signal.sender);
                QCOMPARE(tissue.cells.types.codes[evidence.contact.receiver], signal.receiver);
                QVERIFY(containsEdge(result.edges, Edge::between(evidence.contact.sender,
                                                                 evidence.contact.receiver)));
                sum += evidence.strength * evidence.strength;
            }
            QCOMPARE(contacts.size(), signal.activeContacts);
            QCOMPARE_LT(std::abs(sum / signal.contacts / signal.observed - 1), 1e-4);
        }
    }

    void shufflesHaveTheirExactMeanAndVariance() {
        // One sender of two has the ligand, in each of many strata that span several pieces. Both
        // touch a receiver, so that no shuffle can change the sum unless pieces disagree.
        constexpr std::uint32_t groups = 1500;
        Strata strata{.ofCell = std::vector<std::int32_t>(std::size_t{3} * groups)};
        SparseRows levels;
        std::vector<Channel> channels(2, {.pairs = {0}});
        for (std::uint32_t group = 0; group < groups; ++group) {
            const std::uint32_t first = 3 * group;
            strata.ofCell[first] = strata.ofCell[first + 1] = static_cast<std::int32_t>(2 * group);
            strata.ofCell[first + 2] = static_cast<std::int32_t>(2 * group + 1);
            strata.members.addRow(std::array{first, first + 1});
            strata.members.addRow(std::array{first + 2});
            levels.addRow(std::array{Expression::Entry{.gene = 0, .value = 1}});
            levels.endRow();
            levels.addRow(std::array{Expression::Entry{.gene = 1, .value = 1}});
            channels[0].contacts.push_back({.sender = first, .receiver = first + 2});
        }
        channels[1].contacts = channels[0].contacts;
        for (const Contact contact : channels[0].contacts) {
            channels[1].contacts.push_back(
                {.sender = contact.sender + 1, .receiver = contact.receiver});
        }
        const auto sums = shuffleChannels(
            channels, strata, {.partners = {"L", "R"}, .pairs = {{.ligand = 0, .receptor = 1}}},
            levels, 0, 1000, 1, quietJob);
        // With one of the two in contact, it is a count of heads.
        QCOMPARE(sums[0][0].observed(), groups);
        QCOMPARE_LT(std::abs(sums[0][0].mean() - groups / 2.0), 2);
        QCOMPARE_LT(std::abs(sums[0][0].deviation() / std::sqrt(groups / 4.0) - 1), 0.07);
        QCOMPARE(sums[1][0].mean(), groups);
        QCOMPARE(sums[1][0].deviation(), 0);
    }

    void spillOverIsMeasuredAndFlagged() {
        const auto rateIn = [](const Dataset& tissue) {
            const Edges edges = buildCellGraph(tissue.cells, {}, {}, quietJob).proximal;
            return spillOverRates(tissue, adjacencyOf(edges, tissue.cells.size()), quietJob)[0][2];
        };
        QCOMPARE_LT(rateIn(signallingTissue({.cells = 6000})), 0.005);
        const Dataset leaky = signallingTissue({.cells = 12'000, .spillOver = 0.08});
        QCOMPARE_LT(std::abs(rateIn(leaky) - 0.08), 0.025);

        const SignallingResult result = analyse(leaky);
        std::size_t made = 0;
        std::size_t flagged = 0;
        for (const Signal& signal : std::span(result.tested).first(result.found)) {
            if (planted().contains(nameOf(result, signal))) {
                QVERIFY(!signal.maySpillOver());
            } else {
                ++made;
                flagged += signal.maySpillOver() ? 1 : 0;
            }
        }
        QCOMPARE_GT(made, 10);
        QCOMPARE_GE(flagged, 0.9 * made);
    }

    void aSecondSegmentationSaysWhichSignalsHold() {
        const Dataset tissue = signallingTissue();
        SignallingResult result = analyse(tissue);
        Dataset other = signallingTissue({.planted = 1});
        other.cells.types = {};
        compareWithSegmentation(result, tissue.cells, other, "other", quietJob);
        for (const Signal& signal : std::span(result.tested).first(3)) {
            QCOMPARE(signal.otherFdr <= 0.05, nameOf(result, signal) == "A>B PDGFB>PDGFRB");
        }
        std::ranges::for_each(other.cells.positions, [](Point& position) { position.x += 1e4; });
        VERIFY_CONTAINS(refusal([&] {
                            compareWithSegmentation(result, tissue.cells, other, "other", quietJob);
                        }),
                        "same tissue");
    }

    void theDemoHoldsItsPlantedSignals() {
        std::set<std::string> expected;
        for (const PlantedSignal& signal : plantedSignals()) {
            expected.insert(std::format("{}>{} {}>{}",
                                        simulatedTypes()[static_cast<int>(signal.sender)].name,
                                        simulatedTypes()[static_cast<int>(signal.receiver)].name,
                                        signal.ligand, signal.receptor));
        }
        QCOMPARE(strongest(analyse(simulated(2000)), expected.size()), expected);
    }

    void aLargeTissueMakesNoSignalOfAFewPercent() {
        const SignallingResult result =
            analyse(simulateTissue({.cells = 50'000, .cellsOnly = true}, {}, quietJob));
        QVERIFY(std::ranges::any_of(
            result.tested, [](const Signal& signal) { return signal.z > 4 && signal.fdr > 0.05; }));
        for (const Signal& signal : std::span(result.tested).first(result.found)) {
            QCOMPARE_GT(signal.observed / signal.expected, 1.05);
        }
    }

    void threadsChangeNothing() {
        const Dataset tissue = signallingTissue();
        const auto pValues = [&](int threads) {
            setThreadCount(threads);
            std::vector<double> values;
            std::ranges::transform(analyse(tissue).tested, std::back_inserter(values),
                                   &Signal::pValue);
            return values;
        };
        QCOMPARE(pValues(1), pValues(3));
        setThreadCount(0);
    }

    void tinyTissuesGiveNoSignals() {
        for (const std::size_t cells : {1, 2, 12}) {
            QCOMPARE(analyse(signallingTissue({.cells = cells})).found, 0);
        }
        Dataset tissue = signallingTissue({.cells = 300});
        std::ranges::fill(tissue.cells.positions, Point());
        QCOMPARE(analyse(tissue).typePairs.size(), 10);
        tissue.cells.types = {};
        VERIFY_CONTAINS(refusal([&] { analyse(tissue); }), "Find the cell types first");
    }
};

JUXTA_SUITE(SignallingTest)

} // namespace juxta::test

#include "signalling_test.moc"
