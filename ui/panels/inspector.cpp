#include "ui/panels/inspector.h"

#include "core/results/summary.h"
#include "core/spatial/neighbourhood.h"
#include "ui/figures/annotations.h"
#include "ui/figures/layers.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>

namespace juxta::ui {
namespace {

constexpr std::size_t topGenes = 6;
enum NeighbourColumn : std::uint8_t { RangeColumn, CellColumn, DistanceColumn, ScoreColumn };

} // namespace

QIcon Inspector::symbolIcon(Symbol symbol, const QColor& colour) {
    QPixmap image(48, 48);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintSymbol(painter, symbol, {24, 24}, symbol == Symbol::Disc ? 30 : 36, colour);
    painter.end();
    return image;
}

Inspector::Inspector(Workspace& workspace)
    : workspace_(&workspace), title_(headingLabel({}, 1.2)), subtitle_(mutedLabel()),
      facts_(numberTable({"", ""})), note_(mutedLabel()),
      neighbours_(numberTable({tr("Range"), tr("Cell"), "", tr("Score")})) {
    title_->setObjectName("inspector-title");
    title_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    facts_->setObjectName("inspector-facts");
    facts_->setSelectionMode(QAbstractItemView::NoSelection);
    facts_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    note_->setAlignment(Qt::AlignTop);
    neighbours_->setObjectName("inspector-neighbours");
    neighbours_->header()->setSectionResizeMode(RangeColumn, QHeaderView::ResizeToContents);
    neighbours_->header()->setSectionResizeMode(CellColumn, QHeaderView::Stretch);
    neighbours_->headerItem()->setTextAlignment(CellColumn, Qt::AlignLeft | Qt::AlignVCenter);
    neighbours_->headerItem()->setToolTip(ScoreColumn, plainToolTip(qs(scoreMeaning({}))));
    setMinimumWidth(fontMetrics().horizontalAdvance('n') * 32);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 10, 8, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{title_, subtitle_, facts_, note_}) {
        layout->addWidget(part);
    }
    layout->addWidget(neighbours_, 1000);
    layout->addStretch(1);

    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        if (changes.testAnyFlags(Change::Cells | Change::Graph | Change::Interactions |
                                 Change::Selection | Change::Cut)) {
            refresh();
        }
    });
    for (const QTreeWidget* list : {facts_, neighbours_}) {
        connect(list, &QTreeWidget::itemClicked, this, &Inspector::follow);
    }
}

void Inspector::follow(const QTreeWidgetItem* item) {
    if (const QVariant gene = item->data(0, geneRole); gene.isValid()) {
        workspace_->setColours(ColourBy::Gene, gene.toUInt());
    } else if (const QVariant cell = item->data(0, cellRole); cell.isValid()) {
        // Queued, because it rebuilds the list that was clicked.
        QMetaObject::invokeMethod(
            this,
            [this, row = cell.toUInt(), dataset = workspace_->state().dataset] {
                if (dataset == workspace_->state().dataset) {
                    workspace_->select({.cell = row});
                }
            },
            Qt::QueuedConnection);
    }
}

void Inspector::refresh() {
    facts_->clear();
    neighbours_->clear();
    const TissueState& state = workspace_->state();
    const Selection selection = state.selection;
    const bool headed = selection.cell || selection.transcript;
    facts_->setHeaderHidden(!headed);
    neighbours_->setVisible(selection.cell && !state.trial);
    if (selection.transcript) {
        showTranscript(*selection.transcript);
    } else if (selection.cell) {
        showCell(*selection.cell);
        showNeighbours(*selection.cell);
    } else {
        showDataset();
    }
    facts_->setVisible(facts_->topLevelItemCount() > 0);
    facts_->setFixedHeight(facts_->topLevelItemCount() * facts_->sizeHintForRow(0) +
                           (headed ? facts_->header()->sizeHint().height() : 0) + 2);
}

