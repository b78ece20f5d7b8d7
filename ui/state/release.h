#pragma once

#include <QThreadPool>
#include <QTimer>

namespace juxta::ui {

/// Handing gigabytes back to the system takes a third of a second. So `held` is kept until the
/// views have let go of what it shares, and is then dropped on another thread.
template <typename Held>
void releaseInBackground(Held held, QObject* context) {
    QTimer::singleShot(1000, context, [held = std::move(held)]() mutable {
        QThreadPool::globalInstance()->start([last = std::move(held)] {});
    });
}

} // namespace juxta::ui
