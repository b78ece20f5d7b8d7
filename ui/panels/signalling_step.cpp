#include "ui/panels/signalling_step.h"

#include "core/base/text.h"
#include "core/results/signalling_folder.h"
#include "ui/panels/length_editor.h"
#include "ui/panels/public_data_dialog.h"
#include "ui/panels/settings_form.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace juxta::ui {
namespace {

using enum StepCard::State;

QString tr(const char* text) {
    return StepCard::tr(text);
}

QString describe(const PairLevels& levels) {
    return !levels.obstacle.empty() ? qs(levels.obstacle)
                                    : tr("The panel measures both sides of %1 of the %2 listed.")
                                          .arg(qs(withCommas(levels.panel.pairs.size())),
                                               qs(counted(levels.panel.listed, "pair")));
}

QString describe(const SignallingResult& result) {
    if (!result.levels->obstacle.empty()) {
        return tr("Counted the contacts between types. No signal could be tested.");
    }
    return qs(describeSignals(result));
}

void showState(StepCard& card, Workspace& workspace) {
    const TissueState& state = workspace.state();
    const QString purpose = tr("Finds the types that touch, and the ligands and receptors that "
                               "are higher where they do.");
    if (state.dataset->cells.size() == 0) {
        card.setState(Unavailable, tr("Needs cells. Open some, or segment transcripts."));
    } else if (workspace.isRunning(Step::Signalling)) {
        card.setState(runningOrPaused(workspace), purpose);
    } else if (state.dataset->cells.types.empty()) {
        card.setState(Unavailable, tr("Needs cell types, and these cells have none."));
    } else if (state.signalling) {
        card.setState(workspace.signalsAreCurrent() ? Done : OutOfDate,
                      describe(*state.signalling));
    } else {
        card.setState(Ready, purpose);
    }
}

} // namespace

void sharePairsField(Workspace& workspace, QLineEdit& field) {
    field.setPlaceholderText(tr("Built-in list"));
    QPushButton* link = linkButton(field.objectName() + "-public", tr("CellTalkDB…"));
    link->setToolTip(tr("Download a table of thousands of pairs, human or mouse"));
    // On the line of the field's label, since the cards have no height to spare.
    for (QBoxLayout* row : field.parentWidget()->layout()->findChildren<QBoxLayout*>()) {
        if (row->indexOf(&field) == 1) {
            auto* line = new QHBoxLayout;
            line->addItem(row->takeAt(0));
            line->addWidget(link, 0, Qt::AlignRight);
            row->insertLayout(0, line);
        }
    }
    QObject::connect(link, &QPushButton::clicked, link, [link, &workspace] {
        PublicCatalogue catalogue = builtInCatalogue();
        catalogue.files.removeIf(
            [](const PublicFile& file) { return file.kind != PublicFile::Kind::Pairs; });
        offerPublicData(link->window(), workspace, catalogue);
    });
    keepFresh(workspace, &field, [&] {
        if (const auto& file = workspace.interactionOptions.pairsFile;
            file != toPath(field.text())) {
            field.setText(qs(file.string()));
        }
    });
}

QString staleSignalsWarning(const Workspace& workspace) {
    return workspace.signalsAreCurrent()
               ? QString()
               : tr("Out of date: the types or the settings have changed since. ");
}

StepCard* signallingStep(Workspace& workspace) {
    auto* card = new StepCard("signalling", tr("Signalling"));
    QPushButton* run = card->addPrimaryButton("find-signals", tr("Find signals"));
    QObject::connect(run, &QPushButton::clicked, &workspace, &Workspace::findSignals);
    QLabel* measured = mutedLabel();
    measured->setObjectName("measured-pairs");
    // A path in it must not widen the card.
    QSizePolicy narrow = measured->sizePolicy();
    narrow.setHorizontalPolicy(QSizePolicy::Ignored);
    measured->setSizePolicy(narrow);
    card->controls().addWidget(measured);

    Settings settings = settingsOf(workspace.signallingOptions);
    Setting& pairs = *std::ranges::find(settings, "pairs", &Setting::key);
    pairs.key = "signalling-pairs";
    pairs.target = &workspace.interactionOptions.pairsFile;

    const SettingsForm* form = addForm(workspace, *card, settings);
    sharePairsField(workspace, *form->findChild<QLineEdit*>("signalling-pairs"));

    // Beside the controls, which are hidden while it is needed.
    QPushButton* toTypes = linkButton("go-to-types", tr("Find cell types"));
    card->controls().parentWidget()->parentWidget()->layout()->addWidget(toTypes);
    QObject::connect(toTypes, &QPushButton::clicked, &workspace,
                     [&workspace] { workspace.showStep(Step::Types); });

    keepFresh(workspace, card, [=, &workspace] {
        const TissueState& state = workspace.state();
        run->setEnabled(!workspace.jobs().busy());
        const auto& levels = state.pairLevels;
        run->setText(levels && !levels->obstacle.empty() ? tr("Count contacts between types")
                                                         : tr("Find signals"));
        measured->setText(levels ? describe(*levels) : tr("Looking for pairs in the panel…"));
        toTypes->setVisible(state.dataset->cells.size() > 0 && state.dataset->cells.types.empty());
        if (workspace.signalsAreCurrent()) {
            const double width = state.signalling->patchWidth;
            form->findChild<LengthEditor*>()->showResolved(
                width, std::isinf(width) ? 15 * state.cellDiameter : width,
                qs(state.dataset->lengthUnit()));
        }
        showState(*card, workspace);
    });
    return card;
}

} // namespace juxta::ui
