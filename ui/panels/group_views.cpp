// The views of a comparison of groups of samples.
#include "core/results/group_tables.h"
#include "core/samples/composition_chart.h"
#include "ui/panels/result_table.h"
#include "ui/panels/samples_page.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_view.h"
#include "ui/state/qt_text.h"

namespace juxta::ui {
namespace {

using Result = std::shared_ptr<const GroupComparison>;
using Headings = std::vector<ResultTable::Heading>;

QString tr(const char* text) {
    return SamplesPage::tr(text);
}

/// After those that name the row. `measure` is what is averaged over a group's samples.
Headings withNumbers(Headings headings, const GroupComparison& result, const QString& measure,
                     const QWidget& table, bool scaled = false) {
    const auto meanOf = [&](const char* column, const std::string& group) {
        return ResultTable::Heading{
            column, table.fontMetrics().elidedText(qs(group), Qt::ElideMiddle, 70) + tr("\nmean"),
            tr("%1, averaged over the samples of %2").arg(measure, qs(group))};
    };
    headings.insert(headings.end(), {{"log2_fold", scaled ? tr("Change") : tr("log2\nfold"),
                                      tr("Above zero where %1 has more than %2")
                                          .arg(qs(result.secondName), qs(result.firstName))},
                                     {"fdr", tr("FDR"), tr("With each sample as one replicate")},
                                     meanOf("second_mean", result.secondName),
                                     meanOf("first_mean", result.firstName)});
    return headings;
}

void addTable(ResultPane& pane, ResultTable* table, const QString& title,
              const QString& explanation, QWidget* controls = nullptr) {
    pane.addView({.name = table->objectName(),
                  .title = title,
                  .content = table,
                  .controls = controls,
                  .table = [table] { return table->columns(); }})
        ->setText(explanation + tr(" Samples, not cells, are the replicates."));
}

void addGenes(ResultPane& pane, Workspace& workspace, const Result& result) {
    auto* table = new ResultTable("group-genes");
    const auto show = [table, result](std::int32_t type) {
        GroupComparison part{.firstName = result->firstName,
                             .secondName = result->secondName,
                             .samples = result->samples,
                             .firstCount = result->firstCount,
                             .types = result->types,
                             .scaled = result->scaled};
        std::ranges::copy_if(result->genes, std::back_inserter(part.genes),
                             [type](const GroupDifference& gene) { return gene.type == type; });
        table->setColumns(
            groupGeneTable(part),
            withNumbers({{"gene", tr("Gene"), {}}}, part,
                        part.scaled ? tr("The scaled value") : tr("log2 of counts per million"),
                        *table, part.scaled));
    };
    QObject::connect(
        table, &ResultTable::rowChosen, &workspace, [table, &workspace](std::size_t row) {
            const auto column = std::ranges::find(table->columns(), "gene", &Column::name);
            const std::vector<std::string>& genes = workspace.state().dataset->expression.genes;
            const auto gene = std::ranges::find(genes, std::get<Labels>(column->values)[row]);
            if (gene != genes.end()) {
                workspace.setColours(ColourBy::Gene, gene - genes.begin());
            }
        });
    const auto offered = [result](std::int32_t type) {
        return std::ranges::find(result->genes, type, &GroupDifference::type) !=
               result->genes.end();
    };
    addTable(pane, table, tr("Genes"), tr("Click a gene to colour the tissue by it."),
             typeChooser("group-genes-type", result->types, offered, show));
}

} // namespace

void addGroupViews(ResultPane& pane, Workspace& workspace, const Result& result) {
    if (result->composition.empty()) {
        addGenes(pane, workspace, result);
        return;
    }
    auto* chart = new ChartView;
    chart->setChart([result](const ChartTheme& theme) { return compositionChart(*result, theme); });
    pane.addView({.name = "group-composition",
                  .title = tr("Composition"),
                  .content = chart,
                  .table = [result] { return groupCompositionTable(*result); }})
        ->hide();
    addGenes(pane, workspace, result);

    auto* contacts = new ResultTable("group-contacts");
    contacts->setColumns(groupContactTable(*result),
                         withNumbers({{"type", tr("Type"), {}}, {"other_type", tr("With"), {}}},
                                     *result, tr("log2 of observed over expected contacts"),
                                     *contacts));
    addTable(pane, contacts, tr("Contacts"),
             tr("How much more often two types touch than their numbers would suggest."));

    auto* messages = new ResultTable("group-signals");
    messages->setColumns(groupSignalTable(*result),
                         withNumbers({{"sender", tr("Sender"), {}},
                                      {"receiver", tr("Receiver"), {}},
                                      {"ligand", tr("Ligand"), {}},
                                      {"receptor", tr("Receptor"), {}}},
                                     *result, tr("log2 of ligand × receptor over its shuffles"),
                                     *messages));
    addTable(pane, messages, tr("Signals"),
             messages->model()->rowCount() == 0
                 ? tr("No signal could be tested in these samples.")
                 : tr("Ligand × receptor over the contacts, against shuffled cells."));
}

} // namespace juxta::ui
