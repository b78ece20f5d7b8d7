#pragma once

#include "core/base/setting.h"
#include "core/learn/tenet.h"

namespace juxta {

struct InteractionOptions {
    int genesPerCell = 45;
    double testShare = 0.2;
    double falseEdges = 0;
    double missingEdges = 0;
    bool useCellTypes = false;
    bool usePosition = false;
    std::filesystem::path pairsFile;
    TenetOptions model;

    bool operator==(const InteractionOptions&) const = default;
};

Settings settingsOf(InteractionOptions& options);

} // namespace juxta
