#include "ui/panels/inspector.h"

#include "core/results/summary.h"
#include "core/spatial/neighbourhood.h"
#include "ui/figures/annotations.h"
#include "ui/figures/layers.h"
#include "ui/panels/evidence_list.h"
#include "ui/panels/gene_panel.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QTabBar>

namespace juxta::ui {
namespace {

constexpr std::size_t topGenes = 6;
enum NeighbourColumn : std::uint8_t { RangeColumn, CellColumn, DistanceColumn, ScoreColumn };
/// The tabs after the first are in the order of GenePage.
constexpr int pairTab = 1 + static_cast<int>(GenePage::Pair);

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

Inspector::Inspector(Workspace& workspace, const QList<QAction*>& geneExports)
    : workspace_(&workspace), title_(headingLabel({}, 1.2)), subtitle_(mutedLabel()),
      pages_(new QTabBar), genes_(new GenePanel(workspace, geneExports)),
      facts_(numberTable({"", ""})), note_(mutedLabel()),
      neighbours_(numberTable({tr("Range"), tr("Cell"), "", tr("Score")})),
      evidence_(new EvidenceList) {
    title_->setObjectName("inspector-title");
    title_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    subtitle_->setObjectName("inspector-subtitle");
    pages_->setObjectName("inspector-pages");
    pages_->setDocumentMode(true);
    pages_->setUsesScrollButtons(false);
    for (const QString& name : {tr("Genes"), tr("Network"), tr("Refined"), tr("Pair")}) {
        pages_->addTab(name);
    }
    pages_->setCurrentIndex(pageBeforePair_);
    facts_->setObjectName("inspector-facts");
    facts_->setSelectionMode(QAbstractItemView::NoSelection);
    facts_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    note_->setAlignment(Qt::AlignTop);
    neighbours_->setObjectName("inspector-neighbours");
    neighbours_->header()->setSectionResizeMode(RangeColumn, QHeaderView::ResizeToContents);
    neighbours_->header()->setSectionResizeMode(CellColumn, QHeaderView::Stretch);
    neighbours_->headerItem()->setTextAlignment(CellColumn, Qt::AlignLeft | Qt::AlignVCenter);
    neighbours_->setItemsExpandable(false);
    setMinimumWidth(fontMetrics().horizontalAdvance('n') * 32);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 10, 8, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{title_, subtitle_, pages_, facts_}) {
        layout->addWidget(part);
    }
    layout->addWidget(genes_, 2200);
    layout->addWidget(note_);
    layout->addWidget(neighbours_, 1000);
    layout->addWidget(evidence_);
    layout->addStretch(1);

    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        const Selection& selection = workspace_->state().selection;
        if (changes == Changes(Change::Selection) && selection.inspected() &&
            selection.inspected() == shown_.inspected()) {
            showPartner();
        } else if (changes.testAnyFlags(Change::Cells | Change::Graph | Change::Interactions |
                                        Change::Selection | Change::Cut | Change::Domains |
                                        Change::Signalling)) {
            refresh();
        }
    });
    connect(pages_, &QTabBar::currentChanged, this, &Inspector::showPage);
    connect(facts_, &QTreeWidget::itemClicked, this, &Inspector::follow);
    connect(neighbours_, &QTreeWidget::itemDoubleClicked, this, &Inspector::follow);
    connect(neighbours_, &QTreeWidget::itemSelectionChanged, this, [this] {
        const QTreeWidgetItem* item = neighbours_->selectedItems().value(0);
        if (const auto cell = shown_.inspected(); cell && item != nullptr) {
            selectLater(
                {.cell = cell, .edge = Edge::between(*cell, item->data(0, cellRole).toUInt())});
        }
    });
}

void Inspector::follow(const QTreeWidgetItem* item) {
    if (const QVariant gene = item->data(0, geneRole); gene.isValid()) {
        workspace_->setColours(ColourBy::Gene, gene.toUInt());
    } else if (const QVariant cell = item->data(0, cellRole); cell.isValid()) {
        selectLater({.cell = cell.toUInt()});
    }
}

void Inspector::selectLater(const Selection& selection) {
    // Queued, because it may rebuild the list that was clicked.
    QMetaObject::invokeMethod(
        this,
        [this, selection, dataset = workspace_->state().dataset] {
            if (dataset == workspace_->state().dataset) {
                workspace_->select(selection);
            }
        },
        Qt::QueuedConnection);
}

