#include "ui/panels/regions_page.h"

#include "core/base/text.h"
#include "core/regions/subset.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"
#include "ui/tissue/region_tools.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace juxta::ui {
namespace {

class NotEditable : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* /*parent*/, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override {
        return nullptr;
    }
};

QString sideText(const RegionSide& side) {
    return QStringLiteral("%1 (%2)").arg(qs(side.name), qs(counted(side.cells.size(), "cell")));
}

} // namespace

RegionsPage::RegionsPage(Workspace& workspace, RegionFiles& files)
    : ComparisonPage(workspace, "regions",
                     tr("Compare shows how the chosen region differs in its cell types, genes and "
                        "signals.")),
      list_(numberTable({tr("Region"), tr("Cells"), tr("Area")})), other_(new QComboBox) {
    list_->setObjectName("region-list");
    list_->headerItem()->setToolTip(1, tr("Whose centres lie inside"));
    list_->setEditTriggers(QTreeWidget::DoubleClicked | QTreeWidget::EditKeyPressed);
    for (const int column : {1, 2}) {
        list_->setItemDelegateForColumn(column, new NotEditable(list_));
    }
    list_->addAction(tr("Delete"), QKeySequence::Delete, this, &RegionsPage::remove)
        ->setShortcutContext(Qt::WidgetShortcut);
    QPushButton* renamer = linkButton("rename-region", tr("Rename"));
    QPushButton* remover = linkButton("delete-region", tr("Delete"));
    QPushButton* restricter = linkButton("restrict", tr("Analyse only this region"));
    restricter->setToolTip(plainToolTip(
        tr("Every step and export then works on this region alone. The results of the whole tissue "
           "are kept for your return.")));
    QPushButton* opener = linkButton("regions-open", tr("Open…"));
    QPushButton* saver = linkButton("regions-save", tr("Save…"));
    saver->setToolTip(tr("All the regions, as GeoJSON"));
    QLabel* notes = mutedLabel();
    notes->setObjectName("region-file-notices");
    other_->setObjectName("other-region");
    other_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto* edits = new QHBoxLayout;
    edits->addWidget(renamer);
    edits->addWidget(remover);
    edits->addStretch();
    edits->addWidget(opener);
    edits->addWidget(saver);
    auto* choice = new QHBoxLayout;
    choice->addWidget(new QLabel(tr("Compare with")));
    choice->addWidget(other_, 1);
    choice->addWidget(compareButton());
    controls().addWidget(list_);
    controls().addLayout(edits);
    controls().addWidget(notes);
    controls().addWidget(restricter, 0, Qt::AlignLeft);
    controls().addLayout(choice);
    notes->hide();

    connect(renamer, &QPushButton::clicked, this,
            [this] { list_->editItem(list_->currentItem()); });
    connect(remover, &QPushButton::clicked, this, &RegionsPage::remove);
    connect(opener, &QPushButton::clicked, files.openAction(), &QAction::trigger);
    connect(saver, &QPushButton::clicked, files.saveAction(), &QAction::trigger);
    connect(restricter, &QPushButton::clicked, this,
            [this, &workspace] { workspace.restrictTo(*chosen()); });
    connect(compareButton(), &QPushButton::clicked, this, &RegionsPage::compare);
    connect(&files, &RegionFiles::noted, notes, [notes](const QString& text) {
        notes->setText(text);
        notes->setHidden(text.isEmpty());
    });
    connect(list_, &QTreeWidget::itemChanged, this,
            [this](QTreeWidgetItem* item) { rename(*item); });
    const auto select = [this, &workspace] {
        listOthers();
        if (const Region* region = chosen()) {
            selectRegion(workspace, *region);
        }
    };
    connect(list_, &QTreeWidget::itemSelectionChanged, this, select);
    connect(list_, &QTreeWidget::itemClicked, this, select);
    connect(&workspace, &Workspace::changed, this, [this, notes](Changes changes) {
        if (changes.testFlag(Change::Regions)) {
            notes->hide();
            list();
        }
    });
    keepFresh(workspace, this, [=, &workspace] {
        opener->setEnabled(!workspace.jobs().busy());
        restricter->setEnabled(!workspace.jobs().busy());
        restricter->setHidden(workspace.state().restriction.has_value());
    });
}

