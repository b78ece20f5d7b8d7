#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/appearance.h"

namespace juxta::test {

class TissueImageRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nucleiSitOnTheDapi() {
        const Scratch scratch;
        WindowDriver app;
        app.workspace().open(dataPath("xenium-v3-ileum-bundle"));
        app.settle();
        app.photograph("ileum-opened");
        app.workspace().showStep(ui::Step::Segmentation);
        app.workspace().setLayerVisible(ui::Layer::Transcripts, false);
        ui::applyAppearance(Qt::ColorScheme::Dark);
        app.settle();
        app.photograph("ileum-dark");
        app.exportTo("export-view", scratch / "ileum-figure.png");

        app.workspace().setLayerVisible(ui::Layer::Nuclei, false);
        app.workspace().setLayerVisible(ui::Layer::CellOutlines, false);
        const Ragged<Point>& rings = app.state().dataset->nuclei.rings;
        int brighterInside = 0;
        for (std::size_t ring = 0; ring < rings.size(); ++ring) {
            Box box;
            std::ranges::for_each(rings[ring], [&](Point point) { box.include(point); });
            const Point outside = box.low - Point{1, 1};
            brighterInside +=
                app.colourAt(box.centre()).lightness() > app.colourAt(outside).lightness() ? 1 : 0;
        }
        qInfo() << brighterInside;
        QCOMPARE_GE(brighterInside, 20); // Of 23, some of which have a neighbour there
    }
};

JUXTA_SUITE(TissueImageRealDataTest)

} // namespace juxta::test

#include "tissue_image_real_data_test.moc"
