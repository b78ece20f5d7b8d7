#include "core/images/label_image.h"

#include "core/base/text.h"
#include "core/images/pixel_outline.h"

#include <format>
#include <map>

namespace juxta {
namespace {

InputError notLabels(const std::filesystem::path& file, const std::string& reason) {
    return {file, "",
            "is not a label image: " + reason +
                ". Choose one in which each nucleus or cell has its own whole number, on 0."};
}

/// Holds the pixels of a label only until the rows have passed it.
class LabelCollector {
public:
    explicit LabelCollector(std::filesystem::path file) : file_(std::move(file)) {}

    void add(const PixelRun& run) {
        const auto count = static_cast<int>(run.values.size());
        for (int begin = 0, end = 1; begin < count; begin = end++) {
            const double value = run.values[begin];
            while (end < count && run.values[end] == value) {
                ++end;
            }
            if (value != std::floor(value) || std::abs(value) >= 0x1p53) {
                throw notLabels(file_, std::format("it holds the value {:g}", value));
            }
            if (value > 0) {
                Growing& label = growing_[static_cast<std::uint64_t>(value)];
                label.spans.push_back({.y = run.y, .left = run.x + begin, .right = run.x + end});
                label.bottom = std::max(label.bottom, run.y + 1);
                ++spans_;
                pixels_ += end - begin;
            }
        }
        // The spans of a photograph would fill the memory, since none of its values ever ends.
        if (spans_ > 10'000 && pixels_ < spans_ * 3 / 2) {
            throw notLabels(file_, "nearly every pixel differs from the next");
        }
    }

    void finishAbove(int row, const Job& job) {
        for (auto label = growing_.begin(); label != growing_.end();) {
            if (label->second.bottom >= row) {
                ++label;
                continue;
            }
            job.throwIfCancelled();
            PixelOutline piece = outlineOfPixels(std::move(label->second.spans));
            PixelOutline& best = finished[label->first];
            piece.pieces = best.pieces += piece.pieces;
            if (piece.area > best.area) {
                best = std::move(piece);
            }
            label = growing_.erase(label);
        }
    }

    std::map<std::uint64_t, PixelOutline> finished;

private:
    struct Growing {
        std::vector<RowSpan> spans;
        int bottom = 0;
    };

    std::filesystem::path file_;
    std::map<std::uint64_t, Growing> growing_;
    std::size_t spans_ = 0;
    std::size_t pixels_ = 0;
};

} // namespace

Outlines outlinesOfLabels(const std::filesystem::path& file, const Job& job,
                          ImportSummary* summary) {
    ImageFile image(file);
    return outlinesOfLabels(image, file, job, summary);
}

Outlines outlinesOfLabels(ImageFile& image, const std::filesystem::path& file, const Job& job,
                          ImportSummary* summary) {
    const ImageInfo& info = image.info();
    if (info.channels != 1) {
        throw notLabels(file, "it is in colour");
    }
    const int height = info.levels.front().height;
    const int band = info.tileHeight * std::max(1, 64 / info.tileHeight);
    LabelCollector labels(file);
    image.scan(
        [&](const PixelRun& run) {
            if (run.x == 0 && run.y % band == 0) {
                job.report("Tracing labels", run.y, height);
                labels.finishAbove(run.y, job);
            }
            labels.add(run);
        },
        job);
    labels.finishAbove(height + 1, job);

    Outlines outlines;
    LabelsBuilder owners;
    std::size_t pieces = 0;
    std::size_t broken = 0;
    for (const auto& [label, outline] : labels.finished) {
        outlines.rings.addRow(outline.ring);
        owners.add(std::to_string(label));
        pieces += outline.pieces;
        broken += outline.pieces > 1 ? 1 : 0;
    }
    outlines.owners = std::move(owners.labels);
    if (outlines.size() == 0) {
        throw notLabels(file, "it is empty");
    }
    if (pieces > 5 * outlines.size()) {
        throw notLabels(file, std::format("{} share {}", counted(pieces, "separate shape"),
                                          counted(outlines.size(), "value")));
    }
    if (broken > 0 && summary != nullptr) {
        summary->notices.push_back(
            std::format("{} has {} in several pieces. The largest piece of each is used.",
                        file.filename().string(), counted(broken, "label")));
    }
    return outlines;
}

} // namespace juxta
