#include "core/interactions/cost.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/signalling_step.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QSlider>

namespace juxta::ui {
namespace {

using enum StepCard::State;

QString tr(const char* text) {
    return StepCard::tr(text);
}

QString modelFilter() {
    return tr("TENET model (*.tenet)");
}

/// A slider for the score that a reconstructed edge must reach.
QWidget* thresholdControl(Workspace& workspace) {
    constexpr float steps = 1000;
    constexpr std::size_t mostPairsWhileDragging = 500'000;
    auto* control = new QWidget;
    control->setToolTip(
        plainToolTip(tr("Pairs that score at least this are in the reconstructed network.")));
    QLabel* label = plainLabel();
    label->setWordWrap(false);
    QPushButton* reset = linkButton("reset-threshold", tr("Reset"));
    QLabel* reason = mutedLabel();
    reason->setObjectName("threshold-reason");
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("threshold");
    slider->setAccessibleName(tr("Score threshold"));
    slider->setRange(0, steps);
    auto* heading = new QHBoxLayout;
    heading->addWidget(label, 1);
    heading->addWidget(reset);
    auto* layout = new QVBoxLayout(control);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(slider);
    layout->addWidget(reason);

    QObject::connect(slider, &QSlider::valueChanged, &workspace,
                     [&workspace](int position) { workspace.setThreshold(position / steps); });
    QObject::connect(reset, &QPushButton::clicked, &workspace, [&workspace] {
        workspace.setThreshold(workspace.state().interactions->threshold);
    });
    keepFresh(workspace, control, [=, &workspace] {
        const TissueState& state = workspace.state();
        control->setHidden(!state.interactions);
        if (const auto& result = state.interactions) {
            const QSignalBlocker quiet(slider);
            slider->setValue(qRound(state.threshold * steps));
            slider->setTracking(result->pairs.size() <= mostPairsWhileDragging);
            label->setText(tr("Score threshold %1").arg(fixed(state.threshold)));
            reset->setEnabled(state.threshold != result->threshold);
            reset->setToolTip(tr("Back to the default, %1").arg(fixed(result->threshold)));
            reason->setText(qs(result->thresholdReason));
        }
    });
    return control;
}

QWidget* domainControl(Workspace& workspace) {
    Settings settings = settingsOf(workspace.domainOptions);
    std::ranges::for_each(settings, [](Setting& setting) { setting.everyday = true; });
    auto* form = new SettingsForm(settings);
    QObject::connect(form, &SettingsForm::edited, &workspace, [&workspace] {
        workspace.updateDomains();
        if (workspace.state().colourBy != ColourBy::Domain) {
            workspace.setColours(ColourBy::Domain, workspace.state().gene);
        }
    });
    keepFresh(workspace, form,
              [form, &workspace] { form->setHidden(!workspace.state().interactions); });
    return form;
}

/// Works the form's editors of the saved model.
QWidget* modelControl(Workspace& workspace, const SettingsForm& form) {
    auto* field = form.findChild<QLineEdit*>("model");
    auto* further = form.findChild<QCheckBox*>("train-further");
    auto* control = new QWidget;
    QPushButton* save = linkButton("save-tenet", tr("Save the trained model…"));
    save->setToolTip(plainToolTip(
        tr("To apply it later, to these cells or to another sample with an overlapping panel.")));
    QPushButton* apply = linkButton("apply-tenet", tr("Apply a saved model…"));
    QPushButton* forget = linkButton("forget-tenet", tr("Stop using the saved model"));
    auto* layout = new QVBoxLayout(control);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    QPushButton* experiments = linkButton("experiments", tr("Test it in experiments…"));
    QObject::connect(experiments, &QPushButton::clicked, control, [control] {
        control->window()->findChild<QAction*>("experiment-shares")->trigger();
    });
    for (QPushButton* button : {save, apply, forget, experiments}) {
        layout->addWidget(button);
    }

    QObject::connect(save, &QPushButton::clicked, control, [control, &workspace] {
        askWhereToSave(control->window(), tr("Save the trained model"), "model", {modelFilter()},
                       [&workspace](const QString& path) { workspace.saveInteractionModel(path); });
    });
    QObject::connect(apply, &QPushButton::clicked, control, [=, &workspace] {
        askForFile(control->window(), tr("Apply a saved model"), modelFilter(),
                   [field, further, &workspace](const QString& path) {
                       further->setChecked(false);
                       field->setText(path);
                       workspace.trainInteractions();
                   });
    });
    QObject::connect(forget, &QPushButton::clicked, field, &QLineEdit::clear);
    keepFresh(workspace, control, [=, &workspace] {
        const auto& result = workspace.state().interactions;
        control->setEnabled(!workspace.jobs().busy());
        save->setVisible(result && result->options.trains());
        forget->setHidden(workspace.interactionOptions.modelFile.empty());
    });
    return control;
}

QString describe(const InteractionResult& result) {
    const auto figure = [&](double Assessment::* measure) {
        return fixed(result.model.*measure) +
               (result.folds.size() > 1 ? tr(" (%1)").arg(rangeOfFolds(result, measure)) : "");
    };
    return tr("Held-out AP %1\nNear AP %2\n%3The Scores tab has the baselines.")
        .arg(figure(&Assessment::testAp), figure(&Assessment::nearAp),
             result.options.usePosition ? tr("The model saw positions. ") : "");
}

void showState(StepCard& card, Workspace& workspace) {
    const auto& result = workspace.state().interactions;
    const QString purpose =
        !workspace.interactionOptions.trains()
            ? tr("Scores every nearby pair with %1, without training.")
                  .arg(qs(workspace.interactionOptions.modelFile.filename().string()))
            : tr("Learns the neighbour network from expression, then scores every nearby pair.");
    if (workspace.state().dataset->cells.size() == 0) {
        card.setState(Unavailable, tr("Needs cells. Open some, or segment transcripts."));
    } else if (workspace.isRunning(Step::Interactions)) {
        card.setState(runningOrPaused(workspace), purpose);
    } else if (const auto cut = workspace.cutOfOutdatedInteractions()) {
        card.setState(OutOfDate, tr("The cells have changed with the lowest score. Train "
                                    "again, or set it back to %1.")
                                     .arg(fixed(*cut, 2)));
    } else if (result) {
        card.setState(workspace.interactionsAreCurrent() ? Done : OutOfDate, describe(*result));
    } else {
        card.setState(Ready, purpose);
    }
}

} // namespace

QString rangeOfFolds(const InteractionResult& result, double Assessment::* measure) {
    double low = NAN;
    double high = NAN;
    for (const Assessment& fold : result.folds) {
        low = std::fmin(low, fold.*measure);
        high = std::fmax(high, fold.*measure);
    }
    return std::isnan(low) ? fixed(low) : fixed(low) + "–" + fixed(high);
}

StepCard* interactionsStep(Workspace& workspace) {
    auto* card = new StepCard("interactions", tr("Interactions"));
    QPushButton* run = card->addPrimaryButton("train", {});
    QObject::connect(run, &QPushButton::clicked, &workspace, &Workspace::trainInteractions);
    QLabel* cost = mutedLabel();
    cost->setObjectName("interaction-cost");
    cost->setAlignment(Qt::AlignHCenter);
    for (QWidget* part : std::initializer_list<QWidget*>{cost, thresholdControl(workspace),
                                                         domainControl(workspace)}) {
        card->controls().addWidget(part);
    }
    const SettingsForm* form = addForm(workspace, *card, settingsOf(workspace.interactionOptions));
    sharePairsField(workspace, *form->findChild<QLineEdit*>("pairs"));
    form->findChild<QDoubleSpinBox*>("test-share")->setSpecialValueText(tr("In folds"));
    card->controls().insertWidget(card->controls().indexOf(form), modelControl(workspace, *form));

    keepFresh(workspace, card, [=, &workspace] {
        run->setEnabled(!workspace.jobs().busy());
        run->setText(!workspace.interactionOptions.trains() ? tr("Apply the saved model")
                                                            : tr("Train TENET"));
        cost->setHidden(workspace.interactionsAreCurrent() ||
                        workspace.state().dataset->cells.size() == 0);
        if (!cost->isHidden()) {
            const Cost estimate = estimateCost(*workspace.state().dataset, workspace.graphOptions,
                                               workspace.interactionOptions);
            cost->setText(tr("About %1").arg(qs(estimate.text())));
        }
        showState(*card, workspace);
    });
    return card;
}

} // namespace juxta::ui
