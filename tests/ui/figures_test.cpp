#include "core/base/random.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "ui/figures/annotations.h"
#include "ui/figures/colouring.h"
#include "ui/figures/density_raster.h"
#include "ui/figures/layers.h"
#include "ui/figures/tissue_figure.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace juxta::test {
namespace {

ui::TissueState twoCells() {
    Dataset dataset{.inMicrometres = true, .cells = cellsAt({{0, 0}, {100, 0}})};
    dataset.cells.types = {.names = {"<b>", "a,\"b & c"}, .codes = {0, 1}};
    ui::TissueState state{.dataset = std::make_shared<Dataset>(dataset),
                          .cellDiameter = 10,
                          .layers = {ui::Layer::CellCentres}};
    state.typeColours = paletteColours(2);
    return state;
}

ui::TissueFigure figureOf(const ui::TissueState& state, const FigureOptions& options = {}) {
    return {{.panels = {{.state = state}}, .box = {.low = {-150, -100}, .high = {250, 100}}},
            options,
            quietJob};
}

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theScaleBarIsTrue() {
        const ui::TissueFigure figure =
            figureOf(twoCells(), {.widthMm = 140, .textPoints = 9, .dpi = 288});
        const QImage image = figure.picture();
        const auto runOf = [&](int row, const QColor& colour) {
            std::vector<int> columns;
            for (int column = 0; column < image.width(); ++column) {
                if (image.pixelColor(column, row) == colour) {
                    columns.push_back(column);
                }
            }
            return std::pair(median(columns), columns.size());
        };
        const int middle = qRound(3 * figure.placeOf({}).y());
        const int apart =
            runOf(middle, ui::categoryColour(1)).first - runOf(middle, ui::categoryColour(0)).first;
        QCOMPARE_GT(apart, 300);
        // The cells are 100 µm apart, and so long is the bar.
        VERIFY_NEAR(runOf(image.height() - 3 * 15, ui::Theme::light().text).second, apart, 2);
    }

    void everyFormatHasTheSizeThatWasAsked() {
        const Scratch scratch;
        const ui::TissueFigure figure =
            figureOf(twoCells(), {.widthMm = 89, .heightMm = 60, .dpi = 300});
        for (const char* name : {"f.png", "f.tif", "f.pdf", "f.svg"}) {
            figure.write(scratch / name);
        }
        for (const char* name : {"f.png", "f.tif"}) {
            const QImage image((scratch / name).c_str());
            VERIFY_NEAR(image.dotsPerMeterX() * 0.0254, 300, 0.1);
            VERIFY_NEAR(image.width() * 25.4 / 300, 89, 0.15);
            VERIFY_NEAR(image.height() * 25.4 / 300, 60, 0.15);
        }
        const auto numberIn = [&](const char* name, const char* pattern) {
            return QRegularExpression(pattern)
                .match(QString::fromLatin1(readFile(scratch / name)))
                .captured(1)
                .toDouble();
        };
        VERIFY_NEAR(numberIn("f.svg", "width=.([0-9.]+)mm"), 89, 0.15);
        VERIFY_NEAR(numberIn("f.pdf", "/MediaBox .0 0 ([0-9.]+)") * 25.4 / 72, 89, 0.2);
        VERIFY_CONTAINS(refusal([&] { figureOf(twoCells(), {.heightMm = 3}); }), "no room");
        VERIFY_CONTAINS(refusal([&] {
                            std::ignore =
                                figureOf(twoCells(), {.widthMm = 1200, .dpi = 2400}).picture();
                        }),
                        "200 million");
    }

    void aClearPageStaysClearUnderASelection() {
        ui::TissueState state = twoCells();
        state.bounds = {.low = {0, 0}, .high = {100, 100}};
        state.selection.cell = 0;
        const auto colourAt = [&](Paper paper, Point point) {
            const ui::TissueFigure figure = figureOf(state, {.paper = paper});
            const QImage image = figure.picture();
            return image.pixelColor((figure.placeOf(point) * image.devicePixelRatio()).toPoint());
        };
        QCOMPARE(colourAt(Paper::Clear, {50, 0}).alpha(), 0);
        QCOMPARE(colourAt(Paper::Clear, {0, 0}), ui::figure2::query);
        VERIFY_NEAR(colourAt(Paper::Clear, {100, 0}).alphaF(), 0.34, 0.01);
        QCOMPARE_LT(colourAt(Paper::Dark, {50, 0}).lightness(), 40);
    }

    void aLongLegendMakesThePageTaller() {
        const Scratch scratch;
        Dataset dataset = simulated(200);
        dataset.cells.types.names.clear();
        for (int type = 0; type < 60; ++type) {
            dataset.cells.types.names.push_back("Excitatory neuron " + std::to_string(type));
        }
        ui::TissueState state = twoCells();
        state.dataset = std::make_shared<Dataset>(dataset);
        state.typeColours = paletteColours(60);
        figureOf(state, {.widthMm = 89}).write(scratch / "f.svg");
        VERIFY_CONTAINS(readFile(scratch / "f.svg").c_str(), ">Excitatory neuron 59<");
    }

