#pragma once

#include "core/base/job.h"
#include "core/data/edges.h"
#include "core/data/matrix.h"

namespace juxta {

/// Joins the communities that are parts of one population, which modularity cuts up once it is
/// large or has a gradient. Two are joined when their centres are close, for the spread of all
/// `points`, and `edges` do not separate them. A higher resolution joins fewer.
IndexRows mergeCommunities(const IndexRows& communities, const Matrix& points, const Edges& edges,
                           double resolution, const Job& job);

} // namespace juxta
