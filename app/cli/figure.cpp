#include "app/cli/command.h"
#include "app/cli/fonts.h"
#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/figures/layers.h"
#include "ui/figures/saved_view.h"
#include "ui/figures/tissue_figure.h"

#include <format>

namespace juxta::cli {
namespace {

using ui::Layer;

std::vector<std::string> splitAtCommas(const std::string& list) {
    std::vector<std::string> items;
    for (const QString& item : QString::fromStdString(list).split(',')) {
        items.push_back(item.trimmed().toStdString());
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
             .help = "Some of image, bodies, transcripts, nuclei, outlines, edges, reconstruction, "
                     "centres and regions, with commas between them.",
             .target = &layers_},
            {.key = "colour-by",
             .help = "What gives a cell its colour.",
             .target = Choice::of(colouring_,
                                  {{"auto", ""}, {"type", ""}, {"cell", ""}, {"sample", ""}})},
            {.key = "gene",
             .help = "Colours by this gene instead, or by several with commas between them.",
             .target = &gene_},
            {.key = "box", .help = "The part to draw, as left,top,right,bottom.", .target = &box_},
            {.key = "cell",
             .help = "Draws the three panels of this cell's neighbourhood.",
             .target = &cell_}};
        std::ranges::move(settingsOf(options_), std::back_inserter(all));
        std::ranges::move(settingsOf(graphOptions_), std::back_inserter(all));
        return all;
    }

    void run(const Arguments& arguments) override {
        const Fonts fonts;
        const Project project = withChoices(openWithResults(arguments), arguments.run);
        ui::TissueState state = ui::stateOf(project, arguments.job);
        refuseToOverwrite(arguments.output, state.dataset->sources);
        if (!gene_.empty()) {
            const std::vector<std::string>& genes = state.dataset->expression.genes;
            state.display.moreGenes.clear();
            for (const std::string& name : splitAtCommas(gene_)) {
                state.display.moreGenes.push_back(genes[positionOf(name, genes, "gene")]);
            }
            state.gene = positionOf(state.display.moreGenes.front(), genes, "gene");
            state.display.moreGenes.erase(state.display.moreGenes.begin());
        }
        for (const Layer layer : layers_.empty() ? std::set<Layer>() : state.layers) {
            if (const ui::LayerInfo& info = ui::infoOf(layer); !info.available(state)) {
                throw InputError(std::format(
                    R"(The data has nothing for the layer "{}". Give other --layers.)", info.key));
            }
        }
        const Box whole = state.bounds.grown(state.cellDiameter);
        ui::FigureSubject subject =
            !cell_.empty() && state.selection.cell
                ? ui::FigureSubject::ofNeighbourhood(state, *state.selection.cell)
                : ui::FigureSubject::ofView(state,
                                            project.view.box.empty() ? whole : project.view.box);
        if (!box_.empty()) {
            subject.box = chosenBox();
        }
        arguments.job.report("Drawing");
        ui::TissueFigure(subject, options_, arguments.job).write(arguments.output);
    }

private:
    /// The flags overrule a project's view.
    [[nodiscard]] Project withChoices(Project project, const RunOptions& run) const {
        const Dataset& dataset = *project.inUse().dataset;
        SavedView& view = project.view;
        if (view.colourBy.empty()) {
            const char* cells = dataset.cellOutlines.size() > 0 ? "bodies" : "centres";
            view.layers = {dataset.cells.size() > 0 ? cells : "transcripts"};
            view.colourBy = "type";
            project.settings.run = run;
        }
        view.colourBy = gene_.empty() ? view.colourBy : "gene";
        if (colouring_ != Colouring::Automatic) {
            view.colourBy = std::array{"", "type", "cell", "sample"}[static_cast<int>(colouring_)];
        }
        if (!layers_.empty()) {
            view.layers = splitAtCommas(lowerCase(layers_));
        }
        for (const std::string& name : view.layers) {
            if (name.empty() ||
                std::ranges::count(ui::allLayers(), name, [](const ui::LayerInfo& info) {
                    return std::string(info.key);
                }) == 0) {
                throw InputError(
                    std::format(R"("{}" is no layer. juxta-cli figure --help lists them.)", name));
            }
        }
        if (!cell_.empty()) {
            view.selectedCell = dataset.cells.ids[positionOf(cell_, dataset.cells.ids, "cell")];
        }
        if (graphOptions_ != GraphOptions()) {
            project.settings.graph = graphOptions_;
        }
        return project;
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

    enum class Colouring : std::uint8_t { Automatic, Type, Cell, Sample };
    Colouring colouring_ = Colouring::Automatic;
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
