// The window on a large tissue: its frames, its answer to a click, and how long anything holds it
// up.
#include "core/base/statistics.h"
#include "core/base/stopwatch.h"
#include "core/io/xenium.h"
#include "core/simulation/simulate.h"
#include "tests/support/window_application.h"
#include "tests/support/window_driver.h"
#include "ui/panels/edge_model.h"
#include "ui/plots/training_plot.h"
#include "ui/project_keeper.h"

#include <QApplication>
#include <QLineEdit>

#include <QTest>
#include <QWheelEvent>
#include <format>
#include <iostream>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

/// Prints how long `work` takes, and the longest that the event loop stood still meanwhile.
void watch(const std::string& name, const std::function<void()>& work) {
    double longest = 0;
    Stopwatch sinceTick;
    QTimer ticker;
    const auto tick = [&] { longest = std::max(longest, std::exchange(sinceTick, {}).seconds()); };
    QObject::connect(&ticker, &QTimer::timeout, tick);
    ticker.start(1);
    const Stopwatch whole;
    work();
    tick();
    std::cout << std::format("{:<44}{:>8.1f} s, longest stall {:>5.0f} ms", name, whole.seconds(),
                             1000 * longest)
              << '\n'
              << std::flush;
}

struct PaintWatch : QObject {
    bool painted = false;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        painted = painted || event->type() == QEvent::Paint;
        return false;
    }
};

/// From an input to the end of the frame that shows it, which is sent in the event that paints it.
double millisecondsFor(WindowDriver& app, const std::function<void()>& input) {
    QCoreApplication::processEvents();
    PaintWatch watch;
    for (QObject* child : app.view().children()) {
        child->installEventFilter(&watch);
    }
    const Stopwatch stopwatch;
    input();
    while (!watch.painted && stopwatch.seconds() < 5) {
        QCoreApplication::processEvents();
    }
    return 1000 * stopwatch.seconds();
}

void report(const std::string& name, const std::vector<double>& times) {
    std::cout << std::format("{:<44}median {:>5.1f} ms, 95% within {:>5.1f} ms", name,
                             median(times), quantile(times, 0.95))
              << '\n'
              << std::flush;
}

void moveAbout(WindowDriver& app, const std::string& name) {
    ui::TissueView& view = app.view();
    const QPoint middle = view.rect().center();
    view.fitTissue();
    for (const double factor : {1, 4, 4, 4, 4}) {
        view.zoomBy(factor);
        const std::string at = std::format("{}, {:.2f} px/µm", name, view.viewport().scale);
        watch(at + ", sharp", [&] { app.settle(); });
        app.photograph(
            QString::fromStdString(std::format("bench-{}-{:.2f}", name, view.viewport().scale)));
        std::vector<double> frames;
        QTest::mousePress(&view, Qt::LeftButton, {}, middle);
        for (int step = 1; step <= 40; ++step) {
            frames.push_back(millisecondsFor(app, [&] {
                QTest::mouseMove(&view, middle + QPoint(12 * std::min(step, 41 - step), step % 2));
            }));
        }
        QTest::mouseRelease(&view, Qt::LeftButton, {}, middle);
        for (int step = 0; step < 20; ++step) {
            QWheelEvent wheel(middle, view.mapToGlobal(middle), {}, {0, step < 10 ? 30 : -30}, {},
                              {}, Qt::NoScrollPhase, false);
            frames.push_back(millisecondsFor(app, [&] { QApplication::sendEvent(&view, &wheel); }));
        }
        report(at + ", frames", frames);
    }
    view.zoomBy(0.1);
    app.settle();
    std::vector<double> clicks(20);
    std::ranges::generate(clicks, [&, step = 0]() mutable {
        QTest::qWait(150);
        return millisecondsFor(app, [&] {
            QTest::mouseClick(&view, Qt::LeftButton, {}, middle + QPoint(17 * ++step - 170, 0));
        });
    });
    report(name + ", clicks", clicks);
    app.workspace().select({});
}

