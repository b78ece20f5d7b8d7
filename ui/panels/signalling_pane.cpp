#include "ui/panels/signalling_pane.h"

#include "core/charts/keys.h"
#include "core/results/signalling_tables.h"
#include "ui/figures/lit_contacts.h"
#include "ui/panels/signalling_step.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_view.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>

namespace juxta::ui {
namespace {

QWidget* labelled(const QString& text, QComboBox* box) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(new QLabel(text));
    layout->addWidget(box, 1);
    box->setAccessibleName(text);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    return row;
}

Edges edgesAt(const InteractionResult& result, float threshold) {
    Edges edges;
    for (const ScoredPair& pair : result.pairs) {
        if (pair.score >= threshold) {
            edges.push_back(pair.cells);
        }
    }
    return edges;
}

} // namespace

SignallingPane::SignallingPane(Workspace& workspace)
    : ResultPane(workspace, "signalling-charts"), workspace_(&workspace), centre_(new QComboBox) {
    const auto found = [this] {
        return signalTable(*result_, std::span(result_->tested).first(result_->found));
    };
    const auto typePairs = [this] {
        if (!counted_) {
            throw InputError("The contacts are still being counted. Try again in a moment.");
        }
        return typePairTable(result_->types, counted_->pairs);
    };
    dots_ = addChart({.name = "signal-dots", .title = tr("Signals"), .table = found},
                     tr("A signal is a ligand and its receptor that are higher where two types "
                        "touch than elsewhere in the same types nearby. It suggests signalling, "
                        "and does not prove it. Click a dot to see where."));
    heatMap_ = addChart({.name = "type-pairs",
                         .title = tr("Type pairs: heat map"),
                         .controls = networkChooser("type-pairs-network"),
                         .table = typePairs},
                        tr("Touching is not signalling. Click a square to see its contacts."));
    chords_ = addChart({.name = "type-chords",
                        .title = tr("Type pairs: chord diagram"),
                        .controls = networkChooser("type-chords-network"),
                        .table = typePairs},
                       tr("Touching is not signalling. Click a band to see its contacts."));
    centre_->setObjectName("centre-type");
    around_ = addChart(
        {.name = "co-occurrence",
         .title = tr("Co-occurrence by distance"),
         .controls = labelled(tr("Around"), centre_),
         .table = [this] { return coOccurrenceTable(result_->types, result_->coOccurrence); }},
        tr("Above the line, a type gathers at that distance from the chosen one. "
           "This describes the tissue and is no test."));

    connect(dots_, &ChartView::spotClicked, this, [this](std::size_t item) {
        workspace_->select(lightSignal(*result_, result_->tested[item]));
    });
    for (const ChartView* view : {heatMap_, chords_}) {
        connect(view, &ChartView::spotClicked, this, &SignallingPane::lightPair);
    }
    connect(centre_, &QComboBox::currentIndexChanged, this, &SignallingPane::drawCoOccurrence);
    connect(&counting_, &JobRunner::failed, &workspace, &Workspace::failed);
    connect(&workspace, &Workspace::changed, this, &SignallingPane::follow);
}

ChartView* SignallingPane::addChart(View view, const QString& explanation) {
    auto* chart = new ChartView;
    view.content = chart;
    QLabel* label = addView(std::move(view));
    keepFresh(*workspace_, label, [this, label, chart, explanation] {
        QStringList parts = {staleSignalsWarning(*workspace_) + explanation};
        if (const auto& result = workspace_->state().signalling; result && chart == dots_) {
            if (result->found == 0) {
                parts = {staleSignalsWarning(*workspace_) +
                         tr("The list above also offers type pairs and co-occurrence.")};
            }
            std::ranges::transform(result->notices, std::back_inserter(parts), qs);
        }
        label->setText(parts.join(' '));
    });
    return chart;
}

QWidget* SignallingPane::networkChooser(const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    // In the order of Network.
    box->addItems({tr("Initial: proximal edges"), tr("Reconstructed by TENET, at the threshold")});
    networks_.push_back(box);
    connect(box, &QComboBox::currentIndexChanged, this, [this](int index) {
        for (QComboBox* other : networks_) {
            const QSignalBlocker quiet(other);
            other->setCurrentIndex(index);
        }
        countTypePairs();
    });
    return labelled(tr("Network"), box);
}

