#pragma once

#include "core/project/archive.h"

/// How a project stores each step's result. Every key is part of the format.
namespace juxta {

struct SegmentationResult;
struct InteractionResult;
struct SignallingResult;

void describe(Archive& archive, SegmentationResult& result);
void describe(Archive& archive, InteractionResult& result);
void describe(Archive& archive, SignallingResult& result);

} // namespace juxta