void open(WindowDriver& app, const fs::path& folder, const SimulationOptions& options) {
    if (!fs::exists(folder)) {
        writeXeniumFolder(folder, simulateTissue(options, {}, {}), {}, {});
    }
    app.window().resize(1600, 1000);
    QTest::qWait(500);
    watch("Opening", [&] {
        app.workspace().open(folder);
        app.settle();
    });
    std::cout << app.state().dataset->cells.size() << " cells, "
              << app.state().dataset->transcripts->size() << " transcripts\n";
}

void saveAndExport(WindowDriver& app, const fs::path& folder) {
    app.view().fitTissue();
    app.settle();
    watch("Exporting a PDF", [&] { app.exportTo("export-view", folder / "view.pdf"); });
    watch("Exporting AnnData", [&] { app.exportTo("export-h5ad", folder / "cells.h5ad"); });
    watch("Saving the project", [&] {
        app.find<QAction>("save-project").trigger();
        app.answerDialog(folder / "project.juxta");
        WindowDriver::waitUntil([&] { return !app.window().keeper().busy(); }, "the saving");
    });
    watch("Opening the project", [&] {
        app.workspace().open(folder / "project.juxta");
        app.settle();
    });
}

void runToEnd(WindowDriver& app) {
    while (app.busy()) {
        QTest::qWait(50);
    }
    app.settle();
}

void onTranscripts(const fs::path& kept) {
    const QTemporaryDir scratch;
    WindowDriver app;
    open(app, kept / "transcripts", {.cells = 200'000, .density = 1.81});
    app.workspace().showStep(ui::Step::Segmentation);
    moveAbout(app, "Transcripts");
    watch("Segmenting", [&] {
        app.workspace().segment();
        runToEnd(app);
    });
    saveAndExport(app, scratch.path().toStdString());
}

void onCells(const fs::path& kept) {
    const QTemporaryDir scratch;
    WindowDriver app;
    open(app, kept / "cells", {.cells = 1'000'000, .cellsOnly = true});
    app.workspace().interactionOptions = {
        .folds = 2, .model = {.epochs = 20, .blocks = {.geneGraph = false, .pairDecoder = false}}};
    watch("Training a small TENET", [&] {
        app.workspace().trainInteractions();
        runToEnd(app);
    });
    const auto changeTable = [&](const std::string& name, const std::function<void()>& change) {
        watch(name, [&] {
            change();
            const auto& model =
                dynamic_cast<ui::EdgeModel&>(*app.find<QTableView>("edges").model());
            WindowDriver::waitUntil([&] { return !model.busy(); }, "the table");
            QTest::qWait(100);
        });
    };
    changeTable("Showing the edge table", [&] { app.showTab("Edges"); });
    std::cout << app.find<QTableView>("edges").model()->rowCount() << " rows\n";
    changeTable("Sorting it",
                [&] { app.find<QTableView>("edges").sortByColumn(4, Qt::AscendingOrder); });
    changeTable("Scrolling to its end", [&] { app.find<QTableView>("edges").scrollToBottom(); });
    changeTable("Filtering it", [&] { app.find<QLineEdit>("edge-search").setText("goblet"); });
    moveAbout(app, "Edges");
    saveAndExport(app, scratch.path().toStdString());
}

void untilTheCurve(const fs::path& tissue) {
    WindowDriver app;
    app.workspace().open(tissue);
    app.settle();
    app.run("interactions");
    watch("From Train TENET to the curve's first point", [&] {
        WindowDriver::click(app.find<QPushButton>("train"));
        WindowDriver::waitUntil([&] { return app.find<ui::TrainingPlot>({}).drawnEpochs() > 0; },
                                "the curve");
    });
}

} // namespace
} // namespace juxta::test

int main(int argc, char** argv) try {
    const juxta::test::WindowApplication application(argc, argv);
    const std::string which = argc > 1 ? argv[1] : "";
    // The tissues take a minute to simulate, and so are kept.
    const std::filesystem::path kept =
        QApplication::applicationDirPath().toStdString() + "/../bench-tissues";
    if (!which.empty() && which != "cells" && which != "transcripts") {
        juxta::test::untilTheCurve(which);
        return 0;
    }
    if (which != "cells") {
        juxta::test::onTranscripts(kept);
    }
    if (which != "transcripts") {
        juxta::test::onCells(kept);
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
