#include "ui/panels/view_bar.h"

#include "core/base/text.h"
#include "ui/figures/colouring.h"
#include "ui/panels/type_list.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QCompleter>
#include <QLineEdit>

namespace juxta::ui {
namespace {

/// An exact match if there is one, else one in another case.
std::optional<std::uint32_t> positionOf(const std::vector<std::string>& names,
                                        const std::string& name) {
    auto found = std::ranges::find(names, name);
    found = found != names.end() ? found : std::ranges::find(names, lowerCase(name), lowerCase);
    return found != names.end() ? std::optional<std::uint32_t>(found - names.begin())
                                : std::nullopt;
}

} // namespace

ViewBar::ViewBar(Workspace& workspace, TissueView& view, const QList<QAction*>& actions)
    : workspace_(&workspace), view_(&view), colourBy_(new QComboBox), search_(new QLineEdit) {
    setIconSize({18, 18});
    colourBy_->setObjectName("colour-by");
    colourBy_->addItems({tr("Cell type"), tr("Gene"), tr("Cell"), tr("Sample"), tr("Confidence"),
                         tr("Domain")}); // In the order of ColourBy
    search_->setObjectName("find");
    search_->setPlaceholderText(tr("Find a gene, cell or type"));
    search_->setToolTip(tr("For several genes, put commas between them"));
    search_->setClearButtonEnabled(true);
    search_->addAction(icon("find"), QLineEdit::LeadingPosition);
    search_->setMaximumWidth(240);
    auto* completer = new QCompleter(&genes_, this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    search_->setCompleter(completer);

    addWidget(new QLabel(tr(" Colour by ")));
    addWidget(colourBy_);
    addWidget(search_);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    addActions(actions);

    connect(colourBy_, &QComboBox::activated, this, [this](int index) {
        workspace_->setColours(static_cast<ColourBy>(index), workspace_->state().gene);
        if (workspace_->state().colourBy == ColourBy::Gene) {
            focusSearch();
        }
    });
    connect(search_, &QLineEdit::returnPressed, this, [this] { findByName(search_->text()); });
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this,
            &ViewBar::findByName);
    connect(&workspace, &Workspace::changed, this, &ViewBar::refresh);
}

void ViewBar::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void ViewBar::refresh(Changes changes) {
    const TissueState& state = workspace_->state();
    colourBy_->setCurrentIndex(static_cast<int>(state.colourBy));
    if (changes.testAnyFlags(Change::Cells | Change::Types)) {
        QStringList names;
        std::ranges::transform(state.dataset->expression.genes, std::back_inserter(names), qs);
        std::ranges::transform(state.dataset->cells.types.names, std::back_inserter(names), qs);
        genes_.setStringList(names);
        setChoiceEnabled(*colourBy_, static_cast<int>(ColourBy::Sample),
                         !state.dataset->cells.samples.empty());
        setChoiceEnabled(*colourBy_, static_cast<int>(ColourBy::Confidence), state.hasScores());
    }
    setChoiceEnabled(*colourBy_, static_cast<int>(ColourBy::Domain), state.interactions != nullptr);
    if (changes.testFlag(Change::Tissue)) {
        search_->clear();
    }
}

void ViewBar::findByName(const QString& name) {
    const Dataset& dataset = *workspace_->state().dataset;
    const std::string wanted = name.trimmed().toStdString();
    std::vector<std::uint32_t> genes;
    const QStringList listed = name.split(',', Qt::SkipEmptyParts);
    for (const QString& item : listed) {
        if (const auto gene = positionOf(dataset.expression.genes, item.trimmed().toStdString())) {
            genes.push_back(*gene);
        }
    }
    if (const auto gene = positionOf(dataset.expression.genes, wanted)) {
        workspace_->setColours(ColourBy::Gene, *gene);
    } else if (genes.size() > mostShownGenes) {
        Q_EMIT workspace_->announced(tr("At most %1 genes can be told apart.").arg(mostShownGenes));
    } else if (!genes.empty() && std::ssize(genes) == listed.size()) {
        workspace_->setColours(ColourBy::Gene, genes.front(),
                               take(dataset.expression.genes, std::span(genes).subspan(1)));
    } else if (const auto cell = positionOf(dataset.cells.ids, wanted)) {
        workspace_->select({.cell = cell});
        view_->reveal(dataset.cells.positions[*cell]);
    } else if (const auto type = positionOf(dataset.cells.types.names, wanted)) {
        workspace_->select({.group = groupOfTypes(dataset.cells.types,
                                                  std::array{static_cast<std::int32_t>(*type)})});
    } else if (!wanted.empty()) {
        Q_EMIT workspace_->announced(tr("No gene, cell or type is named \"%1\".").arg(name));
    }
}

} // namespace juxta::ui
