#include "ui/panels/quality_panel.h"

#include "core/base/text.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QCheckBox>
#include <QGridLayout>

namespace juxta::ui {

QualityPanel::QualityPanel(Workspace& workspace)
    : workspace_(&workspace),
      table_(numberTable({tr("Segmentation"), tr("Cells"), tr("Assigned"), tr("Counts per cell"),
                          tr("Area (µm²)"), tr("MECR")})),
      explanation_(mutedLabel()), others_(new QComboBox),
      flip_(new QAction(tr("F&lip between segmentations"), this)),
      moved_(new QAction(tr("Only transcripts that &moved"), this)),
      flipButton_(new QPushButton(tr("Flip between the two (F)"))),
      movedBox_(new QCheckBox(tr("Only what moved (M)"))) {
    table_->setObjectName("quality");
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setFocusPolicy(Qt::NoFocus);
    const QStringList meanings = {
        tr("Click a row to see it on the tissue."),
        tr("Cells that hold at least one transcript."),
        tr("The share of transcripts that have a cell."),
        tr("The median number of transcripts in a cell."),
        tr("The median area of a cell. Outlines are traced alike for every row."),
        tr("Mutually exclusive co-expression rate: of the cells with either gene of a pair that "
           "rarely shares a nucleus, the share with both. Every row uses the same pairs.")};
    for (int column = 0; column < meanings.size(); ++column) {
        table_->headerItem()->setToolTip(column, plainToolTip(meanings[column]));
    }
    explanation_->setMargin(6);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(table_, 0, 0);
    layout->addWidget(makeControls(), 0, 1);
    layout->addWidget(explanation_, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    layout->setRowStretch(0, 1);

    connect(table_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        if (const QString key = item->data(0, Qt::UserRole).toString(); key.isEmpty()) {
            workspace_->show(Showing::Ours);
        } else {
            workspace_->compare(key.toStdString(), Showing::Other);
        }
    });
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        const auto& shown = workspace_->state().segmentation;
        const SegmentationResult* result = shown ? shown.get() : workspace_->lastSegmentation();
        if (result != nullptr && changes.testFlag(Change::Cells)) {
            fill(*result);
        }
        refreshControls();
    });
    connect(&workspace, &Workspace::statusChanged, this, &QualityPanel::refreshControls);
    refreshControls();
}

QWidget* QualityPanel::makeControls() {
    others_->setObjectName("compare-with");
    others_->setAccessibleName(tr("Compare with"));
    flipButton_->setObjectName("flip");
    flipButton_->setToolTip(
        plainToolTip(tr("Cells grown from the same nucleus have the same colour in both.")));
    movedBox_->setObjectName("only-moved");
    movedBox_->setToolTip(plainToolTip(tr("Transcripts that this segmentation gained, lost or gave "
                                          "to another cell than the other did.")));
    flip_->setShortcut(Qt::Key_F);
    moved_->setShortcut(Qt::Key_M);
    moved_->setCheckable(true);
    for (const auto& [action, showing] :
         {std::pair(flip_, Showing::Other), std::pair(moved_, Showing::Moved)}) {
        addAction(action);
        connect(action, &QAction::triggered, this, [this, wanted = showing] {
            workspace_->show(workspace_->state().showing == wanted ? Showing::Ours : wanted);
            refreshControls();
        });
    }
    connect(flipButton_, &QPushButton::clicked, flip_, &QAction::trigger);
    connect(movedBox_, &QCheckBox::clicked, moved_, &QAction::trigger);
    connect(others_, &QComboBox::activated, this,
            [this] { choose(others_->currentData().toString()); });

    auto* controls = new QWidget;
    controls->setFixedWidth(fontMetrics().horizontalAdvance(flipButton_->text()) + 56);
    auto* layout = new QVBoxLayout(controls);
    layout->setContentsMargins(12, 3, 8, 0);
    layout->addWidget(plainLabel(tr("Compare with")));
    layout->addWidget(others_);
    layout->addWidget(flipButton_);
    layout->addWidget(movedBox_);
    layout->addStretch();
    return controls;
}

void QualityPanel::choose(const QString& key) {
    const bool moved = workspace_->state().showing == Showing::Moved;
    workspace_->compare(key.toStdString(), moved ? Showing::Moved : Showing::Other);
}

void QualityPanel::fill(const SegmentationResult& result) {
    const bool trial = workspace_->state().trial.has_value();
    table_->clear();
    others_->clear();
    others_->addItem(tr("Nothing"), QString());
    for (const SegmentationQuality& row : result.quality) {
        const bool ours = &row == &result.quality.back();
        QTreeWidgetItem* item =
            addRow(*table_,
                   {ours && trial ? tr("This trial") : qs(row.label), qs(withCommas(row.cells)),
                    fixed(100 * row.assignedShare, 1) + "%", fixed(row.medianCount, 0),
                    fixed(row.medianAreaUm2, 0), fixed(row.mecr)},
                   ours);
        if (!ours) {
            item->setData(0, Qt::UserRole, qs(row.key));
            others_->addItem(qs(row.label), qs(row.key));
        }
    }
    explanation_->setText(
        (trial ? tr("Every row is for the trial's region and margin only. ") : QString()) +
        (std::isnan(result.quality.back().mecr)
             ? tr("There is no MECR, since no pair of genes clearly avoids sharing a nucleus.")
             : tr("MECR is how often two genes that rarely share a nucleus share a cell. Lower is "
                  "cleaner, but assigning fewer transcripts flatters it, so read it beside the "
                  "assigned share.")));
}

void QualityPanel::refreshControls() {
    const TissueState& state = workspace_->state();
    const bool usable = workspace_->canRevise() || state.comparison != nullptr;
    const bool moved = state.showing == Showing::Moved;
    others_->setEnabled(workspace_->canRevise());
    others_->setCurrentIndex(std::max(others_->findData(qs(workspace_->comparedKey())), 0));
    flip_->setEnabled(usable);
    flipButton_->setEnabled(usable);
    moved_->setEnabled(usable);
    movedBox_->setEnabled(usable);
    moved_->setChecked(moved);
    movedBox_->setChecked(moved);

    // The rows that are on the tissue.
    const QString other = state.comparison ? qs(state.comparison->key) : QString();
    QColor tint = palette().highlight().color();
    tint.setAlphaF(0.16F);
    for (int row = 0; row < table_->topLevelItemCount(); ++row) {
        QTreeWidgetItem& item = *table_->topLevelItem(row);
        const QString key = item.data(0, Qt::UserRole).toString();
        const bool shown = key.isEmpty() ? state.segmentation && state.showing != Showing::Other
                                         : key == other && state.showing != Showing::Ours;
        for (int column = 0; column < item.columnCount(); ++column) {
            item.setBackground(column, shown ? QBrush(tint) : QBrush());
        }
    }
}

} // namespace juxta::ui
