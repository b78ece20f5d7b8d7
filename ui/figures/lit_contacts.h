#pragma once

#include "core/results/signalling_charts.h"
#include "ui/state/tissue_state.h"

/// How a result of signalling, which keeps the types it was made with, meets the present state.
namespace juxta::ui {

/// One for each type of `state.signalling`: that of the present type of its name.
std::vector<Colour> signallingColours(const TissueState& state);

/// The result under the names of `types`, if those divide the cells as its own do. Otherwise as it
/// is.
std::shared_ptr<const SignallingResult> renamedTo(std::shared_ptr<const SignallingResult> result,
                                                  const Labels& types);

Selection lightSignal(const SignallingResult& result, const Signal& signal);
/// Those of `edges` that join the two types.
Selection lightTypePair(const SignallingResult& result, const TypePair& pair, const Edges& edges,
                        Network network);

/// The position in `tested` of the one whose contacts are lit, if it has any.
std::optional<std::size_t> litSignal(const TissueState& state);

} // namespace juxta::ui
