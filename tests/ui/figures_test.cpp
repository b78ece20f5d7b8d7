#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "ui/figures/annotations.h"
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

    void thinningIsDeclaredAndSparesTheChosenGene() {
        const ui::TissueState state{.dataset = std::make_shared<Dataset>(simulated(100)),
                                    .colourBy = ui::ColourBy::Gene,
                                    .gene = 3};
        const ui::Drawing drawing =
            ui::drawTranscripts({.state = state,
                                 .theme = ui::Theme::light(),
                                 .visible = {.low = {-1e4, -1e4}, .high = {1e4, 1e4}},
                                 .mostTranscripts = 1000});
        QCOMPARE_LE(std::get<ui::Markers>(drawing.shapes[0]).positions.size(), 1000U);
        QCOMPARE(std::ssize(std::get<ui::Markers>(drawing.shapes[1]).positions),
                 std::ranges::count(state.dataset->transcripts->genes.codes, 3));
        VERIFY_CONTAINS(drawing.legends.back().back().text, "at this zoom");
    }
};

JUXTA_SUITE(FiguresTest)

} // namespace juxta::test

#include "figures_test.moc"
