#include "core/base/parallel.h"
#include "ui/main_window.h"
#include "ui/project_keeper.h"
#include "ui/state/qt_text.h"
#include "ui/tissue/canvas.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QScreen>

int main(int argc, char** argv) try {
    juxta::ui::Canvas::prepareOpenGl();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Juxta");
    QApplication::setApplicationName("Juxta");
    QApplication::setDesktopFileName("juxta");
    QApplication::setApplicationVersion(JUXTA_VERSION);

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"demo", "Open the demo tissue."});
    parser.addPositionalArgument(
        "PATH", "A table, an .h5ad file, a Zarr store, an instrument's folder or a project.",
        "[PATH]");
    parser.process(application);

    // Leaves the window a core of its own, where there are enough to spare one.
    if (juxta::threadCount() > 2) {
        juxta::setThreadCount(juxta::threadCount() - 1);
    }
    juxta::ui::MainWindow window;
    // A window that fills the screen would have its status bar pushed off by its own title.
    if (window.height() >= window.screen()->availableSize().height()) {
        window.showMaximized();
    } else {
        window.show();
    }
    if (!parser.positionalArguments().isEmpty()) {
        window.workspace().open(juxta::ui::toPath(parser.positionalArguments().front()));
    } else if (parser.isSet("demo")) {
        window.workspace().openDemo();
    }
    window.keeper().offerRecovery();
    return QApplication::exec();
} catch (const std::exception& failure) {
    qCritical("Juxta failed: %s", failure.what());
    return 1;
}
