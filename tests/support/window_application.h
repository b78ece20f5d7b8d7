#pragma once

#include "ui/tissue/canvas.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

namespace juxta::test {

/// An application that keeps the user's own settings and files out of it.
class WindowApplication {
public:
    WindowApplication(int& argc, char** argv) {
        ui::Canvas::prepareOpenGl();
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        application_.emplace(argc, argv);
        qputenv("XDG_DATA_HOME", home_.path().toLocal8Bit());
        QApplication::setOrganizationName("JuxtaTests");
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, home_.path());
    }

private:
    QTemporaryDir home_;
    std::optional<QApplication> application_;
};

} // namespace juxta::test
