#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/figures/extent.h"
#include "ui/figures/layers.h"
#include "ui/figures/tissue_figure.h"

#include <QGuiApplication>
#include <format>
#include <map>
#include <ranges>

namespace juxta::cli {
namespace {

using ui::Layer;

std::vector<std::string> splitAtCommas(const std::string& list) {
    std::vector<std::string> items;
    for (const auto item : std::views::split(list, ',')) {
        items.emplace_back(trimmed(std::string_view(item.begin(), item.end())));
    }
    return items;
}

std::uint32_t positionOf(const std::string& name, const std::vector<std::string>& names,
                         const char* what) {
    auto found = std::ranges::find(names, name);
    found = found != names.end() ? found : std::ranges::find(names, lowerCase(name), lowerCase);
    if (found == names.end()) {
        throw InputError(std::format(R"(The data has no {} "{}".)", what, name));
    }
    return found - names.begin();
}

class Figure : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "figure",
                .summary = "Draw the tissue, or the neighbourhood of a cell.",
                .output = "The file to write: .pdf, .svg, .png or .tif."};
    }

    Settings settings() override {
        Settings all = {
            {.key = "layers",
             .help = "Some of image, bodies, transcripts, nuclei, outlines, edges and centres, "
                     "with commas between them.",
             .target = &layers_},
            {.key = "colour-by",
             .help = "What gives a cell its colour.",
             .target = Choice::of(colouring_, {{"type", ""}, {"cell", ""}, {"sample", ""}})},
            {.key = "gene", .help = "Colours by this gene instead.", .target = &gene_},
            {.key = "box", .help = "The part to draw, as left,top,right,bottom.", .target = &box_},
            {.key = "cell",
             .help = "Draws the three panels of this cell's neighbourhood.",
             .target = &cell_}};
        std::ranges::move(settingsOf(options_), std::back_inserter(all));
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        std::string name = "juxta-cli";
        char* values = name.data();
        int count = 1;
        const QGuiApplication forFonts(count, &values);

        const ui::TissueState state = stateOf(arguments);
        refuseToOverwrite(arguments.output, state.dataset->sources);
        ui::FigureSubject subject =
            cell_.empty() ? ui::FigureSubject::ofView(state, state.bounds.grown(state.cellDiameter))
                          : ui::FigureSubject::ofNeighbourhood(
                                state, positionOf(cell_, state.dataset->cells.ids, "cell"));
        if (!box_.empty()) {
            subject.box = chosenBox();
        }
        arguments.job.report("Drawing");
        ui::TissueFigure(subject, options_, arguments.job).write(arguments.output);
    }

private:
    [[nodiscard]] ui::TissueState stateOf(const Arguments& arguments) const {
        const auto dataset = std::make_shared<Dataset>(openAndReport(arguments));
        const Cells& cells = dataset->cells;
        const ui::Extent extent =
            ui::extentOf(*dataset, PointIndex(cells.positions), arguments.job);
        ui::TissueState state{.dataset = dataset,
                              .typeColours = paletteColours(cells.types.names.size()),
                              .bounds = extent.bounds,
                              .cellDiameter = extent.cellDiameter,
                              .layers = chosenLayers(*dataset),
                              .colourBy =
                                  std::array{ui::ColourBy::CellType, ui::ColourBy::Cell,
                                             ui::ColourBy::Sample}[static_cast<int>(colouring_)]};
        if (!gene_.empty()) {
            state.colourBy = ui::ColourBy::Gene;
            state.gene = positionOf(gene_, dataset->expression.genes, "gene");
        }
        if (cells.size() > 0 && (state.layers.contains(Layer::Network) || !cell_.empty())) {
            state.graph = std::make_shared<CellGraph>(
                buildCellGraph(cells, graphOptions_, arguments.run, arguments.job));
        }
        for (const Layer layer : state.layers) {
            if (const ui::LayerInfo& info = ui::allLayers()[static_cast<int>(layer)];
                !info.available(state)) {
                throw InputError(
                    std::format(R"(The data has nothing for the layer "{}". Give other --layers.)",
                                info.label.toStdString()));
            }
        }
        return state;
    }

    [[nodiscard]] std::set<Layer> chosenLayers(const Dataset& dataset) const {
        if (layers_.empty()) {
            if (dataset.cells.size() == 0) {
                return {Layer::Transcripts};
            }
            return {dataset.cellOutlines.size() > 0 ? Layer::CellBodies : Layer::CellCentres};
        }
        static const std::map<std::string, Layer> named = {{"image", Layer::Image},
                                                           {"bodies", Layer::CellBodies},
                                                           {"transcripts", Layer::Transcripts},
                                                           {"nuclei", Layer::Nuclei},
                                                           {"outlines", Layer::CellOutlines},
                                                           {"edges", Layer::Network},
                                                           {"centres", Layer::CellCentres}};
        std::set<Layer> layers;
        for (const std::string& name : splitAtCommas(lowerCase(layers_))) {
            if (!named.contains(name)) {
                throw InputError(
                    std::format(R"("{}" is no layer. juxta-cli figure --help lists them.)", name));
            }
            layers.insert(named.at(name));
        }
        return layers;
    }

    [[nodiscard]] Box chosenBox() const {
        std::vector<double> sides;
        for (const std::string& side : splitAtCommas(box_)) {
            sides.push_back(parseNumber(side).value_or(NAN));
        }
        const auto spans = [&](int axis) {
            return sides[axis + 2] - sides[axis] > 1e-6 && sides[axis + 2] - sides[axis] < 1e15;
        };
        if (sides.size() != 4 || !spans(0) || !spans(1)) {
            throw InputError(
                "--box takes four numbers, left,top,right,bottom, such as 0,0,500,300.");
        }
        return {.low = {sides[0], sides[1]}, .high = {sides[2], sides[3]}};
    }

    enum class Colouring : std::uint8_t { Type, Cell, Sample };
    Colouring colouring_ = Colouring::Type;
    std::string layers_;
    std::string gene_;
    std::string box_;
    std::string cell_;
    FigureOptions options_;
    GraphOptions graphOptions_;
};

} // namespace

std::unique_ptr<Command> figureCommand() {
    return std::make_unique<Figure>();
}

} // namespace juxta::cli
