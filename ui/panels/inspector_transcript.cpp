// The inspector's page for a transcript.
#include "ui/figures/layers.h"
#include "ui/panels/inspector.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

namespace juxta::ui {
namespace {

QString verdictOn(const TissueState& state, std::uint32_t row) {
    const Dataset& dataset = *state.dataset;
    if (!state.segmentation) {
        const std::int32_t cell =
            dataset.cellOfTranscript.empty() ? noLabel : dataset.cellOfTranscript[row];
        return (cell == noLabel ? Inspector::tr("As opened, it has no cell.")
                                : Inspector::tr("As opened, it is in cell %1.")
                                      .arg(qs(dataset.cells.ids[cell]))) +
               Inspector::tr(" Segment the transcripts to see its candidate cells.");
    }
    if (const std::int32_t cell = state.keptCell(row); cell != noLabel) {
        return Inspector::tr("Assigned to cell %1.")
            .arg(qs(state.segmentation->candidateIds[cell]));
    }
    return state.segmentation->scoring->candidates[row].cell() == noLabel
               ? Inspector::tr("Unassigned: no cell is a candidate.")
               : Inspector::tr("Unassigned: no cell reaches the lowest score, %1.")
                     .arg(fixed(state.scoreCut, 2));
}

QString verdictOfOther(const TissueState& state, std::uint32_t row) {
    const Comparison& comparison = *state.comparison;
    const std::int32_t cell = comparison.other->cells[row];
    QString place = Inspector::tr("unassigned");
    if (cell >= comparison.nucleusCount) {
        place = Inspector::tr("in a cell without a nucleus");
    } else if (cell != noLabel) {
        place = Inspector::tr("in cell %1").arg(qs(state.segmentation->candidateIds[cell]));
    }
    return QStringLiteral("%1: %2.").arg(qs(comparison.label), place);
}

} // namespace

void Inspector::showTranscript(std::uint32_t row) {
    const TissueState& state = workspace_->state();
    const Transcripts& transcripts = *state.dataset->transcripts;
    title_->setText(tr("%1 transcript").arg(qs(transcripts.genes[row])));
    subtitle_->setText(tr("Id %1\nx %2, y %3 %4")
                           .arg(QString::number(transcripts.ids[row]), fixed(transcripts.x[row], 1),
                                fixed(transcripts.y[row], 1), qs(state.dataset->lengthUnit())));
    QStringList notes = {verdictOn(state, row)};
    if (state.comparison) {
        notes << verdictOfOther(state, row);
    }
    if (state.hasScores()) {
        listCandidates(state.segmentation->scoring->candidates[row]);
        notes << meaningOfScores(state.segmentation->options.rule);
    }
    note_->setText(notes.join("\n\n"));
}

void Inspector::listCandidates(const Candidates& candidates) {
    const TissueState& state = workspace_->state();
    facts_->setHeaderLabels({tr("Candidate cell"), tr("Score")});
    double rest = 1;
    for (std::size_t rank = 0; rank < Candidates::most && candidates.cell(rank) != noLabel;
         ++rank) {
        const std::string& id = state.segmentation->candidateIds[candidates.cell(rank)];
        const std::int32_t cell = state.scores->rowOfCandidate[candidates.cell(rank)];
        QString kind = cell == noLabel ? tr("empty") : qs(state.dataset->cells.types[cell]);
        kind = isFragment(id) ? tr("no nucleus") : kind;
        QTreeWidgetItem* item = addRow(*facts_, {qs(id) + (kind.isEmpty() ? "" : " · " + kind),
                                                 fixed(candidates.score(rank), 2)});
        item->setIcon(0, symbolIcon(Symbol::Disc, candidateColour(rank)));
        if (cell != noLabel) {
            item->setData(0, cellRole, cell);
            item->setToolTip(0, tr("Click to select this cell"));
        }
        rest -= candidates.score(rank);
    }
    if (state.segmentation->options.rule != AssignmentRule::Published) {
        QTreeWidgetItem* item = addRow(*facts_, {tr("Background"), fixed(std::max(rest, 0.0), 2)});
        item->setIcon(0, symbolIcon(Symbol::Disc, Qt::gray));
        item->setToolTip(0, tr("No cell, or a less likely one than those listed"));
    }
}

} // namespace juxta::ui