const Region* RegionsPage::chosen() const {
    const Regions& regions = workspace().state().regions;
    const int row = list_->currentIndex().row();
    return row >= 0 && std::cmp_less(row, regions.size()) ? &regions[row] : nullptr;
}

void RegionsPage::list() {
    const TissueState& state = workspace().state();
    const int count = static_cast<int>(state.regions.size());
    const QSignalBlocker quiet(list_);
    // Items are kept, since one may be reporting its own edit.
    const int current = count > list_->topLevelItemCount() ? count : list_->currentIndex().row();
    while (list_->topLevelItemCount() > count) {
        delete list_->topLevelItem(count);
    }
    while (list_->topLevelItemCount() < count) {
        QTreeWidgetItem* item = addRow(*list_, {"", "", ""});
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    const bool inUm = state.dataset->inMicrometres;
    list_->headerItem()->setText(2, inUm ? tr("Area, mm²") : tr("Area, units²"));
    for (int row = 0; row < count; ++row) {
        QTreeWidgetItem& item = *list_->topLevelItem(row);
        item.setText(0, qs(state.regions[row].name));
        item.setText(1, "…");
        item.setText(2, rounded(areaOf(state.regions[row].surface) / (inUm ? 1e6 : 1)));
    }
    list_->setCurrentItem(list_->topLevelItem(std::min(current, count - 1)));
    list_->setFixedHeight(list_->header()->sizeHint().height() + 2 +
                          std::max(list_->sizeHintForRow(0), 0) * std::clamp(count, 2, 5));
    listOthers();
    countCells();
    offerComparison(count > 0);
}

void RegionsPage::countCells() {
    counting_.start([this, dataset = workspace().state().dataset,
                     regions = workspace().state().regions](const Job& job) {
        QStringList counts;
        for (const Region& region : regions) {
            job.throwIfCancelled();
            counts << qs(withCommas(cellsIn(dataset->cells.positions, region).size()));
        }
        return [this, counts] {
            const QSignalBlocker quiet(list_);
            for (int row = 0; row < counts.size(); ++row) {
                list_->topLevelItem(row)->setText(1, counts[row]);
            }
        };
    });
}

void RegionsPage::listOthers() {
    const QVariant before = other_->currentData();
    other_->clear();
    other_->addItem(tr("The rest of the tissue"), QString());
    for (const Region& region : workspace().state().regions) {
        if (&region != chosen()) {
            other_->addItem(qs(region.name), qs(region.name));
        }
    }
    other_->setCurrentIndex(std::max(0, other_->findData(before)));
}

void RegionsPage::rename(QTreeWidgetItem& item) {
    Regions regions = workspace().state().regions;
    Region& region = regions[list_->indexOfTopLevelItem(&item)];
    const QString name = item.text(0).simplified();
    const Region* namesake = regionNamed(regions, name.toStdString());
    if (name.isEmpty() || namesake != nullptr) {
        if (namesake != nullptr && namesake != &region) {
            Q_EMIT workspace().announced(tr("Another region is named \"%1\".").arg(name));
        }
        list();
        return;
    }
    const QString edit = tr("renaming %1").arg(qs(std::exchange(region.name, name.toStdString())));
    workspace().setRegions(regions, edit);
    selectRegion(workspace(), region);
}

void RegionsPage::remove() {
    if (const Region* region = chosen()) {
        Regions regions = workspace().state().regions;
        std::erase(regions, *region);
        if (const auto& group = workspace().state().selection.group;
            group && group->name == region->name) {
            workspace().select({});
        }
        workspace().setRegions(std::move(regions), tr("deleting %1").arg(qs(region->name)));
    }
}

void RegionsPage::compare() {
    Workspace& space = workspace();
    const Region* other =
        regionNamed(space.state().regions, other_->currentData().toString().toStdString());
    space.startWork([this, cells = ComparedCells::of(space), first = *chosen(),
                     second = other != nullptr ? std::optional(*other) : std::nullopt,
                     graph = space.graphOptions, signalling = space.signallingOptions,
                     run = space.runOptions](const Job& job) {
        const auto result = std::make_shared<const RegionComparison>(
            compareRegions(*cells.dataset, first, second, graph, signalling, run, job));
        return [this, cells, result] {
            const QString heading =
                tr("%1 against %2").arg(sideText(result->sides[0]), sideText(result->sides[1]));
            addRegionViews(newResult(cells, heading, result->notices), workspace(), cells, result);
        };
    });
}

} // namespace juxta::ui
