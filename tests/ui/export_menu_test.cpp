#include "core/io/open_dataset.h"
#include "core/io/table.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QSpinBox>

namespace juxta::test {

class ExportMenuTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        writeXeniumFolder(folder / "tissue", simulated(400), {}, quietJob);
    }

    void aFigureIsPreviewedCopiedAndSavedInAJournalsWidth() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "types");
        app.find<QAction>("export-view").trigger();
        auto& dialog = app.find<QDialog>("figure-dialog");
        const auto awaitStatus = [&](const QString& start) {
            WindowDriver::waitUntil(
                [&] { return app.find<QLabel>("figure-status").text().startsWith(start); }, start);
        };
        awaitStatus("183 × ");
        app.photograph("figure-dialog", &dialog);
        QTest::keyClick(&app.find<QComboBox>("figure-presets"), Qt::Key_Up);
        app.find<QComboBox>("background").setCurrentText("Clear");
        app.find<QSpinBox>("dpi").setValue(254);
        awaitStatus("89 × ");
        app.photograph("figure-dialog-clear", &dialog);
        WindowDriver::click(app.find<QPushButton>("copy-figure"));
        awaitStatus("Copied");
        QImage copied = QApplication::clipboard()->image();
        copied.setDevicePixelRatio(1);
        QCOMPARE(copied.width(), 890);

        dialog.accept();
        app.answerDialog(scratch / "column.png");
        app.settle();
        QCOMPARE(QImage((scratch / "column.png").c_str()),
                 copied.convertToFormat(QImage::Format_ARGB32));
    }

    void theSelectedCellGivesThreePanels() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "neighbours");
        QVERIFY(!app.find<QAction>("export-neighbourhood").isEnabled());
        app.clickTissue(app.state().dataset->cells.positions[200]);
        app.photograph("figure-two-link");
        WindowDriver::click(app.find<QPushButton>("neighbourhood-figure"));
        dynamic_cast<QDialog&>(*QApplication::activeModalWidget()).accept();
        app.answerDialog(scratch / "figure-two.svg");
        app.settle();
        for (const char* text :
             {">A  Network<", ">B  Proximal<", ">C  Intermediate<", ">Intermediate, Kir ("}) {
            VERIFY_CONTAINS(readFile(scratch / "figure-two.svg").c_str(), text);
        }
    }

    void otherToolsGetWhatIsShown() const {
        const Scratch scratch;
        WindowDriver app;
        app.openAt(folder / "tissue", "interactions");
        app.run("train");
        app.exportTo("export-h5ad", scratch / "cells.h5ad");
        QCOMPARE(openDataset(scratch / "cells.h5ad", quietJob).cells.ids,
                 app.state().dataset->cells.ids);
        app.exportTo("export-cells", scratch / "cells.tsv");
        QCOMPARE(Table(scratch / "cells.tsv", quietJob).labels(4).texts(),
                 app.state().domains->texts());
        app.exportTo("export-graphml", scratch / "cells.graphml");
        QCOMPARE(
            QString(readFile(scratch / "cells.graphml").c_str()).count(">kept<"),
            std::ranges::count_if(app.state().interactions->pairs, [&](const ScoredPair& pair) {
                return pair.status(app.state().threshold) == EdgeStatus::Kept;
            }));
        std::filesystem::create_directory(scratch / "ranger");
        app.find<QAction>("export-ranger").trigger();
        app.answerDialog(scratch / "ranger");
        app.settle();
        QCOMPARE(Table(scratch / "ranger/segmentation.csv", quietJob).wholeNumbers(0),
                 app.state().dataset->transcripts->ids);
    }
};

JUXTA_SUITE(ExportMenuTest)

} // namespace juxta::test

#include "export_menu_test.moc"
