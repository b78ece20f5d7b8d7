#pragma once

#include <functional>

/// Work that comes in parts, such as the blocks of a file, whose results are needed in order.
namespace juxta::pipeline {

/// Uses a result. Steps run on the calling thread, in the order of their parts.
using Step = std::function<void()>;
/// Runs on any thread, beside other parts and steps, and passes its steps to `then`.
using Part = std::function<void(const std::function<void(Step)>& then)>;

/// Calls `next`, from one thread at a time, until it returns an empty part. Only a few parts are
/// taken ahead of the steps, which bounds the memory. The failure that is thrown is the first in
/// the order of the steps, whatever the number of threads.
void run(const std::function<Part()>& next);

} // namespace juxta::pipeline
