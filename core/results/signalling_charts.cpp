#include "core/results/signalling_charts.h"

#include "core/base/text.h"
#include "core/charts/chord_diagram.h"
#include "core/charts/dot_plot.h"
#include "core/charts/heat_map.h"
#include "core/charts/keys.h"
#include "core/io/output_file.h"
#include "core/results/signalling_folder.h"

#include <format>
#include <set>

namespace juxta {
namespace {

/// What fits a pane, and a column of a journal.
constexpr std::size_t mostRows = 20;
constexpr std::size_t mostColumns = 14;
/// Beyond this, one signal would shrink the others' dots out of sight.
constexpr double smallestFdr = 1e-10;

using Route = std::pair<std::int32_t, std::int32_t>;

std::string tipOf(const SignallingResult& result, const Signal& signal) {
    return std::format("{}, from {} to {}: {:.2f} times the expected over {}, FDR {:.2g}.{}",
                       pairName(result.levels->panel, signal.pair),
                       result.types.names[signal.sender], result.types.names[signal.receiver],
                       signal.observed / signal.expected, counted(signal.contacts, "contact"),
                       signal.fdr, signal.maySpillOver() ? " May be spill-over." : "");
}

std::string tipOf(const SignallingResult& result, const TypePair& pair) {
    return std::format("{} and {}: {}, {:.1f} expected. {}", result.types.names[pair.first],
                       result.types.names[pair.second], counted(pair.contacts, "contact"),
                       pair.expected,
                       std::isnan(pair.z) ? "No shuffle could change that."
                                          : std::format("z {:.1f}, FDR {:.2g}.", pair.z, pair.fdr));
}

std::string titleFor(Network network, std::string_view subject) {
    return std::format("{} in the {} network", subject,
                       network == Network::Initial ? "initial" : "reconstructed");
}

std::string caveatOf(Network network) {
    return network == Network::Initial ? ""
                                       : " These edges were chosen by expression, which favours "
                                         "like types, so z and FDR only describe them.";
}

/// Leaves the strongest twentieth beyond the scale: a type with itself would pale all the rest.
double limitFor(std::span<const TypePair> pairs) {
    std::vector<double> sizes;
    for (const TypePair& pair : pairs) {
        if (std::isfinite(pair.z)) {
            sizes.push_back(std::abs(pair.z));
        }
    }
    std::ranges::sort(sizes);
    return sizes.empty() ? 3 : std::max(3.0, std::ceil(sizes[sizes.size() * 19 / 20]));
}

} // namespace

std::string pairName(const PanelPairs& panel, std::size_t pair) {
    return panel.ligandOf(pair) + " → " + panel.receptorOf(pair);
}

std::string whyNoSignals(const SignallingResult& result) {
    if (result.tested.empty()) {
        return describeSignals(result);
    }
    return result.found > 0
               ? ""
               : describeSignals(result) + " A ligand and its receptor may still be expressed, but "
                                           "they are not clearly higher where the cells touch.";
}

Chart signalChart(const SignallingResult& result, std::span<const Colour> colours,
                  const ChartTheme& theme) {
    DotPlot plot{.title = "Signals: sender → receiver, by ligand → receptor",
                 .sizeTitle = "−log10 FDR",
                 .colourTitle = "log2 fold over shuffles",
                 .ringTitle = "May be spill-over between the two cells"};
    if (result.found == 0) {
        return messageChart("Signals", whyNoSignals(result), theme);
    }
    const std::span found = std::span(result.tested).first(result.found);
    std::set<Route> routes;
    std::vector<std::uint32_t> pairs;
    for (const Signal& signal : found) {
        const Route route{signal.sender, signal.receiver};
        const bool newPair = std::ranges::find(pairs, signal.pair) == pairs.end();
        if ((newPair && pairs.size() == mostColumns) ||
            (!routes.contains(route) && routes.size() == mostRows)) {
            break;
        }
        routes.insert(route);
        if (newPair) {
            pairs.push_back(signal.pair);
            plot.columns.push_back(pairName(result.levels->panel, signal.pair));
        }
    }
    for (const auto& [sender, receiver] : routes) {
        constexpr double room = mostNameRoom / 2 - 10;
        plot.rows.push_back(shortened(result.types.names[sender], room) + " → " +
                            shortened(result.types.names[receiver], room));
        plot.rowColours.insert(plot.rowColours.end(), {colours[sender], colours[receiver]});
    }
    // Weaker signals that have a place are drawn too, so that a gap always means none.
    for (std::size_t index = 0; index < found.size(); ++index) {
        const Signal& signal = found[index];
        const auto route = routes.find({signal.sender, signal.receiver});
        const auto pair = std::ranges::find(pairs, signal.pair);
        if (route != routes.end() && pair != pairs.end()) {
            plot.dots.push_back(
                {.row = static_cast<std::size_t>(std::distance(routes.begin(), route)),
                 .column = static_cast<std::size_t>(pair - pairs.begin()),
                 .size = -std::log10(std::max(signal.fdr, smallestFdr)),
                 .colour = signal.log2Fold(),
                 .ringed = signal.maySpillOver(),
                 .tip = tipOf(result, signal),
                 .item = index});
        }
    }
    plot.note = describeSignals(result);
    if (plot.dots.size() < found.size()) {
        plot.note += std::format(" Only the rows and columns of the strongest are shown, which "
                                 "hold {}; the table has all.",
                                 plot.dots.size());
    }
    if (found.front().fdr < smallestFdr) {
        plot.note += std::format(" Dots grow no further below an FDR of {}.", smallestFdr);
    }
    return dotChart(plot, theme);
}

Chart typePairHeatMap(const SignallingResult& result, std::span<const TypePair> pairs,
                      Network network, std::span<const Colour> colours, const ChartTheme& theme) {
    HeatMap map{.title = titleFor(network, "Contact enrichment"),
                .rows = result.types.names,
                .columns = result.types.names,
                .rowColours = {colours.begin(), colours.end()},
                .limit = limitFor(pairs),
                .valueTitle = "z",
                .markTitle = std::format("Within an FDR of {}", result.options.fdr),
                .missingTitle = "Cannot be tested",
                .note = "Red types touch more often, and blue ones less, than with the types "
                        "shuffled within each sample."};
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const TypePair& pair = pairs[index];
        HeatMap::Square square{.row = static_cast<std::size_t>(pair.first),
                               .column = static_cast<std::size_t>(pair.second),
                               .value = pair.z,
                               .marked = pair.fdr <= result.options.fdr,
                               .tip = tipOf(result, pair),
                               .item = index};
        map.squares.push_back(square);
        if (square.row != square.column) {
            std::swap(square.row, square.column);
            map.squares.push_back(square);
        }
    }
    if (std::ranges::any_of(pairs,
                            [&](const TypePair& pair) { return std::abs(pair.z) > map.limit; })) {
        map.note += " Some values lie beyond the ends of the scale.";
    }
    map.note += caveatOf(network);
    return heatMapChart(map, theme);
}

