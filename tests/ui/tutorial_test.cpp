// Follows docs/tutorial.md, and takes its pictures.
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>

namespace juxta::test {

class TutorialTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachStepCanBeFollowed() {
        const Scratch scratch;
        WindowDriver app;
        const auto press = [&](const QString& text) {
            WindowDriver::click(app.button(text));
            app.settle();
        };
        press("Open the demo tissue");
        app.run("segmentation");
        press("Segment transcripts");
        app.showTab("Quality");
        app.lookAt(app.state().bounds.centre(), 4);
        app.photograph("segmentation");

        app.view().fitTissue();
        app.run("types");
        press("Cluster afresh");
        WindowDriver::waitUntil([&] { return app.find<QTreeWidget>("type-list").isVisible(); },
                                "the types");
        app.photograph("types");
        app.find<QAction>("undo").trigger();
        app.settle();

        app.run("interactions");
        press("Train TENET");
        const Point middle = app.state().bounds.centre();
        app.lookAt(middle, 3);
        app.clickTissue(
            app.state()
                .dataset->cells.positions[app.workspace().cellNear(middle, 100).value_or(0)]);
        QVERIFY(app.state().selection.cell && app.state().interactions);
        app.photograph("interactions");

        app.workspace().select({});
        app.view().fitTissue();
        app.run("signalling");
        press("Find signals");
        auto& found = app.find<QTableView>("signals");
        QCOMPARE_GE(found.model()->rowCount(), 1);
        QTest::mouseClick(found.viewport(), Qt::LeftButton, {}, {30, 10});
        app.settle();
        QVERIFY(app.state().selection.contacts != nullptr);
        app.photograph("signalling");

        WindowDriver::click(app.find<QPushButton>("signalling-charts-export"));
        WindowDriver::waitUntil(
            [&] { return app.find<QLabel>("figure-status").text().startsWith("89 × "); },
            "the preview");
        app.photograph("chart-dialog", &app.find<QDialog>("figure-dialog"));
        app.answerDialog(scratch / "chart.png");
        const QImage chart((scratch / "chart.png").c_str());
        VERIFY_NEAR(1000.0 * chart.width() / chart.dotsPerMeterX(), 89, 0.2);

        app.exportTo("export-view", scratch / "figure.pdf");
        QVERIFY(readFile(scratch / "figure.pdf").starts_with("%PDF"));
    }

    void helpOpensAtTheStepInHandAndFindsWords() {
        WindowDriver app;
        app.workspace().openDemo();
        app.settle();
        app.run("signalling");
        app.find<QAction>("help").trigger();
        auto& manual = app.find<QDialog>("manual");
        const auto& page = *manual.findChild<QTextBrowser*>();
        QCOMPARE(page.textCursor().block().text(), "Signalling");
        app.photograph("manual-step", &manual);
        QTest::keyClicks(manual.findChild<QLineEdit*>(), "mpirun");
        QTest::keyClick(manual.findChild<QLineEdit*>(), Qt::Key_Return);
        QCOMPARE(page.textCursor().selectedText(), "mpirun");
        app.find<QAction>("tutorial").trigger();
        app.photograph("manual-tutorial", &manual);
    }

    void everyLinkOfTheManualLeadsToItsHeading() {
        WindowDriver app;
        app.find<QAction>("help").trigger();
        auto& page = *app.find<QDialog>("manual").findChild<QTextBrowser*>();
        const auto& contents = *app.find<QDialog>("manual").findChild<QListWidget*>();
        int pages = 0;
        for (const auto& entry : std::filesystem::directory_iterator(sourcePath("docs"))) {
            if (entry.path().extension() != ".md") {
                continue;
            }
            ++pages;
            const QString text = QString::fromStdString(readFile(entry));
            for (const auto& link :
                 QRegularExpression(R"(\]\(([\w.]*)#([\w-]+)\))").globalMatch(text)) {
                const QString file =
                    link.captured(1).isEmpty() ? entry.path().filename().c_str() : link.captured(1);
                Q_EMIT page.anchorClicked(file + "#" + link.captured(2));
                const QRegularExpression notInWords("\\W");
                QCOMPARE(page.textCursor().block().text().toLower().remove(notInWords),
                         link.captured(2).remove(notInWords));
            }
        }
        QCOMPARE(contents.count(), pages);
    }
};

JUXTA_SUITE(TutorialTest)

} // namespace juxta::test

#include "tutorial_test.moc"
