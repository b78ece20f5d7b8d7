#include "tests/support/suite.h"
#include "tests/support/window_application.h"

int main(int argc, char** argv) {
    const juxta::test::WindowApplication application(argc, argv);
    return juxta::test::runSuite(QApplication::arguments());
}
