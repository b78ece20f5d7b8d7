#pragma once

#include "core/io/table_writer.h"
#include "core/signalling/signalling.h"

/// The columns own their values. docs/formats.md lists them.
namespace juxta {

/// The given rows of `result.tested`.
Columns signalTable(const SignallingResult& result, std::span<const Signal> rows);
Columns typePairTable(const Labels& types, std::span<const TypePair> pairs);
Columns coOccurrenceTable(const Labels& types, const CoOccurrence& curves);

/// The active contacts of each signal that was found.
Columns contactTable(const Cells& cells, const SignallingResult& result, const Job& job);

/// For each edge its strongest pair, and how many it has.
Columns evidenceColumns(const PairLevels& levels, const Edges& edges, const Job& job);

} // namespace juxta
