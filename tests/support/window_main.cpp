#include "tests/support/suite.h"
#include "ui/tissue/canvas.h"

#include <QApplication>
#include <QSettings>

int main(int argc, char** argv) {
    juxta::ui::Canvas::prepareOpenGl();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    // Keeps the user's own settings out of it.
    const QTemporaryDir settings;
    qputenv("XDG_DATA_HOME", settings.path().toLocal8Bit());
    QApplication::setOrganizationName("JuxtaTests");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    return juxta::test::runSuite(QApplication::arguments());
}
