#include "ui/tissue/opengl.h"

#include <QGuiApplication>
#include <QProcess>
#include <QRegularExpression>

namespace juxta::ui {

OpenGl probeOpenGl() {
    constexpr int patienceMilliseconds = 5000;
    QProcess probe;
    probe.start(QGuiApplication::applicationDirPath() + "/juxta-opengl",
                {"-platform", QGuiApplication::platformName()});
    if (!probe.waitForFinished(patienceMilliseconds) ||
        probe.exitStatus() != QProcess::NormalExit || probe.exitCode() != 0) {
        return OpenGl::Missing;
    }
    const QRegularExpression software("llvmpipe|softpipe|Software");
    return QString(probe.readAllStandardOutput()).contains(software) ? OpenGl::Software
                                                                     : OpenGl::Hardware;
}

OpenGl availableOpenGl() {
    if (const QString wish = qEnvironmentVariable("JUXTA_OPENGL"); wish == "on" || wish == "off") {
        return wish == "on" ? OpenGl::Hardware : OpenGl::Software;
    }
    static const OpenGl found = probeOpenGl();
    return found;
}

} // namespace juxta::ui