void SignallingPane::follow(Changes changes) {
    const TissueState& state = workspace_->state();
    const bool other = std::exchange(result_, state.signalling) != result_;
    const std::vector<Colour> colours = result_ ? signallingColours(state) : std::vector<Colour>();
    const bool recoloured = std::exchange(colours_, colours) != colours;
    const bool reconstructed = networks_.front()->currentIndex() > 0;
    for (QComboBox* box : networks_) {
        box->parentWidget()->setHidden(!state.interactions);
        if (const QSignalBlocker quiet(box); !state.interactions) {
            box->setCurrentIndex(0);
        }
    }
    if (other) {
        const QSignalBlocker quiet(centre_);
        const QString before = centre_->currentText();
        centre_->clear();
        for (std::size_t type = 0; type < colours_.size(); ++type) {
            centre_->addItem(qs(result_->types.names[type]));
        }
        centre_->setCurrentIndex(std::max(centre_->findText(before), 0));
        if (result_ && result_->found == 0) {
            showView("type-pairs"); // Rather than an empty chart
        }
    }
    if (other || recoloured) {
        drawSignals();
        drawCoOccurrence();
    }
    if (other ||
        (reconstructed && changes.testAnyFlags(Change::Interactions | Change::Threshold))) {
        countTypePairs();
    } else if (recoloured) {
        drawTypePairs();
    }
    markChosen();
}

void SignallingPane::countTypePairs() {
    const TissueState& state = workspace_->state();
    counting_.cancel();
    counted_ = nullptr;
    if (result_ && networks_.front()->currentIndex() == 0) {
        counted_ = std::make_shared<Counted>(Counted{.pairs = result_->typePairs});
    } else if (result_) {
        counting_.start([this, result = result_, dataset = state.dataset,
                         interactions = state.interactions,
                         threshold = state.threshold](const Job& job) {
            Cells cells = dataset->cells;
            cells.types = result->types;
            auto counted = std::make_shared<Counted>(Counted{
                .network = Network::Reconstructed, .edges = edgesAt(*interactions, threshold)});
            counted->pairs = contactEnrichment(cells, counted->edges, job);
            return [this, counted] {
                counted_ = counted;
                drawTypePairs();
            };
        });
    }
    drawTypePairs();
    // What is lit was counted on other edges. Later, since this may be in the midst of a change.
    QMetaObject::invokeMethod(
        this,
        [this, lit = std::exchange(litPair_, nullptr)] {
            if (lit && workspace_->state().selection.contacts == lit) {
                workspace_->select({});
            }
        },
        Qt::QueuedConnection);
}

void SignallingPane::drawSignals() {
    dots_->setChart([result = result_, colours = colours_](const ChartTheme& theme) {
        return result ? signalChart(*result, colours, theme) : Chart{.theme = theme};
    });
}

void SignallingPane::drawTypePairs() {
    for (ChartView* view : {heatMap_, chords_}) {
        const auto draw = view == heatMap_ ? &typePairHeatMap : &typePairChords;
        view->setChart([draw, result = result_, counted = counted_,
                        colours = colours_](const ChartTheme& theme) {
            return counted ? draw(*result, counted->pairs, counted->network, colours, theme)
                           : messageChart("Type pairs", "Counting the contacts…", theme);
        });
    }
}

void SignallingPane::drawCoOccurrence() {
    around_->setChart([result = result_, colours = colours_, centre = centre_->currentIndex(),
                       unit = workspace_->state().dataset->lengthUnit()](const ChartTheme& theme) {
        return centre >= 0 ? coOccurrenceChart(*result, centre, unit, colours, theme)
                           : Chart{.theme = theme};
    });
}

void SignallingPane::lightPair(std::size_t item) {
    const Selection selection =
        lightTypePair(*result_, counted_->pairs[item],
                      counted_->network == Network::Initial ? result_->edges : counted_->edges,
                      counted_->network);
    litPair_ = selection.contacts;
    litItem_ = item;
    workspace_->select(selection);
}

void SignallingPane::markChosen() {
    const TissueState& state = workspace_->state();
    dots_->setChosen(litSignal(state));
    const bool pairIsLit = litPair_ && litPair_ == state.selection.contacts;
    for (ChartView* view : {heatMap_, chords_}) {
        view->setChosen(pairIsLit ? std::optional(litItem_) : std::nullopt);
    }
}

} // namespace juxta::ui