void Inspector::refresh() {
    const QSignalBlocker quiet(neighbours_);
    facts_->clear();
    neighbours_->clear();
    const TissueState& state = workspace_->state();
    const auto cell = state.selection.inspected();
    const bool headed = cell || state.selection.transcript;
    facts_->setHeaderHidden(!headed);
    neighbours_->setVisible(cell && !state.trial);
    pages_->setVisible(cell && state.interactions);
    if (const auto transcript = state.selection.transcript) {
        showTranscript(*transcript);
    } else if (cell) {
        showCell(*cell);
        showNeighbours(*cell);
    } else {
        showDataset();
    }
    facts_->setFixedHeight(facts_->topLevelItemCount() * facts_->sizeHintForRow(0) +
                           (headed ? facts_->header()->sizeHint().height() : 0) + 2);
    showPartner();
}

void Inspector::showPartner() {
    const Selection before = std::exchange(shown_, workspace_->state().selection);
    const auto partner = shown_.partner();
    const QSignalBlocker quietList(neighbours_);
    neighbours_->clearSelection();
    for (int row = 0; row < neighbours_->topLevelItemCount(); ++row) {
        if (QTreeWidgetItem* item = neighbours_->topLevelItem(row);
            item->data(0, cellRole).toUInt() == partner) {
            neighbours_->setCurrentItem(item);
        }
    }
    evidence_->follow(workspace_->state());
    const QSignalBlocker quietTabs(pages_);
    if (const bool onPair = pages_->currentIndex() == pairTab; shown_.edge != before.edge) {
        pageBeforePair_ = onPair ? pageBeforePair_ : pages_->currentIndex();
        pages_->setCurrentIndex(partner ? pairTab : pageBeforePair_);
    }
    showPage();
}

void Inspector::showPage() {
    const bool drawn = !pages_->isHidden() && pages_->currentIndex() > 0;
    facts_->setVisible(!drawn && facts_->topLevelItemCount() > 0);
    genes_->setVisible(drawn);
    genes_->showPage(static_cast<GenePage>(std::max(pages_->currentIndex() - 1, 0)));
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
    const auto& domains = workspace_->state().domains;
    const Dataset& dataset = *workspace_->state().dataset;
    const Cells& cells = dataset.cells;
    title_->setText(tr("Cell %1").arg(qs(cells.ids[cell])));
    QStringList details = {isFragment(cells.ids[cell]) ? tr("Fragment: no nucleus") : QString(),
                           qs(cells.types[cell]), domains ? qs((*domains)[cell]) : QString(),
                           qs(cells.samples[cell]),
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
    QString note = tr("%1 proximal and %2 intermediate.")
                       .arg(around.proximal.size())
                       .arg(around.intermediate.size());
    // The gene network needs the room.
    if (hasExtra && !state.interactions) {
        note += tr(" Proximal cells are its %1 nearest and those that have it among theirs.")
                    .arg(state.graph->options.kp);
    }
    bool anyTrained = false;
    neighbours_->headerItem()->setText(DistanceColumn, qs(state.dataset->lengthUnit()));
    neighbours_->setColumnHidden(ScoreColumn, !state.interactions);
    if (const auto& result = state.interactions) {
        neighbours_->headerItem()->setToolTip(
            ScoreColumn,
            plainToolTip(qs(scoreMeaning(result->options) + " " + splitMeaning(result->options))));
    }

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
            item->setToolTip(
                CellColumn,
                plainToolTip(tr("%1. Click to select the pair, and double-click to go there.")
                                 .arg(item->text(CellColumn))));
            if (state.pairLevels) {
                addStrongestPair(*item, *state.pairLevels, cell, other);
            }
            if (const ScoredPair* pair =
                    state.interactions ? findPair(state.interactions->pairs, edge) : nullptr) {
                item->setText(ScoreColumn, withSpread(pair->score, pair->spread, 2).remove(' ') +
                                               (pair->heldOut ? "" : "*"));
                anyTrained = anyTrained || !pair->heldOut;
            }
        }
    };
    addAll(around.proximal, "Kp", symbolIcon(Symbol::Disc, figure2::proximal));
    addAll(around.intermediate, "Kir", symbolIcon(Symbol::Diamond, figure2::intermediate));
    note_->setText(anyTrained ? note + tr(" A * marks a training pair.") : note);
}

} // namespace juxta::ui
