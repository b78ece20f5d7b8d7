#pragma once

#include "core/learn/kernel_terms.h"

#include <string>

/// The arithmetic of the networks on an NVIDIA GPU. Kernels take pointers into the current device's
/// memory and all rows of a graph, and are queued on LibTorch's stream.
namespace juxta::cuda {

/// Nothing below is defined otherwise.
#ifdef JUXTA_CUDA
constexpr bool isBuilt = true;
#else
constexpr bool isBuilt = false;
#endif

std::string nameOfDevice(int index);
/// Of the current device.
std::size_t freeBytes();

/// One step of juxta::propagate().
void propagate(kernel::Rows rows, float selfWeight, std::size_t width, const float* in, float* out);

/// Always writes the weights.
void attend(kernel::Rows senders, const kernel::Attention& attention, float* out);

/// Adds to the gradients, in no fixed order. That of the receivers has the rows of their table.
void attendBack(kernel::Rows senders, const kernel::Attention& attention,
                const kernel::AttentionGradients& gradients, float* ofVector);

} // namespace juxta::cuda
