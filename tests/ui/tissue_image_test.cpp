#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/appearance.h"
#include "ui/figures/image_pictures.h"
#include "ui/figures/tissue_figure.h"

#include <QComboBox>
#include <QPainter>
#include <QRegularExpression>
#include <QSignalSpy>
#include <QSvgRenderer>

namespace juxta::test {
namespace {

/// Images are told by their content, so PNG serves under any name.
template <typename ColourAt>
std::filesystem::path writeImage(const std::filesystem::path& file, QSize size,
                                 QImage::Format format, const ColourAt& colourAt) {
    QImage image(size, QImage::Format_RGB32);
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
            image.setPixel(x, y, QColor(colourAt(x, y)).rgb());
        }
    }
    image.convertToFormat(format).save(file.c_str(), "PNG");
    return file;
}

/// With pixels of 0.02 µm: stained above y = 20, in lines that the overview cannot resolve.
QColor fineLines(int x, int y) {
    const int value = y < 1000 && x % 2 == 0 ? 90 : 10;
    return {value, value, value};
}

/// Green but for the top left of a 100 x 50 image.
QColor redCorner(int x, int y) {
    return x < 50 && y < 25 ? Qt::red : Qt::green;
}

/// The red corner lies from (50, 0) to (100, 100).
void writeFolder(const Scratch& scratch) {
    writeXeniumFolder(scratch / "", simulated(150), {}, quietJob);
    std::ignore = scratch.write("experiment.xenium", R"({"pixel_size": 0.02})");
    writeImage(scratch / "morphology_focus.ome.tif", {2500, 3000}, QImage::Format_Grayscale8,
               fineLines);
    writeImage(scratch / "a_he_image.ome.tif", {100, 50}, QImage::Format_RGB32, redCorner);
    std::ignore = scratch.write("a_he_imagealignment.csv", "0,-100,5000\n100,0,0\n0,0,1\n");
}

void showOnlyTheImage(WindowDriver& app) {
    for (const ui::LayerInfo& info : ui::allLayers()) {
        app.workspace().setLayerVisible(info.layer, info.layer == ui::Layer::Image);
    }
    app.settle();
}

int contrast(const QColor& a, const QColor& b) {
    return std::abs(a.lightness() - b.lightness());
}

int redness(const QColor& colour) {
    return colour.red() - colour.green();
}

} // namespace

class TissueImageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { ui::applyAppearance(Qt::ColorScheme::Light); }

    void sharpensWithTheZoomOnEitherTheme() {
        const Scratch scratch;
        writeFolder(scratch);
        WindowDriver app;
        app.workspace().open(scratch / "");
        app.settle();
        QVERIFY(app.button("Tissue image").isChecked());
        showOnlyTheImage(app);
        for (const auto scheme : {Qt::ColorScheme::Dark, Qt::ColorScheme::Light}) {
            ui::applyAppearance(scheme);
            app.settle();
            const QColor background = ui::Theme::current().background;
            QCOMPARE_GT(contrast(app.colourAt({25, 17}), background), 80);
            QCOMPARE_LT(contrast(app.colourAt({25, 23}), background), 3);
        }
        app.zoomAt({40, 15}, 30);
        app.settle();
        QCOMPARE_GT(contrast(app.colourAt({40.01, 15}), app.colourAt({40.03, 15})), 30);
        QCOMPARE_LT(app.colourAt({40.01, 15}).lightness(), app.colourAt({40.03, 15}).lightness());

        WindowDriver::click(app.button("Tissue image"));
        QCOMPARE(app.colourAt({40.01, 15}), ui::Theme::light().background);
        QVERIFY(!app.find<QComboBox>("image-chooser").isVisible());
    }

    void aTurnedImageIsInOnePlaceOnScreenAndInFigures() {
        const Scratch scratch;
        writeFolder(scratch);
        WindowDriver app;
        app.workspace().open(scratch / "");
        app.settle();
        showOnlyTheImage(app);
        auto& chooser = app.find<QComboBox>("image-chooser");
        QVERIFY(chooser.isVisible());
        QTest::keyClick(&chooser, Qt::Key_Down);
        app.settle();
        app.photograph("image-chooser");
        QCOMPARE(chooser.currentText(), "H&E");

        app.exportTo("export-view", scratch / "image.png");
        const ui::Viewport& viewport = app.view().viewport();
        const QImage png((scratch / "image.png").c_str());
        const ui::TissueFigure figure(ui::FigureSubject::ofView(app.state(), viewport.visible()),
                                      {}, quietJob);
        figure.write(scratch / "image.svg");
        const double ratio = static_cast<double>(png.width()) / figure.page().size.width();
        QImage svg(figure.page().size, QImage::Format_RGB32);
        {
            QPainter painter(&svg);
            QSvgRenderer(QString((scratch / "image.svg").c_str())).render(&painter);
        }
        for (const auto& [point, sign] : {std::pair(Point{53, 97}, 1), std::pair(Point{47, 97}, -1),
                                          std::pair(Point{53, 103}, -1)}) {
            QCOMPARE_GT(sign * redness(app.colourAt(point)), 150);
            QCOMPARE_GT(sign * redness(png.pixel((figure.placeOf(point) * ratio).toPoint())), 150);
            QCOMPARE_GT(sign * redness(svg.pixel(figure.placeOf(point).toPoint())), 150);
        }

        figure.write(scratch / "image.pdf");
        const QString pdf = QString::fromLatin1(readFile(scratch / "image.pdf"));
        QVERIFY(pdf.contains(QRegularExpression(R"(/Subtype /Image\s+/Width 100\s+/Height 50\s)")));

        app.workspace().openDemo();
        app.settle();
        QVERIFY(!chooser.isVisible());
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, app.button("Tissue image"));
    }

    void fieldsOfViewAreOnePicture() {
        const Scratch scratch;
        std::ignore = scratch.write(
            "tx_file.csv", "fov,cell_ID,x_local_px,y_local_px,x_global_px,y_global_px,target\n"
                           "1,1,1,1,1,1,A\n1,1,9,9,9,9,A\n2,1,99,49,199,99,A\n");
        std::filesystem::create_directory(scratch / "CellComposite");
        for (const char* name : {"CellComposite/c_F001.jpg", "CellComposite/c_F002.jpg"}) {
            writeImage(scratch / name, {100, 50}, QImage::Format_RGB32, redCorner);
        }
        WindowDriver app;
        app.workspace().open(scratch / "", {.umPerUnit = 1});
        app.settle();
        app.photograph("fields");
        showOnlyTheImage(app);
        QCOMPARE(app.find<QComboBox>("image-chooser").count(), 1);
        QCOMPARE_GT(redness(app.colourAt({40, 40})), 150);
        QCOMPARE_LT(redness(app.colourAt({60, 10})), -150);
        QCOMPARE_GT(redness(app.colourAt({120, 85})), 150);
        QCOMPARE(app.colourAt({150, 25}), ui::Theme::light().background);
    }

    void damagedPixelsAreReportedOnce() {
        const Scratch scratch;
        writeFolder(scratch);
        std::filesystem::resize_file(scratch / "morphology_focus.ome.tif", 500);
        WindowDriver app;
        const QSignalSpy failures(&app.workspace(), &ui::Workspace::failed);
        app.workspace().open(scratch / "");
        app.settle();
        app.zoomAt({40, 15}, 3);
        app.settle();
        QCOMPARE(failures.size(), 1);
        VERIFY_CONTAINS(failures[0][0].toString(), "morphology_focus.ome.tif: is a damaged");
    }

    void darkTissueOnBrightGlassIsWhatGetsTheColour() {
        const Scratch scratch;
        const auto file = writeImage(scratch / "a.png", {100, 10}, QImage::Format_Grayscale8,
                                     [](int x, int) { return x < 20 ? Qt::darkGray : Qt::white; });
        const ui::Theme theme = ui::Theme::dark();
        const QImage image =
            ui::ImagePictures({TissueImage{.file = file}}, quietJob).overview(theme).image;
        QCOMPARE(image.pixelColor(50, 5), theme.background);
        QCOMPARE_GT(contrast(image.pixelColor(5, 5), theme.background), 80);
    }
};

JUXTA_SUITE(TissueImageTest)

} // namespace juxta::test

#include "tissue_image_test.moc"
