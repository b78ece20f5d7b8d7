#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/tissue/opengl.h"

#include <QOpenGLWidget>
#include <QStatusBar>

namespace juxta::test {

class OpenGlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTestsDisplayHasSoftwareOpenGl() { QCOMPARE(ui::probeOpenGl(), ui::OpenGl::Software); }

    void withoutOpenGlTheWindowSaysSoAndWorks() {
        qputenv("QT_XCB_GL_INTEGRATION", "none");
        WindowDriver app;
        qunsetenv("QT_XCB_GL_INTEGRATION");
        VERIFY_CONTAINS(app.window().statusBar()->currentMessage(), "graphics card's driver");
        QVERIFY(app.window().findChild<QOpenGLWidget*>() == nullptr);
        app.workspace().openDemo();
        app.settle();
        const Point cell = app.state().dataset->cells.positions[7];
        app.lookAt(cell, 2);
        app.clickTissue(cell);
        QCOMPARE(app.colourAt(cell), ui::figure2::query);
    }

    void aGraphicsCardGetsTheCanvas() {
        qputenv("JUXTA_OPENGL", "on");
        WindowDriver app;
        app.workspace().openDemo();
        app.settle();
        app.workspace().showStep(ui::Step::Neighbours);
        app.settle();
        QVERIFY(app.find<QOpenGLWidget>({}).isVisible());
    }
};

JUXTA_SUITE(OpenGlTest)

} // namespace juxta::test

#include "opengl_test.moc"
