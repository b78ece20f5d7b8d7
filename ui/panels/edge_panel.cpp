#include "ui/panels/edge_panel.h"

#include "core/base/text.h"
#include "ui/panels/result_table.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTableView>

namespace juxta::ui {
namespace {

/// The first entry means any; the others follow the enumeration.
template <typename Enum>
std::optional<Enum> choiceOf(const QComboBox& box) {
    return box.currentIndex() == 0 ? std::nullopt
                                   : std::optional(static_cast<Enum>(box.currentIndex() - 1));
}

} // namespace

EdgePanel::EdgePanel(Workspace& workspace)
    : workspace_(&workspace), search_(new QLineEdit), status_(new QComboBox), range_(new QComboBox),
      heldOut_(new QCheckBox(tr("Held out"))), count_(mutedLabel()), table_(new QTableView) {
    search_->setObjectName("edge-search");
    search_->setPlaceholderText(tr("Filter by cell or type"));
    search_->setClearButtonEnabled(true);
    status_->setObjectName("edge-status");
    status_->addItems({tr("Any status"), tr("Kept"), tr("New"), tr("Dropped")});
    range_->addItems({tr("Any range"), tr("Proximal"), tr("Intermediate"), tr("Nearby")});
    count_->setWordWrap(false);
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* save = new QPushButton(tr("Export…"));
    save->setObjectName("export-shown-edges");
    save->setToolTip(tr("Export the rows shown"));

    table_->setObjectName("edges");
    table_->setModel(&model_);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setAlternatingRowColors(true);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setResizeContentsPrecision(40);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setSortIndicator(columnOf(EdgeField::Score), Qt::DescendingOrder);
    table_->setSortingEnabled(true);

    auto* filters = new QHBoxLayout;
    filters->setContentsMargins(6, 6, 6, 0);
    filters->addWidget(search_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{status_, range_, heldOut_}) {
        filters->addWidget(part);
    }
    filters->addWidget(count_, 1);
    filters->addWidget(save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(filters);
    layout->addWidget(table_);

    connect(&model_, &EdgeModel::modelReset, this, [this] {
        fitColumns(*table_);
        const std::vector<std::string>& ids = workspace_->state().dataset->cells.ids;
        count_->setText(
            qs(counted(model_.rowCount(), "edge")) +
            (cell_ && *cell_ < ids.size() ? tr(" of cell %1").arg(qs(ids[*cell_])) : ""));
        markSelectedEdge();
    });
    connect(save, &QPushButton::clicked, this, &EdgePanel::exportRequested);
    connect(&workspace, &Workspace::statusChanged, save,
            [save, &workspace] { save->setEnabled(!workspace.jobs().busy()); });
    connect(search_, &QLineEdit::textChanged, this, &EdgePanel::refresh);
    connect(status_, &QComboBox::currentIndexChanged, this, &EdgePanel::refresh);
    connect(range_, &QComboBox::currentIndexChanged, this, &EdgePanel::refresh);
    connect(heldOut_, &QCheckBox::toggled, this, &EdgePanel::refresh);
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        const Selection& selection = workspace_->state().selection;
        if (changes.testAnyFlags(Change::Interactions | Change::Threshold | Change::Signalling |
                                 Change::Types) ||
            selection.cell != cell_) {
            refresh();
        } else if (changes.testFlag(Change::Selection) && !outdated_) {
            markSelectedEdge();
        }
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!rows.isEmpty() && !marking_) {
                    workspace_->select(
                        {.cell = cell_, .edge = model_.pairAt(rows.front().top()).cells});
                }
            });
}

void EdgePanel::showEvent(QShowEvent* /*event*/) {
    if (outdated_) {
        refresh();
    }
}

void EdgePanel::markSelectedEdge() {
    const QScopedValueRollback guard(marking_, true);
    const auto edge = workspace_->state().selection.edge;
    if (const int row = edge ? model_.rowOf(*edge) : -1; row >= 0) {
        table_->selectRow(row);
    } else {
        table_->selectionModel()->clear();
    }
}

void EdgePanel::refresh() {
    const TissueState& state = workspace_->state();
    // Without a result it costs nothing, and lets go of the earlier one.
    outdated_ = !isVisible() && state.interactions;
    if (outdated_) {
        return;
    }
    const bool inFolds = state.interactions && state.interactions->folds.size() > 1;
    const bool allHeldOut =
        inFolds || (state.interactions &&
                    std::ranges::all_of(state.interactions->pairs, &ScoredPair::heldOut));
    table_->setColumnHidden(columnOf(EdgeField::Spread), !inFolds);
    table_->setColumnHidden(columnOf(EdgeField::Split), allHeldOut);
    heldOut_->setHidden(allHeldOut);
    for (const int field : {columnOf(EdgeField::StrongestPair), columnOf(EdgeField::Direction),
                            columnOf(EdgeField::Strength)}) {
        table_->setColumnHidden(field, !state.pairLevels || !state.pairLevels->obstacle.empty());
    }
    if (state.interactions) {
        heldOut_->setToolTip(plainToolTip(qs(splitMeaning(state.interactions->options))));
    }
    for (const int field : {columnOf(EdgeField::SourceType), columnOf(EdgeField::TargetType)}) {
        table_->setColumnHidden(field, state.dataset->cells.types.empty());
    }
    cell_ = state.selection.cell;
    model_.update(state, {.text = search_->text(),
                          .status = choiceOf<EdgeStatus>(*status_),
                          .range = choiceOf<Range>(*range_),
                          .heldOutOnly = heldOut_->isChecked()});
}

std::vector<ScoredPair> EdgePanel::shownPairs() const {
    std::vector<ScoredPair> pairs;
    pairs.reserve(model_.rowCount());
    for (int row = 0; row < model_.rowCount(); ++row) {
        pairs.push_back(model_.pairAt(row));
    }
    return pairs;
}

} // namespace juxta::ui
