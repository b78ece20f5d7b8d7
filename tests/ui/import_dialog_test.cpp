#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QTableWidget>

namespace juxta::test {

class ImportDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void asksWhatTheTableLeavesOpenAndTakesAUnitLater() {
        const Scratch scratch;
        WindowDriver app;
        app.workspace().open(
            scratch.write("mixed.csv", "id,x,center_x,y_um,Fos\n<b>,1,10,5,1\nq,2,20,6,2\n"));
        app.settle();
        QVERIFY(!app.workspace().hasData());
        VERIFY_CONTAINS(app.find<QLabel>("import-question").text(), "could be the position");
        QCOMPARE(app.find<QTableWidget>("import-preview").item(0, 0)->text(), "<b>");
        auto& positions = app.find<QComboBox>("positions");
        QCOMPARE(positions.currentText(), "x,y_um");
        QTest::keyClick(&positions, Qt::Key_Down);
        app.photograph("import", &app.find<QDialog>("import"));
        app.find<QDialog>("import").accept();
        app.settle();
        QCOMPARE(app.state().dataset->cells.positions[1], (Point{20, 6}));
        QCOMPARE(app.state().dataset->lengthUnit(), "units");

        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        WindowDriver::click(app.find<QPushButton>("data"));
        WindowDriver::click(app.button("Import settings"));
        app.settle();
        app.find<QDoubleSpinBox>("um-per-unit").setValue(0.125);
        app.find<QDialog>("import").accept();
        app.settle();
        QCOMPARE(app.state().dataset->cells.positions[1], (Point{2.5, 0.75}));
        QCOMPARE(app.state().dataset->lengthUnit(), "µm");
    }
};

JUXTA_SUITE(ImportDialogTest)

} // namespace juxta::test

#include "import_dialog_test.moc"
