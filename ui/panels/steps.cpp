#include "ui/panels/steps.h"

#include "core/base/text.h"
#include "ui/panels/length_editor.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace juxta::ui {
namespace {

using enum StepCard::State;

QString tr(const char* text) {
    return StepCard::tr(text);
}

/// A slider for the score that a reconstructed edge must reach.
QWidget* thresholdControl(Workspace& workspace) {
    constexpr float steps = 1000;
    auto* control = new QWidget;
    control->setToolTip(
        plainToolTip(tr("Pairs that score at least this are in the reconstructed network. It "
                        "starts where that network has as many edges as the initial one.")));
    QLabel* label = plainLabel();
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("threshold");
    slider->setAccessibleName(tr("Score threshold"));
    slider->setRange(0, steps);
    auto* layout = new QVBoxLayout(control);
    layout->setContentsMargins({});
    layout->addWidget(label);
    layout->addWidget(slider);
    QObject::connect(slider, &QSlider::valueChanged, &workspace,
                     [&workspace](int position) { workspace.setThreshold(position / steps); });
    QObject::connect(&workspace, &Workspace::changed, control, [=, &workspace] {
        const TissueState& state = workspace.state();
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(state.threshold * steps));
        label->setText(tr("Score threshold: %1").arg(fixed(state.threshold)));
        control->setVisible(state.interactions != nullptr);
    });
    return control;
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
        card->setState(workspace.isRunning(Step::Data) ? Running : idle, message);
    });
    return card;
}

StepCard* neighboursStep(Workspace& workspace) {
    auto* card = new StepCard("neighbours", tr("Neighbours"));
    Settings settings = settingsOf(workspace.graphOptions);
    std::ranges::move(settingsOf(workspace.runOptions), std::back_inserter(settings));
    SettingsForm* form = addForm(workspace, *card, settings);
    QObject::connect(form, &SettingsForm::edited, &workspace, &Workspace::updateGraph);

    keepFresh(workspace, card, [=, &workspace] {
        const TissueState& state = workspace.state();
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

StepCard* interactionsStep(Workspace& workspace) {
    auto* card = new StepCard("interactions", tr("Interactions"));
    QPushButton* run = card->addPrimaryButton("train", tr("Train TENET"));
    QObject::connect(run, &QPushButton::clicked, &workspace, &Workspace::trainInteractions);
    card->controls().addWidget(thresholdControl(workspace));
    auto* pairs = addForm(workspace, *card, settingsOf(workspace.interactionOptions))
                      ->findChild<QLineEdit*>("pairs");
    pairs->setPlaceholderText(tr("Built-in list"));

    keepFresh(workspace, card, [=, &workspace] {
        // A public table is chosen outside the form.
        if (const auto& file = workspace.interactionOptions.pairsFile;
            file != toPath(pairs->text())) {
            pairs->setText(qs(file.string()));
        }
        const auto& result = workspace.state().interactions;
        run->setEnabled(!workspace.jobs().busy());
        if (workspace.state().dataset->cells.size() == 0) {
            card->setState(Unavailable, tr("Needs cells. Open some, or segment transcripts."));
        } else if (const auto cut = workspace.cutOfOutdatedInteractions();
                   cut && !workspace.isRunning(Step::Interactions)) {
            card->setState(OutOfDate, tr("The cells have changed with the lowest score. Train "
                                         "again, or set it back to %1.")
                                          .arg(fixed(*cut, 2)));
        } else if (!result || workspace.isRunning(Step::Interactions)) {
            card->setState(
                workspace.isRunning(Step::Interactions) ? Running : Ready,
                tr("Learns the neighbour network from expression, then scores every nearby pair."));
        } else {
            const bool current = result->options == workspace.interactionOptions &&
                                 result->graphOptions == workspace.graphOptions &&
                                 result->run == workspace.runOptions;
            card->setState(current ? Done : OutOfDate,
                           tr("Held-out AP %1 and near AP %2%3. The Scores tab has the baselines.")
                               .arg(fixed(result->model.testAp), fixed(result->model.nearAp),
                                    result->options.usePosition ? tr(", using position") : ""));
        }
    });
    return card;
}

} // namespace juxta::ui
