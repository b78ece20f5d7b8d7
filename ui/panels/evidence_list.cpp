#include "ui/panels/evidence_list.h"

#include "core/base/text.h"
#include "core/results/signalling_charts.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QHeaderView>

namespace juxta::ui {
namespace {

QString verbFor(const Evidence& evidence, std::uint32_t cell) {
    return evidence.contact.sender == cell ? EvidenceList::tr("Sends")
                                           : EvidenceList::tr("Receives");
}

QString strengthOf(const Evidence& evidence) {
    return fixed(evidence.strength, evidence.strength < 1 ? 2 : 1);
}

} // namespace

void addStrongestPair(QTreeWidgetItem& neighbour, const PairLevels& levels, std::uint32_t cell,
                      std::uint32_t other) {
    constexpr std::size_t mostInTip = 8;
    const std::vector<Evidence> all = evidenceOn(levels, Edge::between(cell, other));
    if (all.empty()) {
        return;
    }
    QStringList lines;
    for (const Evidence& evidence : std::span(all).first(std::min(all.size(), mostInTip))) {
        lines << QStringLiteral("%1 %2, %3")
                     .arg(verbFor(evidence, cell), qs(pairName(levels.panel, evidence.pair)),
                          strengthOf(evidence));
    }
    auto* row = new QTreeWidgetItem(
        &neighbour,
        {lines.front() + (all.size() > 1 ? EvidenceList::tr(" (of %1)").arg(all.size()) : "")});
    row->setData(0, Qt::UserRole, neighbour.data(0, Qt::UserRole));
    row->setFirstColumnSpanned(true);
    row->setForeground(0, neighbour.treeWidget()->palette().placeholderText());
    row->setToolTip(0, plainToolTip(EvidenceList::tr("%1. Click for all the pairs. %2")
                                        .arg(lines.join("; "), evidenceMeaning)));
    neighbour.setExpanded(true);
}

EvidenceList::EvidenceList() : note_(mutedLabel()), list_(numberTable({"", "", tr("Strength")})) {
    note_->setObjectName("evidence-note");
    list_->setObjectName("evidence");
    list_->setSelectionMode(QAbstractItemView::NoSelection);
    list_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    list_->headerItem()->setTextAlignment(1, Qt::AlignLeft | Qt::AlignVCenter);
    list_->headerItem()->setToolTip(2, plainToolTip(evidenceMeaning));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(note_);
    layout->addWidget(list_);
}

void EvidenceList::follow(const TissueState& state) {
    const auto cell = state.selection.inspected();
    const auto& levels = state.pairLevels;
    const auto edge = state.selection.edge;
    list_->clear();
    // For a cell alone, the obstacle gives way to the gene network.
    setVisible(cell && levels && (edge || (!levels->obstacle.empty() && !state.interactions)));
    if (isHidden() || !cell) {
        return;
    }
    if (!levels->obstacle.empty()) {
        note_->setText(qs(levels->obstacle));
    } else if (edge) {
        for (const Evidence& evidence : evidenceOn(*levels, *edge)) {
            QTreeWidgetItem* row =
                addRow(*list_, {verbFor(evidence, *cell),
                                qs(pairName(levels->panel, evidence.pair)), strengthOf(evidence)});
            row->setTextAlignment(1, Qt::AlignLeft | Qt::AlignVCenter);
            row->setToolTip(1, plainToolTip(row->text(1)));
        }
        note_->setText(tr("Of the panel's %1, none has its ligand in one of these cells and its "
                          "receptor in the other.")
                           .arg(qs(counted(levels->panel.pairs.size(), "pair"))));
    }
    const int count = list_->topLevelItemCount();
    note_->setVisible(count == 0);
    list_->setVisible(count > 0);
    list_->setHeaderLabels({tr("This cell"), qs(counted(count, "pair"))});
    list_->setFixedHeight(std::min(count, state.interactions ? 3 : 8) * list_->sizeHintForRow(0) +
                          list_->header()->sizeHint().height() + 2);
}

} // namespace juxta::ui
