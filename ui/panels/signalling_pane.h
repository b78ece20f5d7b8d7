#pragma once

#include "core/results/signalling_charts.h"
#include "ui/panels/result_pane.h"

namespace juxta::ui {

class ChartView;

/// The charts of signalling. A dot, a square or a chord lights its contacts on the tissue.
class SignallingPane : public ResultPane {
    Q_OBJECT

public:
    explicit SignallingPane(Workspace& workspace);

private:
    /// Type pairs with the edges that they were counted on.
    struct Counted {
        Network network = Network::Initial;
        Edges edges;
        std::vector<TypePair> pairs;
    };

    ChartView* addChart(View view, const QString& explanation);
    QWidget* networkChooser(const QString& name);
    void follow(Changes changes);
    void countTypePairs();
    void drawSignals();
    void drawTypePairs();
    void drawCoOccurrence();
    void lightPair(std::size_t item);
    void markChosen();

    Workspace* workspace_;
    ChartView* dots_ = nullptr;
    ChartView* heatMap_ = nullptr;
    ChartView* chords_ = nullptr;
    ChartView* around_ = nullptr;
    QComboBox* centre_;
    std::vector<QComboBox*> networks_; ///< Always agree

    std::shared_ptr<const SignallingResult> result_;
    std::vector<Colour> colours_;
    std::shared_ptr<const Counted> counted_; ///< None while the job counts
    std::shared_ptr<const LitContacts> litPair_;
    std::size_t litItem_ = 0;
    JobRunner counting_;
};

} // namespace juxta::ui
