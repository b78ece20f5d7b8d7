#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/figures/tissue_figure.h"

#include <QElapsedTimer>

namespace juxta::test {
namespace {

constexpr int limitMilliseconds = 1000;

/// Starts the job that has this stage, and returns once it is under way.
void reach(WindowDriver& app, const QString& job, const QString& stage, const Scratch& scratch) {
    ui::Workspace& workspace = app.workspace();
    bool reached = false;
    const QObject listener;
    QObject::connect(&workspace.jobs(), &ui::JobRunner::progressed, &listener,
                     [&](const QString& now) { reached = reached || now.startsWith(stage); });
    if (job == "open") {
        workspace.open(scratch / "large");
    } else if (job == "segment") {
        workspace.segment();
    } else if (job == "train") {
        workspace.trainInteractions();
    } else {
        workspace.startExport({}, [&scratch, state = app.state(),
                                   viewport = app.view().viewport()](const Job& running) {
            ui::TissueFigure(ui::FigureSubject::ofView(state, viewport.visible()), {}, running)
                .write(scratch / "view.png");
        });
    }
    WindowDriver::waitUntil([&] { return reached; }, "the stage " + stage);
}

} // namespace

class CancellationTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;

private Q_SLOTS:
    void initTestCase() const {
        writeXeniumFolder(folder / "tissue", simulated(6000), {}, quietJob);
        const QByteArray rows = QByteArray("FOS,1.5,2.5\n").repeated(10'000'000);
        std::ignore = folder.write("large/transcripts.csv",
                                   ("feature_name,x_location,y_location\n" + rows).toStdString());
    }

    void everyJobEndsWithinASecond_data() {
        QTest::addColumn<QString>("job");
        QTest::addColumn<QString>("stage");
        const std::vector<std::pair<const char*, const char*>> cases = {
            {"open", "Reading transcripts"}, {"segment", "Learning the shapes"},
            {"segment", "Training Segger"},  {"segment", "Assigning transcripts"},
            {"train", "Comparing cells"},    {"train", "Inferring gene networks"},
            {"train", "Training TENET"},     {"export", "Exporting"}};
        for (const auto& [job, stage] : cases) {
            QTest::newRow(stage) << job << stage;
        }
    }

    void everyJobEndsWithinASecond() const {
        QFETCH(const QString, job);
        QFETCH(const QString, stage);
        auto app = std::make_unique<WindowDriver>();
        app->workspace().open(folder / "tissue");
        app->settle();
        app->workspace().segmentationOptions.model.epochs = 1;
        app->workspace().setLayerVisible(ui::Layer::Transcripts, job == "export");
        const auto before = app->state().dataset;

        reach(*app, job, stage, folder);
        QElapsedTimer timer;
        timer.start();
        QTest::mouseClick(&app->find<QPushButton>("cancel"), Qt::LeftButton);
        WindowDriver::waitUntil([&] { return !app->busy(); }, "the job to stop");
        QCOMPARE_LT(timer.elapsed(), limitMilliseconds);
        QCOMPARE(app->state().dataset, before);
        QVERIFY(!app->state().interactions && !std::filesystem::exists(folder / "view.png"));
        QVERIFY(!app->find<QLabel>("error").isVisible());

        reach(*app, job, stage, folder);
        QVERIFY(app->busy());
        timer.start();
        app->window().close();
        app.reset();
        QCOMPARE_LT(timer.elapsed(), limitMilliseconds);
    }
};

JUXTA_SUITE(CancellationTest)

} // namespace juxta::test

#include "cancellation_test.moc"
