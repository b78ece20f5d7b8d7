#include "ui/panels/signal_panel.h"

#include "core/base/text.h"
#include "core/results/folders.h"
#include "core/results/signalling_tables.h"
#include "ui/figures/lit_contacts.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/result_table.h"
#include "ui/panels/signalling_step.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace juxta::ui {
namespace {

QString tr(const char* text) {
    return SignalPanel::tr(text);
}

/// Each word must be part of a type or a gene.
std::vector<std::uint32_t> rowsMatching(const SignallingResult& result, std::size_t count,
                                        const QString& text) {
    std::vector<std::uint32_t> rows(count);
    std::iota(rows.begin(), rows.end(), 0);
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        const auto matches = [&](const std::vector<std::string>& names) {
            std::vector<bool> has(names.size());
            for (std::size_t name = 0; name < names.size(); ++name) {
                has[name] = qs(names[name]).contains(word, Qt::CaseInsensitive);
            }
            return has;
        };
        const std::vector<bool> type = matches(result.types.names);
        const std::vector<bool> partner = matches(result.levels->panel.partners);
        std::erase_if(rows, [&](std::uint32_t row) {
            const Signal& signal = result.tested[row];
            const auto [ligand, receptor] = result.levels->panel.pairs[signal.pair];
            return !type[signal.sender] && !type[signal.receiver] && !partner[ligand] &&
                   !partner[receptor];
        });
    }
    return rows;
}

/// The exported columns, and the verdicts in words.
Columns shownColumns(const SignallingResult& result, std::span<const std::uint32_t> rows) {
    std::vector<double> folds(rows.size());
    LabelsBuilder spillOver;
    LabelsBuilder holds;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const Signal& signal = result.tested[rows[row]];
        folds[row] = signal.observed / signal.expected;
        const char* doubt = signal.maySpillOver() ? "Possible" : "Not seen";
        spillOver.add(std::isnan(signal.spillOver) ? "" : doubt);
        const char* verdict = signal.otherFdr <= result.options.fdr ? "Yes" : "No";
        verdict = std::isnan(signal.otherFdr) ? "Not tested" : verdict;
        holds.add(rows[row] < result.found ? verdict : "");
    }
    Columns columns = signalTable(result, take(result.tested, rows));
    columns.push_back({"fold", std::move(folds)});
    columns.push_back({"spill-over", std::move(spillOver.labels)});
    if (!result.otherName.empty()) {
        columns.push_back({"holds", std::move(holds.labels)});
    }
    return columns;
}

/// What a narrow window cuts off comes last.
std::vector<ResultTable::Heading> headingsFor(const SignallingResult& result) {
    return {
        {"sender_type", tr("Sender"), tr("The type of the cells with the ligand.")},
        {"receiver_type", tr("Receiver"), tr("The type of the cells with the receptor.")},
        {"ligand", tr("Ligand"), {}},
        {"receptor", tr("Receptor"), tr("A complex, such as A+B, needs all its subunits.")},
        {"fold", tr("Fold"),
         tr("Ligand times receptor over the contacts, against cells of the same types shuffled "
            "within their patch of tissue. 1 is chance.")},
        {"fdr", tr("FDR"),
         tr("The share of false discoveries to expect among the signals this strong or stronger.")},
        {"spill-over", tr("Spill-over"),
         tr("Possible: transcripts given to the wrong one of the two cells could explain half of "
            "the excess or more.")},
        {"holds", tr("In both"),
         tr("Whether it is also found in the other segmentation: %1.").arg(qs(result.otherName))},
        {"contacts", tr("Contacts"),
         tr("Proximal edges from a sender to a receiver. The active ones, with both the ligand and "
            "the "
            "receptor, are lit on the tissue.")},
        {"p_value", tr("p"), tr("How likely so high a value is by chance, for this test alone.")}};
}

} // namespace

