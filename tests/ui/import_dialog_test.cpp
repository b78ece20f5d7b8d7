#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QTableWidget>

namespace juxta::test {

class ImportDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void asksWhatTheTableLeavesOpenAndTakesAUnitLater() {
        const Scratch scratch;
        WindowDriver app;
        app.workspace().open(scratch.write(
            "mixed.csv", "id,x,center_x,y_um,Fos,leiden\n<b>,1,10,5,1,T\nq,2,20,6,2,B\n"));
        app.settle();
        QVERIFY(!app.workspace().hasData());
        VERIFY_CONTAINS(app.find<QLabel>("import-question").text(), "could be the position");
        QCOMPARE(app.find<QTableWidget>("import-preview").item(0, 0)->text(), "<b>");
        auto& positions = app.find<QComboBox>("positions");
        QCOMPARE(positions.currentText(), "x,y_um");
        QCOMPARE(app.find<QLineEdit>("type-column").placeholderText(), "Automatic: leiden");
        QCOMPARE(app.find<QLineEdit>("sample-column").placeholderText(), "Automatic: none");
        QCOMPARE(app.find<QDoubleSpinBox>("um-per-unit").text(), "Automatic: not stated");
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
        auto& unit = app.find<QDoubleSpinBox>("um-per-unit");
        unit.selectAll();
        QTest::keyClicks(&unit, "0.125");
        app.find<QDialog>("import").accept();
        app.settle();
        QCOMPARE(app.state().dataset->cells.positions[1], (Point{2.5, 0.75}));
        QCOMPARE(app.state().dataset->lengthUnit(), "µm");
    }

    void namesTheTypesWhileThePositionsAreUnknown() {
        const Scratch scratch;
        WindowDriver app;
        app.workspace().open(scratch.write("cells.csv", "id,across,down,Cluster,Fos\na,1,2,T,1\n"));
        app.settle();
        QCOMPARE(app.find<QLineEdit>("type-column").placeholderText(), "Automatic: Cluster");
        QCOMPARE(app.find<QLineEdit>("positions").placeholderText(), "Such as across,down");
        app.photograph("import-positions", &app.find<QDialog>("import"));
    }

    void opensAFolderOfSamplesTogetherAndExportsTheirStatistics() {
        const Scratch scratch;
        for (const char* name : {"a", "b", "c"}) {
            writeXeniumFolder(scratch / name, simulated(150, *name), {}, quietJob);
        }
        WindowDriver app;
        app.workspace().open(scratch / "");
        app.settle();
        QCOMPARE(app.find<QLineEdit>("positions").placeholderText(),
                 "Automatic: x_centroid,y_centroid");
        app.photograph("import-part", &app.find<QDialog>("import"));
        app.find<QComboBox>("part").setCurrentText("all");
        QCOMPARE(app.find<QLineEdit>("positions").placeholderText(), "Automatic");
        app.find<QDialog>("import").accept();
        app.settle();
        app.photograph("samples");
        QCOMPARE(app.state().dataset->cells.sampleCount(), 3U);
        app.exportTo("export-samples", scratch / "samples.csv");
        QVERIFY(readFile(scratch / "samples.csv").starts_with("sample,type,cells,share,"));
    }
};

JUXTA_SUITE(ImportDialogTest)

} // namespace juxta::test

#include "import_dialog_test.moc"
