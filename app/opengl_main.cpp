// Prints the name of the OpenGL renderer. It is a program of its own because a broken driver
// crashes whatever asks.
#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <iostream>

int main(int argc, char** argv) {
    const QGuiApplication application(argc, argv);
    QSurfaceFormat wanted; // The least that VTK works with
    wanted.setRenderableType(QSurfaceFormat::OpenGL);
    wanted.setProfile(QSurfaceFormat::CoreProfile);
    wanted.setVersion(3, 2);
    QSurfaceFormat::setDefaultFormat(wanted);
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || context.format().version() < wanted.version() ||
        !context.makeCurrent(&surface)) {
        return 1;
    }
    std::cout << context.functions()->glGetString(GL_RENDERER) << '\n';
}
