#pragma once

#include "core/base/job.h"
#include "core/base/run_options.h"
#include "core/data/labels.h"
#include "core/data/matrix.h"

namespace juxta {

struct DomainOptions {
    int count = 8;

    bool operator==(const DomainOptions&) const = default;
};

Settings settingsOf(DomainOptions& options);

/// Groups the cells by k-means of their embeddings, a row each. "Domain 1" is the largest. There
/// are fewer domains than were asked for when fewer rows differ.
Labels spatialDomains(const Matrix& embeddings, const DomainOptions& options, const RunOptions& run,
                      const Job& job);

} // namespace juxta
