#pragma once

#include "core/signalling/signalling.h"

namespace juxta {

/// Fills in `tested` and `found`, from the result's options, types, edges, levels and patch width.
void searchSignals(SignallingResult& result, const Cells& cells, const Job& job);

/// Fills in `spillOver` of the signals that were found.
void weighSpillOver(SignallingResult& result, const Dataset& dataset, const Job& job);

} // namespace juxta
