#include "ui/panels/gene_panel.h"

#include "core/genes/normalise.h"
#include "ui/panels/widgets.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMenu>
#include <QScreen>

namespace juxta::ui {

GenePanel::GenePanel(Workspace& workspace, const QList<QAction*>& exports, bool large)
    : workspace_(&workspace), large_(large), view_(new GeneView), words_(mutedLabel()) {
    view_->setObjectName(large ? "large-gene-view" : "gene-view");
    words_->setObjectName(large ? "large-gene-words" : "gene-words");
    addActions(exports);
    QPushButton* save = linkButton("export-genes", tr("Export…"));
    auto* menu = new QMenu(this);
    menu->addActions(exports);
    auto* links = new QHBoxLayout;
    if (!large) {
        QPushButton* open = linkButton("enlarge-genes", tr("Enlarge"));
        connect(open, &QPushButton::clicked, this, &GenePanel::enlarge);
        links->addWidget(open);
    }
    links->addStretch();
    links->addWidget(save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(large ? 6 : 2);
    layout->addWidget(view_, 1);
    layout->addWidget(words_);
    layout->addLayout(links);

    connect(save, &QPushButton::clicked, menu,
            [save, menu] { menu->popup(save->mapToGlobal(save->rect().bottomLeft())); });
    connect(view_, &GeneView::geneClicked, this, &GenePanel::colourTissueBy);
    connect(&workspace, &Workspace::changed, this, [this](Changes changes) {
        // The words give the status of the pair.
        if (changes == Changes(Change::Threshold) && page_ == GenePage::Pair && !large_) {
            showPage(page_);
        }
    });
}

void GenePanel::showPage(GenePage page) {
    page_ = page;
    view_->setFigure((large_ ? GeneFigure::whole : GeneFigure::compact)(workspace_->state(), page));
    words_->setText(view_->figure().words);
    words_->setHidden(view_->figure().empty());
    if (enlarged_ != nullptr) {
        enlarged_->showPage(page);
    }
}

void GenePanel::enlarge() {
    if (enlarged_ == nullptr) {
        auto* dialog = new QDialog(window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(tr("Gene networks"));
        enlarged_ = new GenePanel(*workspace_, actions(), true);
        enlarged_->showPage(page_);
        (new QVBoxLayout(dialog))->addWidget(enlarged_);
        const QSize wanted =
            enlarged_->view_->figure().naturalSize().expandedTo({1100, 520}) + QSize(24, 100);
        dialog->resize(wanted.boundedTo(screen()->availableSize() * 0.95));
    }
    enlarged_->window()->show();
    enlarged_->window()->raise();
}

void GenePanel::colourTissueBy(const QString& name) {
    const std::uint32_t gene =
        findGenes(workspace_->state().dataset->expression, {name.toStdString()}).front();
    if (gene == absentGene) {
        Q_EMIT workspace_->announced(tr("This data set has not measured %1.").arg(name));
    } else {
        workspace_->setColours(ColourBy::Gene, gene);
    }
}

} // namespace juxta::ui
