#include "core/base/text.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QSlider>

namespace juxta::ui {
namespace {

using enum StepCard::State;

QString tr(const char* text) {
    return StepCard::tr(text);
}

/// A slider for the score that a transcript needs to stay in its cell.
QWidget* cutControl(Workspace& workspace) {
    constexpr double steps = ScoreSummary::cutSteps;
    auto* control = new QWidget;
    control->setToolTip(plainToolTip(
        tr("A transcript whose best cell scores less stays unassigned. Higher gives cleaner cells "
           "with fewer transcripts. Nothing is trained again.")));
    QLabel* label = plainLabel();
    QLabel* kept = plainLabel();
    kept->setObjectName("kept-share");
    QLabel* meaning = mutedLabel();
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("score-cut");
    slider->setAccessibleName(tr("Lowest score"));
    slider->setRange(0, ScoreSummary::cutSteps);
    auto* heading = new QHBoxLayout;
    for (QLabel* part : {label, kept}) {
        part->setWordWrap(false);
        heading->addWidget(part, 0, part == kept ? Qt::AlignRight : Qt::AlignLeft);
    }
    auto* layout = new QVBoxLayout(control);
    layout->setContentsMargins(0, 2, 0, 2);
    layout->setSpacing(2);
    layout->addLayout(heading);
    layout->addWidget(slider);
    layout->addWidget(meaning);

    QObject::connect(slider, &QSlider::valueChanged, &workspace,
                     [&workspace](int position) { workspace.setScoreCut(position / steps); });
    keepFresh(workspace, control, [=, &workspace] {
        const TissueState& state = workspace.state();
        control->setHidden(!state.hasScores());
        if (state.hasScores()) {
            const QSignalBlocker quiet(slider);
            slider->setValue(qRound(state.scoreCut * steps));
            slider->setEnabled(workspace.canRevise());
            label->setText(tr("Lowest score %1").arg(fixed(state.scoreCut, 2)));
            kept->setText(
                tr("keeps %1%").arg(fixed(100 * state.scores->keptShare[slider->value()], 0)));
            meaning->setText(meaningOfScores(state.segmentation->options.rule));
        }
    });
    return control;
}

/// The cut is applied to a result as it changes, so it outdates none.
bool isCurrent(const SegmentationResult& result, const Workspace& workspace) {
    SegmentationOptions options = workspace.segmentationOptions;
    options.scoreCut = result.options.scoreCut;
    return result.options == options && result.run.seed == workspace.runOptions.seed;
}

QString describe(const SegmentationResult& result) {
    return tr("%1, %2 of them without a nucleus. %3% of transcripts assigned.")
        .arg(qs(counted(result.dataset->cells.size(), "cell")),
             qs(withCommas(result.fragmentCount)),
             fixed(100 * result.quality.back().assignedShare, 0));
}

/// The state is always the whole slide's.
void showState(StepCard& card, Workspace& workspace) {
    const SegmentationResult* result = workspace.lastSegmentation();
    const QString purpose = tr("Trains Segger to give each transcript to a cell.");
    if (!workspace.canSegment()) {
        card.setState(Unavailable, tr("Needs transcripts, and outlines of nuclei or cells. "
                                      "Import settings, under Data, can add nuclei."));
    } else if (workspace.isRunning(Step::Segmentation)) {
        card.setState(runningOrPaused(workspace), purpose);
    } else {
        auto state = Ready;
        QString message = purpose;
        if (result != nullptr) {
            state = isCurrent(*result, workspace) ? Done : OutOfDate;
            message = describe(*result);
        }
        if (workspace.state().trial) {
            message = tr("Trial: %1").arg(describe(*workspace.state().segmentation));
        }
        card.setState(state, message);
    }
}

} // namespace

StepCard* segmentationStep(Workspace& workspace, QAction* tryRegion) {
    auto* card = new StepCard("segmentation", tr("Segmentation"));
    QPushButton* run = card->addPrimaryButton("segment", tr("Segment transcripts"));
    QObject::connect(run, &QPushButton::clicked, &workspace, &Workspace::segment);
    QPushButton* trial = buttonFor(tryRegion);
    trial->setObjectName("try-region");
    trial->setToolTip(plainToolTip(tr("Segments only what is in view, to judge the settings. The "
                                      "slide's cells stay as they are.")));
    QLabel* cost = mutedLabel();
    cost->setObjectName("segmentation-cost");
    cost->setAlignment(Qt::AlignHCenter);
    cost->setToolTip(tr("An estimate for the whole slide"));

    auto* use = new QCheckBox(tr("Use the new cells"));
    use->setObjectName("use-segmented");
    use->setToolTip(plainToolTip(tr("The view, Neighbours and Interactions work on the new cells. "
                                    "Untick to go back to the cells as opened.")));
    QObject::connect(use, &QCheckBox::clicked, &workspace, &Workspace::useSegmentedCells);
    QPushButton* save = linkButton("save-model", tr("Save the trained model…"));
    save->setToolTip(plainToolTip(tr("To segment another slide with the same or an overlapping "
                                     "panel: choose the file as Saved model, under Advanced.")));
    QObject::connect(save, &QPushButton::clicked, card, [card, &workspace] {
        askWhereToSave(card->window(), tr("Save the trained model"), "model",
                       {tr("Segger model (*.segger)")},
                       [&workspace](const QString& path) { workspace.saveModel(path); });
    });
    for (QWidget* part :
         std::initializer_list<QWidget*>{cost, trial, cutControl(workspace), use, save}) {
        card->controls().addWidget(part);
    }
    Settings settings = settingsOf(workspace.segmentationOptions);
    std::erase_if(settings, [](const Setting& setting) { return setting.key == "score-cut"; });
    addForm(workspace, *card, settings);

    keepFresh(workspace, card, [=, &workspace] {
        const SegmentationResult* result = workspace.lastSegmentation();
        const bool inTrial = workspace.state().trial.has_value();
        for (QPushButton* button : {run, trial, save}) {
            button->setEnabled(!workspace.jobs().busy());
        }
        run->setText(inTrial ? tr("Segment the whole slide") : tr("Segment transcripts"));
        if (workspace.state().restriction) {
            run->setText(tr("Segment the region"));
        }
        cost->setVisible(result == nullptr || !isCurrent(*result, workspace));
        if (workspace.canSegment() && !cost->isHidden()) {
            cost->setText(tr("About %1").arg(qs(workspace.segmentationCost().text())));
        }
        use->setVisible(result != nullptr && !inTrial);
        use->setChecked(workspace.state().segmentation != nullptr);
        save->setVisible(result != nullptr && !inTrial && result->model && result->model->segger);
        showState(*card, workspace);
    });
    return card;
}

} // namespace juxta::ui