Chart typePairChords(const SignallingResult& result, std::span<const TypePair> pairs,
                     Network network, std::span<const Colour> colours, const ChartTheme& theme) {
    ChordDiagram diagram{.title = titleFor(network, "Contacts between types"),
                         .groups = result.types.names,
                         .colours = {colours.begin(), colours.end()},
                         .stressedTitle = std::format("More than by chance, within an FDR of {}",
                                                      result.options.fdr),
                         .plainTitle = "Other contacts"};
    std::size_t between = 0;
    std::size_t within = 0;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const TypePair& pair = pairs[index];
        (pair.first == pair.second ? within : between) += pair.contacts;
        if (pair.first != pair.second) {
            diagram.chords.push_back({.first = static_cast<std::size_t>(pair.first),
                                      .second = static_cast<std::size_t>(pair.second),
                                      .weight = static_cast<double>(pair.contacts),
                                      .stressed = pair.z > 0 && pair.fdr <= result.options.fdr,
                                      .tip = tipOf(result, pair),
                                      .item = index});
        }
    }
    if (between == 0) {
        return messageChart(diagram.title, "No contact joins cells of two different types.", theme);
    }
    diagram.note = std::format("A band's width is its share of {} between different types. The {} "
                               "within a type are left out.{}",
                               counted(between, "contact"), withCommas(within), caveatOf(network));
    return chordChart(diagram, theme);
}

void writeSignallingCharts(const std::filesystem::path& folder, const Dataset& dataset,
                           const SignallingResult& result, std::span<const Colour> colours,
                           const Job& job) {
    const auto write = [&](const std::filesystem::path& name, const Chart& chart) {
        job.throwIfCancelled();
        writeTextFile(folder / name, toSvg(chart));
    };
    write("signals.svg", signalChart(result, colours, lightTheme));
    write("type_pairs.svg",
          typePairHeatMap(result, result.typePairs, Network::Initial, colours, lightTheme));
    write("type_chords.svg",
          typePairChords(result, result.typePairs, Network::Initial, colours, lightTheme));
    for (std::size_t type = 0; type < result.coOccurrence.ratios.size(); ++type) {
        // The number keeps apart names that differ only in what a file's name cannot hold.
        const std::string key = nameKey(result.types.names[type]).substr(0, 40);
        write(std::filesystem::path("co_occurrence") /
                  std::format("{}{}{}.svg", type + 1, key.empty() ? "" : "-", key),
              coOccurrenceChart(result, type, dataset.lengthUnit(), colours, lightTheme));
    }
}

} // namespace juxta