SignalPanel::SignalPanel(Workspace& workspace)
    : workspace_(&workspace), search_(new QLineEdit), all_(new QCheckBox(tr("All tested"))),
      count_(mutedLabel()), table_(new ResultTable("signals")), explanation_(mutedLabel()) {
    search_->setObjectName("signal-search");
    search_->setPlaceholderText(tr("Filter by type or gene"));
    search_->setClearButtonEnabled(true);
    all_->setObjectName("all-signals");
    all_->setToolTip(tr("Also list those that are not within the FDR"));
    count_->setObjectName("signal-count");
    count_->setWordWrap(false);
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    explanation_->setObjectName("signals-explanation");
    explanation_->setContentsMargins(6, 2, 6, 4);
    explanation_->setAlignment(Qt::AlignTop);
    auto* save = new QPushButton(icon("export"), tr("Export…"));
    save->setObjectName("export-shown-signals");
    save->setToolTip(tr("Export the rows shown"));

    auto* filters = new QHBoxLayout;
    filters->setContentsMargins(6, 6, 6, 0);
    filters->setSpacing(6);
    filters->addWidget(search_, 1);
    filters->addWidget(all_);
    filters->addWidget(count_, 1);
    filters->addWidget(save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addLayout(filters);
    layout->addWidget(table_, 1000);
    layout->addWidget(explanation_, 1);

    connect(search_, &QLineEdit::textChanged, this, &SignalPanel::fill);
    connect(all_, &QCheckBox::toggled, this, &SignalPanel::fill);
    connect(save, &QPushButton::clicked, this, &SignalPanel::exportRows);
    connect(table_, &ResultTable::rowChosen, this, [this](std::size_t row) {
        const QScopedValueRollback guard(choosing_, true);
        workspace_->select(lightSignal(*result_, result_->tested[rows_[row]]));
    });
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        if (workspace_->state().signalling != result_) {
            result_ = workspace_->state().signalling;
            fill();
        } else if (changes.testAnyFlags(Change::Selection | Change::Types) && !choosing_) {
            markLitRow();
        }
    });
    keepFresh(workspace, this, [this, save] {
        save->setEnabled(!rows_.empty() && !workspace_->jobs().busy());
        explain();
    });
    connect(table_->model(), &QAbstractItemModel::modelReset, save,
            [this, save] { save->setEnabled(!rows_.empty() && !workspace_->jobs().busy()); });
}

void SignalPanel::fill() {
    if (result_) {
        rows_ = rowsMatching(*result_, all_->isChecked() ? result_->tested.size() : result_->found,
                             search_->text());
        table_->setColumns(shownColumns(*result_, rows_), headingsFor(*result_));
        count_->setText(qs(counted(rows_.size(), all_->isChecked() ? "test" : "signal")));
    } else {
        rows_.clear();
        table_->setColumns({}, {});
        count_->clear();
    }
    markLitRow();
    explain();
}

void SignalPanel::explain() {
    QString text = tr("Looking for signals…");
    if (result_) {
        text = staleSignalsWarning(*workspace_);
        if (rows_.empty()) {
            const bool filtered =
                result_->found > 0 || (all_->isChecked() && !result_->tested.empty());
            text += filtered ? tr("No row matches the filter.") : qs(whyNoSignals(*result_));
            if (!filtered && !result_->tested.empty()) {
                text += tr(" Tick All tested to see which came closest.");
            }
        }
    }
    table_->setHidden(rows_.empty());
    explanation_->setText(text);
    explanation_->setHidden(text.isEmpty());
}

void SignalPanel::markLitRow() {
    const auto row = std::ranges::find(rows_, litSignal(workspace_->state()));
    table_->showRow(row != rows_.end() ? std::optional<std::size_t>(row - rows_.begin())
                                       : std::nullopt);
}

void SignalPanel::exportRows() {
    askWhereToSave(
        window(), tr("Export"), "signals", tableFormats(),
        [workspace = workspace_, result = result_, rows = rows_](const QString& path) {
            workspace->startExport(path, [=, dataset = workspace->state().dataset](const Job& job) {
                exportTable(toPath(path), signalTable(*result, take(result->tested, rows)),
                            *dataset, job);
            });
        });
}

} // namespace juxta::ui
