#pragma once

#include "core/charts/chart.h"
#include "core/signalling/signalling.h"

/// The figures of signalling. `colours` has one for each of the result's types.
namespace juxta {

/// "Cxcl12 → Cxcr4"
std::string pairName(const PanelPairs& panel, std::size_t pair);

/// Why the result has no signal to show, or else empty.
std::string whyNoSignals(const SignallingResult& result);

/// The signals that were found. A spot's item is a position in `result.tested`.
Chart signalChart(const SignallingResult& result, std::span<const Colour> colours,
                  const ChartTheme& theme);

/// The edges that type pairs were counted on.
enum class Network : std::uint8_t { Initial, Reconstructed };

/// In both, a spot's item is a position in `pairs`.
Chart typePairHeatMap(const SignallingResult& result, std::span<const TypePair> pairs,
                      Network network, std::span<const Colour> colours, const ChartTheme& theme);
Chart typePairChords(const SignallingResult& result, std::span<const TypePair> pairs,
                     Network network, std::span<const Colour> colours, const ChartTheme& theme);

/// Around the cells of the type `centre`. A spot's item is a type.
Chart coOccurrenceChart(const SignallingResult& result, std::size_t centre, const std::string& unit,
                        std::span<const Colour> colours, const ChartTheme& theme);

/// As SVG, with the co-occurrence around each type in a folder of its own.
void writeSignallingCharts(const std::filesystem::path& folder, const Dataset& dataset,
                           const SignallingResult& result, std::span<const Colour> colours,
                           const Job& job);

} // namespace juxta
