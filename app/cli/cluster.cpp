#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/cell_types/embedding.h"
#include "core/cell_types/label_transfer.h"
#include "core/cell_types/marker_chart.h"
#include "core/io/output_file.h"
#include "core/results/folders.h"
#include "core/results/type_tables.h"

#include <format>
#include <iostream>

namespace juxta::cli {
namespace {

void printTypes(const Expression& expression, const Labels& types, const Contrasts& contrasts) {
    const IndexRows members = groupByLabel(types.codes, types.names.size());
    for (std::size_t type = 0; type < members.size(); ++type) {
        std::cerr << std::format("{:<20}{:>16} ", types.names[type],
                                 counted(members[type].size(), "cell"));
        for (const std::uint32_t gene : markersOf(contrasts[type], 5)) {
            std::cerr << ' ' << expression.genes[gene];
        }
        std::cerr << '\n';
    }
}

class Cluster : public Command {
public:
    [[nodiscard]] Description describe() const override {
        return {.name = "cluster",
                .summary = "Find cell types and their marker genes.",
                .output = "The folder for the results."};
    }

    Settings settings() override {
        Settings all = settingsOf(options_);
        all.push_back({.key = "reference",
                       .help = "Takes the types from single cells, in an .h5ad file or a table, "
                               "in place of clustering.",
                       .target = &reference_});
        return all;
    }

    void run(const Arguments& arguments) override {
        const Job& job = arguments.job;
        Dataset dataset = openAndReport(arguments);
        const Expression& expression = dataset.expression;
        if (dataset.cells.size() == 0 || expression.genes.empty()) {
            throw InputError(
                dataset.name, "",
                "has no cells with expression. Segment it first, and open the result.");
        }
        TransferredLabels found;
        if (!reference_.empty()) {
            dataset.sources.push_back(reference_);
            found = transferLabels(expression, reference_, options_, arguments.run, job);
        }
        const ExpressionSpace space = expressionSpace(expression, options_, arguments.run, job);
        if (reference_.empty()) {
            found = {.types = clusterCells(expression, space, options_, arguments.run, job),
                     .notices = space.notices};
        }
        printNotes(found.notices);
        if (found.types.names.empty()) {
            throw InputError(dataset.name, "",
                             "no cell could be given a type. See the notes above.");
        }
        dataset.cells.types = found.types;

        Columns cells = cellTypeTable(dataset.cells);
        std::ranges::move(
            embeddingColumns(dataset.cells.size(), space, embedCells(space, arguments.run, job)),
            std::back_inserter(cells));
        if (!reference_.empty()) {
            cells.push_back({"confidence", std::move(found.confidence)});
        }
        const Contrasts contrasts = contrastGroups(expression, found.types, job);
        exportTable(arguments.output / "cell_types.csv", cells, dataset, job);
        exportTable(arguments.output / "markers.csv",
                    markerTable(expression, found.types, contrasts), dataset, job);
        writeTextFile(arguments.output / "markers.svg",
                      toSvg(markerChart(expression, found.types, paletteColours(contrasts.size()),
                                        contrasts, lightTheme)));
        printTypes(expression, found.types, contrasts);
    }

private:
    ClusterOptions options_;
    std::filesystem::path reference_;
};

} // namespace

std::unique_ptr<Command> clusterCommand() {
    return std::make_unique<Cluster>();
}

} // namespace juxta::cli
