#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/learn/tenet_options.h"

namespace juxta {

struct InteractionOptions {
    int genesPerCell = 45;
    double testShare = 0; ///< Zero fits in folds
    int folds = 5;
    double falseEdges = 0;
    double missingEdges = 0;
    bool useCellTypes = false;
    bool usePosition = false;
    std::filesystem::path pairsFile;
    TenetOptions model;
    std::filesystem::path modelFile;
    bool trainFurther = false;

    [[nodiscard]] bool inFolds() const { return testShare == 0; }
    [[nodiscard]] bool noisy() const { return falseEdges > 0 || missingEdges > 0; }
    [[nodiscard]] bool trains() const { return modelFile.empty() || trainFurther; }

    bool operator==(const InteractionOptions&) const = default;
};

Settings settingsOf(TenetBlocks& blocks);
Settings settingsOf(InteractionOptions& options);

} // namespace juxta
