#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "ui/figures/annotations.h"
#include "ui/figures/layers.h"
#include "ui/figures/tissue_figure.h"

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

constexpr ui::Viewport view{.centre = {100, 0}, .scale = 1.1, .size = {600, 300}};

} // namespace

class FiguresTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theScaleBarIsTrue() {
        const Scratch scratch;
        ui::writeTissueFigure(scratch / "f.png", twoCells(), view, quietJob);
        const QImage image((scratch / "f.png").c_str());
        const auto runOf = [&](int row, const QColor& colour) {
            std::vector<int> columns;
            for (int column = 0; column < image.width(); ++column) {
                if (image.pixelColor(column, row) == colour) {
                    columns.push_back(column);
                }
            }
            return std::pair(median(columns), columns.size());
        };
        const int apart =
            runOf(450, ui::categoryColour(1)).first - runOf(450, ui::categoryColour(0)).first;
        QCOMPARE(ui::scaleBarLength(view), 100.0);
        VERIFY_NEAR(apart, 330, 1);
        VERIFY_NEAR(runOf(3 * 285, ui::Theme::light().text).second, apart, 2);
    }

    void namesStayEditableTextInSvg() {
        const Scratch scratch;
        ui::writeTissueFigure(scratch / "f.svg", twoCells(), view, quietJob);
        QXmlStreamReader reader(QByteArray::fromStdString(readFile(scratch / "f.svg")));
        QStringList texts;
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
                texts << reader.readElementText();
            }
        }
        QVERIFY(!reader.hasError());
        QCOMPARE(texts, (QStringList{"Cell type", "<b>", "a,\"b & c", "100 µm"}));
        VERIFY_CONTAINS(
            refusal([&] { ui::writeTissueFigure(scratch / "f.bmp", twoCells(), view, quietJob); }),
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
