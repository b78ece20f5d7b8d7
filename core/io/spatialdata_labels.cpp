// Presents the labels of a SpatialData store as an image, to be traced like a TIFF.
#include "core/images/image_decoder.h"
#include "core/images/label_image.h"
#include "core/io/spatialdata_element.h"

namespace juxta {
namespace {

// Chunks of zeros take no space, so the size of the folder sets no limit.
constexpr double mostPixels = 2e10;

class LabelDecoder : public ImageDecoder {
public:
    LabelDecoder(const ZarrStore& store, std::string array)
        : store_(&store), array_(std::move(array)) {
        const ArrayStore::Layout layout = store.layout(array_);
        const auto& shape = layout.shape;
        if (shape.size() != 2 || layout.holds == ArrayStore::Holds::Text ||
            layout.holds == ArrayStore::Holds::Other || std::ranges::min(shape) == 0 ||
            std::ranges::max(shape) > longestImageSide || 1.0 * shape[0] * shape[1] > mostPixels) {
            throw store.damage(array_, "is not a plane of at most 20 billion labels");
        }
        info.levels = {{.width = static_cast<int>(shape[1]), .height = static_cast<int>(shape[0])}};
    }

    /// Tracing asks for everything.
    void decode(const RowRequest& /*request*/, const RunSink& sink, const Job& /*job*/) override {
        int y = 0;
        store_->forEachRow(array_,
                           [&](std::span<const double> row) { sink({.y = y++, .values = row}); });
    }

private:
    const ZarrStore* store_;
    std::string array_;
};

} // namespace

Outlines traceLabels(const ZarrStore& store, const SpatialElement& labels, ImportSummary& summary) {
    ImageFile image(std::make_unique<LabelDecoder>(store, labels.pixels));
    return outlinesOfLabels(image, store.path() / labels.path, store.job(), &summary);
}

} // namespace juxta
