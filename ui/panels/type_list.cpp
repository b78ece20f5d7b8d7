#include "ui/panels/type_list.h"

#include "core/base/text.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QColorDialog>
#include <QHeaderView>
#include <QInputDialog>

namespace juxta::ui {
namespace {

enum Field : std::uint8_t { Name, Size, Markers };

QIcon swatch(Colour colour) {
    QPixmap image(12, 12);
    image.fill(QColor(colour));
    QIcon icon(image);
    icon.addPixmap(image, QIcon::Selected); // Or the highlight would tint it
    return icon;
}

} // namespace

std::shared_ptr<const CellGroup> groupOfTypes(const Labels& types,
                                              std::span<const std::int32_t> chosen) {
    const auto group = std::make_shared<CellGroup>();
    group->name = chosen.size() == 1 ? types.names[chosen.front()] : counted(chosen.size(), "type");
    for (std::uint32_t cell = 0; cell < types.codes.size(); ++cell) {
        if (std::ranges::find(chosen, types.codes[cell]) != chosen.end()) {
            group->cells.push_back(cell);
        }
    }
    return group;
}

TypeList::TypeList(Workspace& workspace)
    : workspace_(&workspace), typing_(&CellTyping::of(workspace)),
      list_(numberTable({tr("Type"), tr("Cells"), tr("Best markers")})) {
    list_->setObjectName("type-list");
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list_->header()->setSectionResizeMode(Name, QHeaderView::Interactive);
    list_->header()->setSectionResizeMode(Markers, QHeaderView::Stretch);
    list_->headerItem()->setTextAlignment(Markers, Qt::AlignLeft | Qt::AlignVCenter);
    auto* buttons = new QHBoxLayout;
    const auto add = [&](const char* name, const QString& text, const QString& tip,
                         const auto& action) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(plainToolTip(tip));
        connect(button, &QPushButton::clicked, this, action);
        buttons->addWidget(button);
        return button;
    };
    const auto startRenaming = [this] { list_->editItem(list_->selectedItems().value(0), Name); };
    QPushButton* rename =
        add("rename-type", tr("Rename"),
            tr("Or double-click. The name of another type merges the two."), startRenaming);
    QPushButton* merge =
        add("merge-types", tr("Merge"), tr("Choose two or more with Ctrl or Shift."), [this] {
            typing_->edit(tr("merging types"), [types = chosen()](const ColouredTypes& all) {
                return all.merged(types);
            });
        });
    QPushButton* colour = add("recolour-type", tr("Colour…"), tr("For every view and figure."),
                              [this] { recolour(); });
    QPushButton* fromCells =
        add("type-from-cells", tr("Name cells…"),
            tr("Gives a type to the cells that are lassoed on the embedding or the tissue."),
            [this] { nameSelectedCells(); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_, 1);
    layout->addLayout(buttons);

    connect(typing_, &CellTyping::changed, this, &TypeList::fill);
    connect(list_, &QTreeWidget::itemSelectionChanged, this, &TypeList::selectOnTissue);
    connect(list_, &QTreeWidget::itemDoubleClicked, this, startRenaming);
    // Queued, because the edit rebuilds the list whose editor is closing.
    connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        QMetaObject::invokeMethod(
            this,
            [this, type = list_->indexOfTopLevelItem(item), name = item->text(Name).toStdString()] {
                typing_->edit(tr("renaming a type"),
                              [&](const ColouredTypes& all) { return all.renamed(type, name); });
            },
            Qt::QueuedConnection);
    });
    keepFresh(workspace, this, [=, this] {
        const auto& group = workspace_->state().selection.group;
        if (group != group_) {
            const QSignalBlocker quiet(list_);
            list_->clearSelection();
        }
        const std::size_t count = typing_->canEdit() ? chosen().size() : 0;
        rename->setEnabled(count == 1);
        colour->setEnabled(count == 1);
        merge->setEnabled(count > 1);
        fromCells->setEnabled(typing_->canEdit() && group && group != group_);
    });
}

std::vector<std::int32_t> TypeList::chosen() const {
    std::vector<std::int32_t> types;
    for (QTreeWidgetItem* item : list_->selectedItems()) {
        types.push_back(list_->indexOfTopLevelItem(item));
    }
    return types;
}

void TypeList::fill() {
    const QSignalBlocker quiet(list_);
    const TissueState& state = workspace_->state();
    const Labels& types = state.dataset->cells.types;
    const std::vector<std::size_t> counts =
        typing_->inUse() ? countLabels(types) : std::vector<std::size_t>();
    // Rows are kept where they can be, so that the list stays where it was scrolled to.
    while (std::cmp_greater(list_->topLevelItemCount(), counts.size())) {
        delete list_->topLevelItem(list_->topLevelItemCount() - 1);
    }
    for (int type = 0; std::cmp_less(type, counts.size()); ++type) {
        QTreeWidgetItem* item = type < list_->topLevelItemCount() ? list_->topLevelItem(type)
                                                                  : addRow(*list_, {"", "", ""});
        QStringList genes;
        if (const auto& markers = typing_->markers()) {
            for (const std::uint32_t gene : markersOf((*markers)[type], 5)) {
                genes << qs(state.dataset->expression.genes[gene]);
            }
        }
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setIcon(Name, swatch(state.typeColours[type]));
        item->setText(Name, qs(types.names[type]));
        item->setText(Size, qs(withCommas(counts[type])));
        item->setText(Markers, genes.join(", "));
        item->setToolTip(Markers, plainToolTip(item->text(Markers)));
        item->setTextAlignment(Markers, Qt::AlignLeft | Qt::AlignVCenter);
    }
    list_->resizeColumnToContents(Name);
    list_->setColumnWidth(Name, std::clamp(list_->columnWidth(Name), 130, 220));
}

void TypeList::selectOnTissue() {
    const std::vector<std::int32_t> types = chosen();
    group_ =
        types.empty() ? nullptr : groupOfTypes(workspace_->state().dataset->cells.types, types);
    workspace_->select({.group = group_});
}

void TypeList::recolour() {
    const std::int32_t type = chosen().front();
    auto* dialog = new QColorDialog(QColor(workspace_->state().typeColours[type]), window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this, type](const QColor& colour) {
        typing_->edit(tr("the colour of a type"), [&](ColouredTypes all) {
            all.colours.at(type) = colour.rgb() & 0xffffff;
            return all;
        });
    });
    dialog->open();
}

void TypeList::nameSelectedCells() {
    const auto group = workspace_->state().selection.group;
    auto* dialog = new QInputDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Name cells"));
    dialog->setLabelText(
        tr("The type of these %1, new or existing:").arg(qs(counted(group->cells.size(), "cell"))));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, group](const QString& name) {
        typing_->edit(tr("naming cells"), [&](const ColouredTypes& all) {
            return all.withType(group->cells, name.toStdString());
        });
    });
    dialog->open();
}

} // namespace juxta::ui
