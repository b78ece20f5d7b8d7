#include "ui/panels/layer_list.h"
#include "ui/panels/signalling_step.h"
#include "ui/panels/steps.h"
#include "ui/panels/types_step.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace juxta::ui {

QWidget* workflowPanel(Workspace& workspace, const QList<QAction*>& openActions,
                       QAction* tryRegion) {
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(8, 8, 4, 4);
    layout->setSpacing(4);
    const std::vector<std::pair<Step, StepCard*>> cards = {
        {Step::Data, dataStep(workspace, openActions)},
        {Step::Segmentation, segmentationStep(workspace, tryRegion)},
        {Step::Types, typesStep(workspace)},
        {Step::Neighbours, neighboursStep(workspace)},
        {Step::Interactions, interactionsStep(workspace)},
        {Step::Signalling, signallingStep(workspace)}};
    for (const auto& entry : cards) {
        const Step step = entry.first;
        StepCard* card = entry.second;
        layout->addWidget(card);
        QObject::connect(card, &StepCard::chosen, &workspace,
                         [&workspace, step] { workspace.showStep(step); });
        QObject::connect(&workspace, &Workspace::changed, card,
                         [&workspace, card, step] { card->setExpanded(workspace.step() == step); });
    }
    layout->addWidget(layerList(workspace));
    layout->addStretch();

    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setMinimumWidth(area->fontMetrics().horizontalAdvance('n') * 34);
    return area;
}

} // namespace juxta::ui
