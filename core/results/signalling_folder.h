#pragma once

#include "core/signalling/signalling.h"

namespace juxta {

/// "3 signals of 1,200 tested, at a false discovery rate of 5%", with those that may be spill-over.
std::string describeSignals(const SignallingResult& result);

/// The tables, and signalling.json with the settings. The folder may hold other results too.
void writeSignalling(const std::filesystem::path& folder, const Dataset& dataset,
                     const SignallingResult& result, const Job& job);

} // namespace juxta
