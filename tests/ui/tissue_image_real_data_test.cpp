#include "core/spatial/polygon.h"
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
        const Dataset& dataset = *app.state().dataset;
        const Point cluster = *std::ranges::max_element(dataset.cells.positions, {}, &Point::x);
        app.view().reveal(cluster);
        app.zoomAt(cluster, 3);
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
        app.settle();
        const QImage frame = app.frame();
        const auto stainInNuclei = [&](Point shift) {
            int sum = 0;
            for (std::size_t nucleus = 0; nucleus < dataset.nuclei.size(); ++nucleus) {
                const Point centre = momentsOf(dataset.nuclei.rings[nucleus]).centre;
                if (distance(centre, cluster) < 25) {
                    const QPointF pixel = app.view().viewport().toScreen(centre + shift);
                    sum += qBlue(frame.pixel((pixel * frame.devicePixelRatio()).toPoint()));
                }
            }
            return sum;
        };
        for (const Point shift : {Point{2, 0}, Point{-2, 0}, Point{0, 2}, Point{0, -2}}) {
            QCOMPARE_GT(stainInNuclei({}), stainInNuclei(shift));
        }
    }
};

JUXTA_SUITE(TissueImageRealDataTest)

} // namespace juxta::test

#include "tissue_image_real_data_test.moc"
