#include "core/charts/keys.h"
#include "core/results/signalling_charts.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

namespace juxta::test {
namespace {

/// Signal i is pair i, from type i to the next, round and round.
SignallingResult resultOf(const std::vector<std::string>& names, std::uint32_t found) {
    const auto types = static_cast<std::int32_t>(names.size());
    SignallingResult result{.types = {.names = names}, .found = found};
    PairLevels levels;
    for (std::uint32_t i = 0; i <= found; ++i) {
        levels.panel.partners.insert(levels.panel.partners.end(),
                                     {std::format("L{}", i), std::format("R{}", i)});
        levels.panel.pairs.push_back({.ligand = 2 * i, .receptor = 2 * i + 1});
        const std::int32_t sender = static_cast<std::int32_t>(i) % types;
        result.tested.push_back({.sender = sender,
                                 .receiver = (sender + 1) % types,
                                 .pair = i,
                                 .contacts = 50,
                                 .observed = 4,
                                 .expected = 2,
                                 .fdr = i < found ? 1e-4 * i : 0.5});
    }
    result.levels = std::make_shared<PairLevels>(levels);
    result.coOccurrence.limits = {0, 10, 20, 40};
    for (std::int32_t first = 0; first < types; ++first) {
        for (std::int32_t second = first; second < types; ++second) {
            result.typePairs.push_back({.first = first,
                                        .second = second,
                                        .contacts = first == 0 ? 500U : 1U,
                                        .expected = 10,
                                        .z = second - first - 1.0,
                                        .fdr = 0.5});
        }
        Matrix& ratios = result.coOccurrence.ratios.emplace_back(types, 3);
        for (std::int32_t type = 0; type < types; ++type) {
            std::ranges::fill(ratios[type], 1 + 0.1F * type);
        }
    }
    return result;
}

std::vector<std::string> manyNames() {
    std::vector<std::string> names = {"<b>", "a,\"b",
                                      "Клетки Пуркинье мозжечка, подтип со звёздочкой 2"};
    names.reserve(60);
    while (names.size() < 60) {
        names.push_back(std::format("Layer 5 intratelencephalic neuron {}", names.size()));
    }
    return names;
}

std::vector<Chart> chartsOf(const SignallingResult& result, const ChartTheme& theme = lightTheme) {
    const auto colours = paletteColours(result.types.names.size());
    return {signalChart(result, colours, theme),
            typePairHeatMap(result, result.typePairs, Network::Initial, colours, theme),
            typePairChords(result, result.typePairs, Network::Initial, colours, theme),
            coOccurrenceChart(result, 0, "µm", colours, theme)};
}

template <typename Mark>
std::vector<Mark> marksOf(const Chart& chart) {
    std::vector<Mark> marks;
    for (const Chart::Mark& mark : chart.marks) {
        if (const auto* wanted = std::get_if<Mark>(&mark)) {
            marks.push_back(*wanted);
        }
    }
    return marks;
}

/// As a reader of the SVG gets them.
QString wordsOf(const Chart& chart) {
    QXmlStreamReader reader(QByteArray::fromStdString(toSvg(chart)));
    QStringList words;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
            words << reader.readElementText();
        }
    }
    return reader.hasError() ? QString() : words.join(' ');
}

Box boundsOf(std::span<const Point> points) {
    Box box;
    std::ranges::for_each(points, [&](Point point) { box.include(point); });
    return box;
}

Box boundsOf(const Chart::Text& text) {
    const double room = roomFor(text.text, text.size);
    const double start = -room * static_cast<int>(text.anchor) / 2;
    return boundsOf(text.upwards ? std::array{text.at + Point{-0.8 * text.size, -start},
                                              text.at + Point{0, -start - room}}
                                 : std::array{text.at + Point{start, -0.8 * text.size},
                                              text.at + Point{start + room, 0}});
}

