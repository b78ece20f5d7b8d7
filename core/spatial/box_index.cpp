#include "core/spatial/box_index.h"

#include "core/spatial/geos_support.h"

#include <numeric>

namespace juxta {
namespace {

struct DestroyTree {
    void operator()(GEOSSTRtree* tree) const { GEOSSTRtree_destroy_r(geos::context(), tree); }
};

geos::Geometry diagonalOf(const Box& box) {
    return geos::lineThrough(std::array{box.low, box.high});
}

} // namespace

struct BoxIndex::Tree {
    std::vector<std::uint32_t> items; ///< GEOS stores pointers
    std::unique_ptr<GEOSSTRtree, DestroyTree> index{GEOSSTRtree_create_r(geos::context(), 10)};
};

BoxIndex::BoxIndex(std::span<const Box> boxes) : tree_(std::make_unique<Tree>()) {
    tree_->items.resize(boxes.size());
    std::iota(tree_->items.begin(), tree_->items.end(), 0);
    for (std::uint32_t& item : tree_->items) {
        if (!boxes[item].empty()) {
            GEOSSTRtree_insert_r(geos::context(), tree_->index.get(), diagonalOf(boxes[item]).get(),
                                 &item);
        }
    }
    GEOSSTRtree_build_r(geos::context(), tree_->index.get());
}

BoxIndex::BoxIndex(BoxIndex&&) noexcept = default;
BoxIndex& BoxIndex::operator=(BoxIndex&&) noexcept = default;
BoxIndex::~BoxIndex() = default;

std::vector<std::uint32_t> BoxIndex::overlapping(const Box& query) const {
    std::vector<std::uint32_t> found;
    GEOSSTRtree_query_r(
        geos::context(), tree_->index.get(), diagonalOf(query).get(),
        [](void* item, void* into) {
            static_cast<std::vector<std::uint32_t>*>(into)->push_back(
                *static_cast<std::uint32_t*>(item));
        },
        &found);
    std::ranges::sort(found);
    return found;
}

} // namespace juxta