void Inspector::showDataset() {
    const TissueState& state = workspace_->state();
    title_->setText(qs(state.dataset->name));
    subtitle_->setText(state.segmentation ? tr("With the new cells") : tr("As opened"));
    if (state.trial) {
        subtitle_->setText(tr("Only the trial's region and margin"));
    }
    for (const Fact& fact : summarise(*state.dataset)) {
        addRow(*facts_, {qs(fact.label), qs(fact.value)});
    }
    QStringList notices;
    std::ranges::transform(noticesOf(*state.dataset), std::back_inserter(notices), qs);
    if (state.dataset->cells.size() > 0) {
        notices << tr("Click a cell to see its genes and neighbours.");
    }
    if (state.hasScores()) {
        notices << tr("Zoom in and click a transcript to see its candidate cells.");
    }
    note_->setText(notices.join("\n\n"));
}

void Inspector::showCell(std::uint32_t cell) {
    const Dataset& dataset = *workspace_->state().dataset;
    const Cells& cells = dataset.cells;
    title_->setText(tr("Cell %1").arg(qs(cells.ids[cell])));
    QStringList details = {isFragment(cells.ids[cell]) ? tr("Fragment: no nucleus") : QString(),
                           qs(cells.types[cell]), qs(cells.samples[cell]),
                           QStringLiteral("x %1, y %2 %3")
                               .arg(rounded(cells.positions[cell].x),
                                    rounded(cells.positions[cell].y), qs(dataset.lengthUnit()))};
    details.removeAll("");
    subtitle_->setText(details.join(" · "));

    facts_->setHeaderLabels({tr("Top genes"), qs(describe(dataset.expression.kind))});
    std::vector<Expression::Entry> entries(
        std::min(topGenes, dataset.expression.cells[cell].size()));
    std::ranges::partial_sort_copy(dataset.expression.cells[cell], entries, std::greater(),
                                   &Expression::Entry::value, &Expression::Entry::value);
    for (const auto [gene, value] : entries) {
        QTreeWidgetItem* item =
            addRow(*facts_, {qs(dataset.expression.genes[gene]), rounded(value)});
        item->setData(0, geneRole, gene);
        item->setToolTip(0, tr("Click to colour the tissue by this gene"));
    }
}

void Inspector::showNeighbours(std::uint32_t cell) {
    const TissueState& state = workspace_->state();
    const Cells& cells = state.dataset->cells;
    if (!state.graph) {
        note_->clear();
        return;
    }
    const Neighbourhood around = neighbourhoodOf(cell, cells, *state.graph);
    const bool hasExtra = std::ssize(around.proximal) > state.graph->options.kp;
    note_->setText(
        tr("%1 proximal and %2 intermediate.")
            .arg(around.proximal.size())
            .arg(around.intermediate.size()) +
        (hasExtra ? tr(" Proximal cells are its %1 nearest and those that have it among theirs.")
                        .arg(state.graph->options.kp)
                  : ""));
    neighbours_->headerItem()->setText(DistanceColumn, qs(state.dataset->lengthUnit()));
    neighbours_->setColumnHidden(ScoreColumn, !state.interactions);

    const auto addAll = [&](const std::vector<std::uint32_t>& others, const QString& range,
                            const QIcon& symbol) {
        for (const std::uint32_t other : others) {
            const Edge edge = Edge::between(cell, other);
            const QString type = qs(cells.types[other]);
            QTreeWidgetItem* item = addRow(
                *neighbours_, {range, qs(cells.ids[other]) + (type.isEmpty() ? "" : " · " + type),
                               rounded(edgeLength(cells, edge)), ""});
            item->setIcon(RangeColumn, symbol);
            item->setData(0, cellRole, other);
            item->setTextAlignment(CellColumn, Qt::AlignLeft | Qt::AlignVCenter);
            item->setToolTip(CellColumn, plainToolTip(item->text(CellColumn)));
            if (const ScoredPair* pair =
                    state.interactions ? findPair(state.interactions->pairs, edge) : nullptr) {
                item->setText(ScoreColumn, fixed(pair->score, 2) + (pair->heldOut ? "" : "*"));
            }
        }
    };
    addAll(around.proximal, "Kp", symbolIcon(Symbol::Disc, figure2::proximal));
    addAll(around.intermediate, "Kir", symbolIcon(Symbol::Diamond, figure2::intermediate));
    if (state.interactions) {
        note_->setText(note_->text() + tr(" A * marks a training pair."));
    }
}

} // namespace juxta::ui
