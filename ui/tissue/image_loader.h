#pragma once

#include "ui/figures/image_pictures.h"
#include "ui/state/job_runner.h"

#include <QTimer>

namespace juxta::ui {

/// Keeps pictures of a tissue image up with the view. An overview of it all lies under the detail,
/// so that panning has something to show until the worker has decoded more.
class ImageLoader : public QObject {
    Q_OBJECT

public:
    ImageLoader();

    /// Forgets the image before.
    void setImage(std::optional<Mosaic> image);
    /// Cheap, and does nothing if it is asked the same again.
    void request(const Viewport& viewport, double density, const ImageLook& look);

    /// From the bottom up.
    [[nodiscard]] std::span<const Picture> pictures() const { return pictures_; }
    [[nodiscard]] bool busy() const { return jobs_.busy() || pause_.isActive(); }

Q_SIGNALS:
    void picturesChanged();
    void failed(const QString& message);

private:
    void load();

    std::optional<Mosaic> image_;
    std::shared_ptr<ImagePictures> source_; ///< Used by the worker alone
    std::vector<Picture> pictures_;
    ImageLook picturesLook_;

    Viewport viewport_;
    double density_ = 0; ///< Until the first request
    ImageLook look_;

    QTimer pause_;
    JobRunner jobs_;
};

} // namespace juxta::ui
