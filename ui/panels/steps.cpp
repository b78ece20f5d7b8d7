#include "ui/panels/steps.h"

#include "core/base/text.h"
#include "ui/panels/length_editor.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>

namespace juxta::ui {
namespace {

using enum StepCard::State;

QString tr(const char* text) {
    return StepCard::tr(text);
}

} // namespace

void keepFresh(Workspace& workspace, QWidget* widget, const std::function<void()>& refresh) {
    QObject::connect(&workspace, &Workspace::changed, widget, refresh);
    QObject::connect(&workspace, &Workspace::statusChanged, widget, refresh);
    refresh();
}

SettingsForm* addForm(Workspace& workspace, StepCard& card, const Settings& settings) {
    auto* form = new SettingsForm(settings);
    QObject::connect(form, &SettingsForm::edited, &workspace, &Workspace::statusChanged);
    card.controls().addWidget(form);
    return form;
}

StepCard::State runningOrPaused(Workspace& workspace) {
    return workspace.jobs().paused() ? Paused : Running;
}

StepCard* dataStep(Workspace& workspace, const QList<QAction*>& openActions) {
    auto* card = new StepCard("data", tr("Data"));
    for (QAction* action : openActions) {
        card->controls().addWidget(buttonFor(action));
    }
    auto* review = new QPushButton(tr("Import settings"));
    review->setToolTip(
        tr("Give a unit of length, choose columns, or add annotations, nuclei or an image"));
    QObject::connect(review, &QPushButton::clicked, &workspace, &Workspace::reviewImport);
    card->controls().addWidget(review);
    keepFresh(workspace, card, [=, &workspace] {
        review->setEnabled(workspace.hasFiles() && !workspace.jobs().busy());
        const QString message = workspace.hasData()
                                    ? qs(workspace.state().dataset->name)
                                    : tr("Open a table, an .h5ad file or an instrument's folder.");
        const auto idle = workspace.hasData() ? Done : Ready;
        card->setState(workspace.isRunning(Step::Data) ? runningOrPaused(workspace) : idle,
                       message);
    });
    return card;
}

StepCard* neighboursStep(Workspace& workspace) {
    auto* card = new StepCard("neighbours", tr("Neighbours"));
    Settings settings = settingsOf(workspace.graphOptions);
    std::ranges::move(settingsOf(workspace.runOptions), std::back_inserter(settings));
    SettingsForm* form = addForm(workspace, *card, settings);
    QObject::connect(form, &SettingsForm::edited, &workspace, &Workspace::updateGraph);
    QPushButton* figure = linkButton("neighbourhood-figure", tr("This neighbourhood as a figure…"));
    QObject::connect(figure, &QPushButton::clicked, card, [card] {
        card->window()->findChild<QAction*>("export-neighbourhood")->trigger();
    });
    card->controls().addWidget(figure);

    keepFresh(workspace, card, [=, &workspace] {
        const TissueState& state = workspace.state();
        figure->setVisible(state.graph && state.selection.cell);
        figure->setEnabled(!workspace.jobs().busy());
        const bool running = workspace.isRunning(Step::Neighbours);
        if (state.dataset->cells.size() == 0) {
            card->setState(Unavailable, tr("Needs cells. Open some, or segment transcripts."));
        } else if (!state.graph) {
            card->setState(running ? Running : Ready,
                           tr("Links each cell to those near it.\nClick a cell to see its own."));
        } else {
            const CellGraph& graph = *state.graph;
            const bool current = graph.options == workspace.graphOptions;
            const auto idle = current ? Done : OutOfDate;
            card->setState(running ? Running : idle,
                           tr("%1\n%2\nClick a cell to see its own.")
                               .arg(qs(counted(graph.proximal.size(), "proximal edge")),
                                    qs(counted(graph.intermediate.size(), "intermediate edge"))));
            if (current) {
                const QString unit = qs(state.dataset->lengthUnit());
                form->findChild<LengthEditor*>("kir-reach")
                    ->showResolved(graph.reach, graph.usualReach, unit);
                form->findChild<LengthEditor*>("max-length")
                    ->showResolved(graph.maxLength, graph.usualReach, unit);
            }
        }
    });
    return card;
}

} // namespace juxta::ui
