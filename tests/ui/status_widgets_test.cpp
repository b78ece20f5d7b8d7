#include "tests/support/suite.h"
#include "ui/panels/status_widgets.h"

namespace juxta::test {

class StatusWidgetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLoneDeviceIsNamed() {
        RunOptions run;
        const std::unique_ptr<QWidget> label(ui::deviceChooser(run, {availableDevices().back()}));
        QVERIFY(label->property("text").toString().startsWith("CPU, "));
    }

    void oneOfSeveralDevicesIsChosen() {
        RunOptions run;
        const std::unique_ptr<QWidget> box(
            ui::deviceChooser(run, {{"cuda:0", "GPU 0"}, {"cpu", "CPU"}}));
        QCOMPARE(box->property("currentText"), "GPU 0");
        QTest::keyClick(box.get(), Qt::Key_Down);
        QCOMPARE(run.device, "cpu");
        QTest::keyClick(box.get(), Qt::Key_Up);
        QCOMPARE(run.device, "cuda:0");
    }
};

JUXTA_SUITE(StatusWidgetsTest)

} // namespace juxta::test

#include "status_widgets_test.moc"