    void namesStayEditableTextInSvg() {
        const Scratch scratch;
        figureOf(twoCells(), {.widthMm = 140, .textPoints = 9}).write(scratch / "f.svg");
        QXmlStreamReader reader(QByteArray::fromStdString(readFile(scratch / "f.svg")));
        QStringList texts;
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
                texts << reader.readElementText();
            }
        }
        QVERIFY(!reader.hasError());
        QCOMPARE(texts, (QStringList{"100 µm", "Cell type", "<b>", "a,\"b & c"}));
        VERIFY_CONTAINS(refusal([&] { figureOf(twoCells()).write(scratch / "f.bmp"); }),
                        "not a figure format");
    }

    void aFragmentIsDashedAndExplained() {
        Dataset dataset{.cells = cellsAt({{7, 7}, {27, 7}})};
        dataset.cells.ids = {"a", "fragment-1"};
        dataset.cellOutlines = {
            .rings = Ragged<Point>::from({{{0, 0}, {14, 0}, {14, 14}, {0, 14}},
                                          {{20, 0}, {35, 0}, {35, 0}, {35, 13}, {20, 13}}}),
            .owners = {.names = dataset.cells.ids, .codes = {0, 1}}};
        const ui::TissueState state{.dataset = std::make_shared<Dataset>(dataset),
                                    .typeColours =
                                        paletteColours(dataset.cells.types.names.size())};
        const ui::Drawing drawing =
            ui::drawCellOutlines({.state = state, .theme = ui::Theme::light()});
        QCOMPARE(std::get<ui::Paths>(drawing.shapes[0]).points.size(), 1U);
        const Ragged<Point>& dashes = std::get<ui::Paths>(drawing.shapes[1]).points;
        QCOMPARE(dashes.size(), 14U);
        for (std::size_t dash = 0; dash < dashes.size(); ++dash) {
            double length = 0;
            for (std::size_t i = 1; i < dashes[dash].size(); ++i) {
                length += distance(dashes[dash][i - 1], dashes[dash][i]);
            }
            VERIFY_NEAR(length, 2, 1e-9);
            QCOMPARE_GE(dashes[dash].front().x, 20);
        }
        QCOMPARE(drawing.legends.back().back().text, "Fragment: no nucleus");
    }

    void tenRareTranscriptsShowAmongAMillion() {
        constexpr std::size_t count = 1'000'000;
        Random random(1);
        const auto transcripts = std::make_shared<Transcripts>(Transcripts{
            .ids = std::vector<std::uint64_t>(count), .genes = {.names = {"Common", "Rare"}}});
        for (std::size_t row = 0; row < count; ++row) {
            // Three times as dense on the right.
            transcripts->x.push_back(
                static_cast<float>(random.uniform(0, 150) + (random.chance(0.75) ? 150 : 0) - 100));
            transcripts->y.push_back(static_cast<float>(random.uniform(-100, 100)));
            transcripts->genes.codes.push_back(row % (count / 10) == 7 ? 1 : 0);
        }
        const ui::TissueState state{
            .dataset = std::make_shared<Dataset>(Dataset{
                .expression = {.genes = transcripts->genes.names}, .transcripts = transcripts}),
            .layers = {ui::Layer::Transcripts},
            .colourBy = ui::ColourBy::Gene,
            .gene = 1};
        const ui::TissueFigure figure = figureOf(state, {.widthMm = 100, .dpi = 200});
        const QImage image = figure.picture();
        const auto colourAt = [&](Point point) {
            return image.pixelColor(
                (figure.placeOf(point) * image.devicePixelRatio() - QPointF(0.5, 0.5)).toPoint());
        };
        for (std::size_t row = 7; row < count; row += count / 10) {
            QCOMPARE(colourAt(transcripts->position(row)), ui::geneColour(0));
        }
        const auto inkAround = [&](double x) {
            int ink = 0;
            for (int y = -80; y < 60; ++y) {
                ink += 255 - colourAt({x, static_cast<double>(y)}).lightness();
            }
            return ink;
        };
        VERIFY_NEAR(static_cast<double>(inkAround(120)) / inkAround(-20), 2.6, 0.5);
        QCOMPARE(inkAround(230), 0);
    }

    void denseShapesCoverWhatTheyWouldOneByOne() {
        const auto inkOf = [](const ui::Picture& picture) {
            double sum = 0;
            for (int pixel = 0; pixel < picture.image.width() * picture.image.height(); ++pixel) {
                sum += picture.image
                           .pixelColor(pixel % picture.image.width(), pixel / picture.image.width())
                           .alphaF();
            }
            return sum;
        };
        const auto rasterOf = [](ui::Paths::Style style, double scale) {
            ui::Paths triangle{.style = style};
            triangle.add(std::array{Point{10.2, 10.4}, Point{40.2, 10.4}, Point{10.2, 50.4}},
                         0xff112233);
            ui::DensityRaster raster({.low = {0, 0}, .high = {100, 100}}, scale, 1);
            raster.add(triangle);
            return raster.picture();
        };
        using enum ui::Paths::Style;
        VERIFY_NEAR(inkOf(rasterOf(Filled, 1)), 600, 3);
        VERIFY_NEAR(inkOf(rasterOf(Filled, 0.02)), 600 * 0.02 * 0.02, 0.02);
        VERIFY_NEAR(inkOf(rasterOf(Open, 1)), 30 + 40,
                    3); // A slanting line covers its pixels more than wholly
        QCOMPARE(rasterOf(Filled, 1).image.pixel(15, 15), 0xff112233);
    }

    void aViewportUndoesItsOwnTurns() {
        for (int way = 0; way < 8; ++way) {
            const ui::Viewport view{.centre = {5, 7},
                                    .scale = 2,
                                    .size = {300, 100},
                                    .orientation = {way % 4, way >= 4}};
            QCOMPARE(view.toTissue(view.toScreen({11, -3})), (Point{11, -3}));
            QCOMPARE(view.rectOf(view.visible()), QRectF(0, 0, 300, 100));
        }
        QCOMPARE(
            (ui::Viewport{.size = {0, 0}, .orientation = {.quarterTurns = 1}}.toScreen({1, 0})),
            QPointF(0, 1));
    }
};

JUXTA_SUITE(FiguresTest)

} // namespace juxta::test

#include "figures_test.moc"
