#include "ui/tissue/image_loader.h"

namespace juxta::ui {

ImageLoader::ImageLoader() {
    pause_.setSingleShot(true);
    pause_.setInterval(80);
    connect(&pause_, &QTimer::timeout, this, &ImageLoader::load);
    connect(&jobs_, &JobRunner::failed, this, [this](const QString& message) {
        image_.reset(); // Or every move would bring the message back
        Q_EMIT failed(message);
    });
}

void ImageLoader::setImage(std::optional<Mosaic> image) {
    jobs_.cancel();
    pause_.stop();
    image_ = std::move(image);
    source_.reset();
    pictures_.clear();
    density_ = 0;
    Q_EMIT picturesChanged();
}

void ImageLoader::request(const Viewport& viewport, double density, const ImageLook& look) {
    const bool first = density_ == 0;
    if (viewport == viewport_ && density == density_ && look == look_) {
        return;
    }
    viewport_ = viewport;
    density_ = density;
    look_ = look;
    // The overview may take long, and moving must not start it again.
    if (first || source_) {
        pause_.start();
    }
}

void ImageLoader::load() {
    if (!image_) {
        return;
    }
    if (!source_ || picturesLook_ != look_) {
        jobs_.start([this, image = *image_, known = source_, look = look_](const Job& job) {
            const auto source = known ? known : std::make_shared<ImagePictures>(image, job);
            return [this, source, look, overview = source->overview(look)] {
                source_ = source;
                pictures_ = {overview};
                picturesLook_ = look;
                Q_EMIT picturesChanged();
                load();
            };
        });
        return;
    }
    jobs_.start([this, source = source_, viewport = viewport_, density = density_,
                 look = look_](const Job& job) {
        return [this, detail = source->detail(viewport, density, look, job)] {
            if (!detail && pictures_.size() == 1) {
                return;
            }
            pictures_.resize(1);
            if (detail) {
                pictures_.push_back(*detail);
            }
            Q_EMIT picturesChanged();
        };
    });
}

} // namespace juxta::ui
