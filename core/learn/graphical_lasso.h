#pragma once

#include <cstddef>
#include <span>

namespace juxta {

/// This many matrices are solved in little more time than one.
constexpr std::size_t lassosAtOnce = 16;

/// Replaces each of the consecutive covariance matrices S by the Theta that minimises
///     -log det Theta + trace(S Theta) + penalty * sum |Theta_ij|,
/// the diagonal included, by block coordinate descent (Friedman, Hastie and Tibshirani 2008).
void graphicalLasso(std::span<float> matrices, std::size_t size, float penalty);

} // namespace juxta