void verifyLayout(const Chart& chart) {
    const Box page{.low = {0, 0}, .high = {chart.width, chart.height}};
    const auto onPage = [&](Point point) { return page.contains(point); };
    for (const Chart::Area& area : marksOf<Chart::Area>(chart)) {
        QVERIFY2(std::ranges::all_of(area.points, onPage), chart.title.c_str());
    }
    for (const Chart::Line& line : marksOf<Chart::Line>(chart)) {
        QVERIFY2(std::ranges::all_of(line.points, onPage), chart.title.c_str());
    }
    std::vector<Box> taken;
    for (const Chart::Text& text : marksOf<Chart::Text>(chart)) {
        const Box box = boundsOf(text);
        QVERIFY2(onPage(box.low) && onPage(box.high), text.text.c_str());
        QVERIFY2(std::ranges::none_of(taken, std::bind_front(&Box::overlaps, box)),
                 text.text.c_str());
        taken.push_back(box);
    }
}

std::size_t ringsOf(const Chart& chart) {
    return std::ranges::count(marksOf<Chart::Line>(chart), warningColour, &Chart::Line::colour);
}

} // namespace

class SignallingChartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nothingLeavesThePageAndNoWordsOverlap() {
        for (const auto& names : {std::vector<std::string>{"Only"}, {"A", "B", "C"}, manyNames()}) {
            for (const std::uint32_t found : {0, 1, 200}) {
                SignallingResult result = resultOf(names, found);
                result.typePairs.back().z = result.typePairs.back().fdr = NAN;
                result.coOccurrence.ratios[0][0][1] = NAN;
                result.tested.front().expected = 0;
                for (const Chart& chart : chartsOf(result, found == 1 ? darkTheme : lightTheme)) {
                    verifyLayout(chart);
                    QVERIFY(!wordsOf(chart).isEmpty() && !wordsOf(chart).contains(u'\uFFFD'));
                    const bool largeGrid = chart.spots.size() == 60UL * 60;
                    QVERIFY2(largeGrid || chart.width <= paneWidth + 20, chart.title.c_str());
                }
            }
        }
    }

    void oddNamesStayTextAndLongOnesKeepTheirEnd() {
        const Chart map = chartsOf(resultOf(manyNames(), 3))[1];
        VERIFY_CONTAINS(wordsOf(map), "<b> a,\"b Клетки");
        VERIFY_CONTAINS(QString::fromStdString(map.spots.back().tip),
                        "Layer 5 intratelencephalic neuron 59");
        const std::string name = shortened("Layer 5 intratelencephalic neuron 59", 100);
        QVERIFY(name.starts_with("Layer") && name.ends_with("59") &&
                roomFor(name, labelSize) <= 100);
    }

    void dotsAreTheSignalsFoundWithARingForSpillOver() {
        SignallingResult result = resultOf({"A", "B", "C"}, 3);
        QCOMPARE(ringsOf(chartsOf(result)[0]), 0U);
        result.tested[1].spillOver = 0.9;
        const Chart chart = chartsOf(result)[0];
        QCOMPARE(ringsOf(chart), 2U); // With that of the key
        QCOMPARE(chart.spots.size(), 3U);
        QCOMPARE(chart.spots[1].item, 1U);
        QCOMPARE(chart.spots[1].tip, "L1 → R1, from B to C: 2.00 times the expected over 50 "
                                     "contacts, FDR 0.0001. May be spill-over.");
        QVERIFY(!wordsOf(chart).contains("strongest") && !wordsOf(chart).contains("L3"));
    }

    void ofTooManySignalsTheStrongestAreShownAndNoGapHidesOne() {
        SignallingResult result = resultOf(manyNames(), 200);
        result.tested[120].pair = 3; // In the row of the first
        const Chart chart = chartsOf(result)[0];
        QCOMPARE(chart.spots.size(), 15U);
        QCOMPARE(chart.spots[13].item, 13U);
        QCOMPARE(chart.spots[14].item, 120U);
        VERIFY_CONTAINS(wordsOf(chart), "strongest are shown, which hold 15");
    }

    void whatCannotBeDrawnIsExplained() {
        SignallingResult result = resultOf({"Only"}, 0);
        std::ranges::fill(result.coOccurrence.ratios[0].values, NAN);
        const std::vector<Chart> charts = chartsOf(result);
        VERIFY_CONTAINS(wordsOf(charts[0]), "0 signals of 1 tested");
        VERIFY_CONTAINS(wordsOf(charts[2]), "two different types");
        VERIFY_CONTAINS(wordsOf(charts[3]), "No cell of this type");
        result.tested.clear();
        result.levels = std::make_shared<PairLevels>(PairLevels{.obstacle = "These are scaled."});
        VERIFY_CONTAINS(wordsOf(chartsOf(result)[0]), "These are scaled.");
    }

    void theHeatMapIsSymmetricRedForMoreAndBlueForFewer() {
        SignallingResult result = resultOf({"A", "B", "C"}, 0);
        result.typePairs[2] = {.first = 0, .second = 2, .z = 5, .fdr = 0.01};
        result.typePairs[1].z = -5;
        const Chart chart = chartsOf(result)[1];
        const auto areasOn = [&](const Chart::Spot& spot) {
            std::vector<Chart::Area> areas = marksOf<Chart::Area>(chart);
            std::erase_if(areas, [&](const Chart::Area& area) {
                return distance(boundsOf(area.points).centre(), boundsOf(spot.outline).centre()) >
                       1;
            });
            return areas;
        };
        QCOMPARE(std::ranges::count(chart.spots, 2U, &Chart::Spot::item), 2);
        for (const Chart::Spot& spot : chart.spots) {
            const std::vector<Chart::Area> areas = areasOn(spot);
            QCOMPARE(areas.size(), spot.item == 2 ? 2U : 1U); // With the mark
            const Colour colour = areas.front().colour;
            QCOMPARE((colour >> 16) > (colour & 0xff), result.typePairs[spot.item].z > 0);
        }
        VERIFY_CONTAINS(wordsOf(typePairHeatMap(result, result.typePairs, Network::Reconstructed,
                                                paletteColours(3), lightTheme)),
                        "favours like types");
    }

    void onlyEnrichedChordsAreColouredAndTheyLieOnTop() {
        SignallingResult result = resultOf({"A", "B", "C"}, 0);
        result.typePairs[1] = {.first = 0, .second = 1, .contacts = 900, .z = 4, .fdr = 0.001};
        result.typePairs[4] = {.first = 1, .second = 2, .contacts = 5, .z = -4, .fdr = 0.001};
        const Chart chart = chartsOf(result)[2];
        QCOMPARE(chart.spots.size(), 3U);
        QCOMPARE(chart.spots.front().item, 1U);
        const auto areas = marksOf<Chart::Area>(chart);
        QCOMPARE(areas[0].colour, lightTheme.muted);
        QCOMPARE(areas[1].colour, lightTheme.muted);
        QCOMPARE(areas[2].colour, paletteColour(1));
        VERIFY_CONTAINS(wordsOf(chart), "1,405 contacts between");
    }

    void coOccurrenceKeepsTheCentreAndTheTypesFarthestFromChance() {
        const Chart chart = chartsOf(resultOf(manyNames(), 0))[3];
        QCOMPARE(chart.spots.size(), 8U * 3);
        QCOMPARE(chart.spots[0].item, 0U);
        QCOMPARE(chart.spots[3].item, 53U);
        VERIFY_CONTAINS(QString::fromStdString(chart.spots[5].tip),
                        "6.30 times as common at 20 to 40 µm from <b>");
        VERIFY_CONTAINS(wordsOf(chart), "Distance (µm)");
        VERIFY_CONTAINS(wordsOf(chart), "Of 60 types");
    }

    void everyTypeGetsAFileWhateverItsName() {
        const Scratch scratch;
        writeSignallingCharts(scratch / "out", {}, resultOf({"../T cell", "T/cell", "神経"}, 2),
                              paletteColours(3), quietJob);
        for (const char* name : {"signals", "type_pairs", "type_chords", "co_occurrence/1-tcell",
                                 "co_occurrence/2-tcell", "co_occurrence/3"}) {
            QVERIFY(readFile(scratch / std::format("out/{}.svg", name)).ends_with("</svg>\n"));
        }
    }
};

JUXTA_SUITE(SignallingChartsTest)

} // namespace juxta::test

#include "signalling_charts_test.moc"
