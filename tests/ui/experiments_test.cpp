#include "core/io/table.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/experiments_window.h"
#include "ui/plots/chart_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QTabBar>

namespace juxta::test {
namespace {

/// The demo tissue with a small model, and the window of one experiment.
struct Bench : WindowDriver {
    explicit Bench(const QString& experiment, const std::filesystem::path& cache = {}) {
        if (!cache.empty()) {
            workspace().resumeFolder = cache;
        }
        workspace().interactionOptions.genesPerCell = 6;
        workspace().interactionOptions.model.epochs = 3;
        workspace().openDemo();
        settle();
        find<QAction>("experiment-" + experiment).trigger();
    }

    ui::ExperimentsWindow& dialog() { return find<ui::ExperimentsWindow>({}); }
    QPushButton& runButton() { return find<QPushButton>("run-experiment"); }

    void awaitPlan() {
        waitUntil([this] { return !dialog().experiments().loading(); }, "the stored fits");
    }
    QString status() {
        awaitPlan();
        return find<QLabel>("experiment-status").text();
    }
    void plan(const QString& shares, int repeats) {
        find<QLineEdit>("shares").setText(shares);
        find<QSpinBox>("repeats").setValue(repeats);
        awaitPlan();
    }
    ui::ChartView& chartView() { return *dialog().findChild<ui::ChartView*>(); }
    QString drawn() { return QString::fromStdString(toSvg(chartView().chart())); }
};

} // namespace

class ExperimentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSweepFillsInStopsAndResumesInAnotherWindow() {
        const Scratch scratch;
        std::size_t kept = 0;
        {
            Bench bench("shares", scratch / "cache/resume");
            VERIFY_CONTAINS(bench.status(), "30 fits, about");
            bench.plan("0.3,0.7", 100);
            Bench::click(bench.runButton());
            Bench::waitUntil([&] { return bench.drawn().contains("Common neighbours"); }, "a fit");
            QVERIFY(bench.busy() && !bench.runButton().isEnabled());
            QVERIFY(!bench.workspace().isRunning(ui::Step::Data));
            Bench::click(bench.find<QPushButton>("cancel-experiment"));
            bench.settle();
            QCOMPARE(bench.runButton().text(), "Resume");
            VERIFY_CONTAINS(bench.drawn(), "Unfinished");
            kept = bench.dialog().experiments().sweep()->finished();
            Bench::click(bench.runButton()); // And the program ends in the middle of it
        }
        Bench bench("shares", scratch / "cache/resume");
        bench.plan("0.3,0.7", 100);
        QCOMPARE_GE(bench.dialog().experiments().sweep()->finished(), kept);
        bench.plan("0.3,0.5,0.7", 2);
        Bench::click(bench.runButton());
        bench.settle();
        QCOMPARE(bench.status(), "Finished: 12 fits.");
        QVERIFY(!bench.drawn().contains("Unfinished"));
        QVERIFY(!bench.find<QAbstractButton>("published").isVisible());
        bench.photograph("experiment-shares", &bench.dialog());

        bench.find<QSpinBox>("seed").setValue(2);
        VERIFY_CONTAINS(bench.status(), "12 fits, about");
        bench.find<QSpinBox>("seed").setValue(1);
        QCOMPARE(bench.status(), "Finished: 12 fits.");
        bench.find<QComboBox>("sweep-graph").setCurrentIndex(1);
        VERIFY_CONTAINS(bench.status(), "12 fits, about");
        VERIFY_CONTAINS(bench.drawn(), "intermediate");
    }

    void noiseIsExportedOnWhiteFromADarkWindow() {
        const Scratch scratch;
        Bench bench("noise");
        bench.chooseTheme(Qt::ColorScheme::Dark);
        bench.find<QLineEdit>("noise-levels").setText("0,0.5");
        bench.plan("0.5", 1);
        QVERIFY(!bench.find<QPushButton>("export-experiment").isEnabled());
        Bench::click(bench.runButton());
        bench.settle();
        QCOMPARE_LT(bench.chartView().grab().toImage().pixelColor(1, 1).lightness(), 60);
        bench.photograph("experiment-noise-dark", &bench.dialog());
        for (const char* name : {"noise.svg", "noise.png", "noise.pdf"}) {
            bench.exportTo("export-experiment-figure", scratch / name);
        }
        QVERIFY(QSvgRenderer(QString((scratch / "noise.svg").c_str())).isValid());
        const QImage picture((scratch / "noise.png").c_str());
        VERIFY_NEAR(picture.width(), 183 / 25.4 * 450, 2);
        QCOMPARE(picture.pixelColor(1, 1), QColor(Qt::white));
        QVERIFY(readFile(scratch / "noise.pdf").starts_with("%PDF"));
        bench.exportTo("export-experiment-runs", scratch / "runs.csv");
        QCOMPARE(Table(scratch / "runs.csv", quietJob).rowCount(), 4U * (1 + 3));

        std::filesystem::create_directory(scratch / "all");
        bench.find<QAction>("export-experiment-all").trigger();
        bench.answerDialog(scratch / "all");
        const auto wordsIn = [&](const char* name) {
            return QString::fromStdString(readFile(scratch / name))
                .section("</title>", 1)
                .remove(QRegularExpression("<desc>.*</desc>|<[^>]*>|&[^;]*;|\\W"));
        };
        QCOMPARE(wordsIn("all/noise_figure.svg"), wordsIn("noise.svg"));

        bench.dialog().findChild<QTabBar*>()->setCurrentIndex(2);
        VERIFY_CONTAINS(bench.status(), "1 of ");
        VERIFY_CONTAINS(bench.drawn(), "No CECB");
        bench.photograph("experiment-ablation-dark", &bench.dialog());
    }

    void problemsAreToldInTheWindow() {
        Bench bench("ablation");
        bench.plan("70%", 1);
        VERIFY_CONTAINS(bench.status(), "from 0.01 to 0.95");
        QVERIFY(!bench.runButton().isEnabled());
        bench.workspace().interactionOptions.pairsFile = "absent.csv";
        bench.plan("0.7", 1);
        Bench::click(bench.runButton());
        bench.settle();
        VERIFY_CONTAINS(bench.status(), "absent.csv");
    }
};

JUXTA_SUITE(ExperimentsTest)

} // namespace juxta::test

#include "experiments_test.moc"
