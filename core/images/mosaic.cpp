#include "core/images/mosaic.h"

#include "core/images/image_decoder.h"

namespace juxta {
namespace {

/// Each part is opened only while it is read, since a slide may have a thousand.
class MosaicDecoder : public ImageDecoder {
public:
    explicit MosaicDecoder(Mosaic parts)
        : parts_(std::move(parts)), toPixels_(mosaicToTissue(parts_).inverse()),
          part_(openImage(parts_.front().file, parts_.front().name)->info) {
        info = part_;
        for (const TissueImage& part : parts_) {
            const Point corner = toPixels_(part.toTissue.origin);
            if (!(std::max(corner.x, corner.y) < 100.0 * longestImageSide)) {
                throw InputError(part.file, "",
                                 "lies too far from the other fields. Check their positions.");
            }
            for (std::size_t level = 0; level < info.levels.size(); ++level) {
                const PixelBox box = boxOf(part, level);
                info.levels[level].width = std::max(info.levels[level].width, box.right());
                info.levels[level].height = std::max(info.levels[level].height, box.bottom());
            }
        }
    }

    void decode(const RowRequest& request, const RunSink& sink, const Job& job) override {
        const PixelBox& area = request.area;
        for (const TissueImage& part : parts_) {
            const PixelBox box = boxOf(part, request.level);
            const int left = std::max(box.x, area.x);
            int top = std::max(box.y, area.y);
            top += (request.rowStep - (top - area.y) % request.rowStep) % request.rowStep;
            const PixelBox within{.x = left - box.x,
                                  .y = top - box.y,
                                  .width = std::min(box.right(), area.right()) - left,
                                  .height = std::min(box.bottom(), area.bottom()) - top};
            if (within.width < 1 || within.height < 1) {
                continue;
            }
            const auto decoder = openImage(part.file, part.name);
            if (!decoder->info.isLike(part_)) {
                throw damagedImage(part.file, "it has changed since it was opened");
            }
            const auto moved = [&](PixelRun run) {
                run.x += box.x;
                run.y += box.y;
                sink(run);
            };
            decoder->decode({.level = request.level, .area = within, .rowStep = request.rowStep},
                            moved, job);
        }
    }

private:
    [[nodiscard]] PixelBox boxOf(const TissueImage& part, std::size_t level) const {
        const ImageLevel& size = part_.levels[level];
        const Point corner = toPixels_(part.toTissue.origin) * (1 / size.shrink);
        return {.x = static_cast<int>(std::lround(corner.x)),
                .y = static_cast<int>(std::lround(corner.y)),
                .width = size.width,
                .height = size.height};
    }

    Mosaic parts_;
    Affine toPixels_;
    ImageInfo part_;
};

} // namespace

std::vector<Mosaic> mosaicsOf(const std::vector<TissueImage>& images) {
    std::vector<Mosaic> mosaics;
    for (const TissueImage& image : images) {
        const auto same = std::ranges::find_if(
            mosaics, [&](const Mosaic& parts) { return parts.front().name == image.name; });
        (same == mosaics.end() ? mosaics.emplace_back() : *same).push_back(image);
    }
    return mosaics;
}

void addOtherStains(std::vector<TissueImage>& images) {
    for (const Mosaic& parts : mosaicsOf(images)) {
        const ImageFile first(parts.front().file);
        for (const std::string& stain : first.info().otherStains) {
            if (std::ranges::count(images, stain, &TissueImage::name) == 0) {
                for (TissueImage part : parts) {
                    part.name = stain;
                    images.push_back(std::move(part));
                }
            }
        }
    }
}

std::unique_ptr<ImageDecoder> openMosaic(const Mosaic& parts) {
    return parts.size() == 1 ? openImage(parts.front().file, parts.front().name)
                             : std::make_unique<MosaicDecoder>(parts);
}

Affine mosaicToTissue(const Mosaic& parts) {
    const Affine& first = parts.front().toTissue;
    const Affine toFirst = first.inverse();
    Box corners;
    for (const TissueImage& part : parts) {
        corners.include(toFirst(part.toTissue.origin));
    }
    return Affine{.origin = corners.low}.then(first);
}

Affine mirrored(const ImageLevel& size, bool leftToRight, bool topToBottom) {
    return {.xAxis = {leftToRight ? -1.0 : 1.0, 0},
            .yAxis = {0, topToBottom ? -1.0 : 1.0},
            .origin = Point(leftToRight ? size.width : 0, topToBottom ? size.height : 0)};
}

} // namespace juxta
