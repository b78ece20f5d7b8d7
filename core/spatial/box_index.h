#pragma once

#include "core/data/geometry.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace juxta {

/// Finds rectangles that meet another, by R-tree. Searches may run concurrently.
class BoxIndex {
public:
    /// Empty boxes are never found.
    explicit BoxIndex(std::span<const Box> boxes);
    BoxIndex(BoxIndex&&) noexcept;
    BoxIndex& operator=(BoxIndex&&) noexcept;
    ~BoxIndex();

    /// Their positions among the constructor's, ascending.
    [[nodiscard]] std::vector<std::uint32_t> overlapping(const Box& query) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace juxta
