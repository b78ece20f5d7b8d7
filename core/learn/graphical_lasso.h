#pragma once

#include <cstddef>
#include <span>

namespace juxta {

/// Replaces a covariance matrix S by the Theta that minimises
///     -log det Theta + trace(S Theta) + penalty * sum |Theta_ij|,
/// the diagonal included, by block coordinate descent (Friedman, Hastie and Tibshirani 2008).
void graphicalLasso(std::span<float> matrix, std::size_t size, float penalty);

} // namespace juxta
