#include "ui/plots/training_plot.h"

#include "ui/figures/annotations.h"
#include "ui/figures/figure_file.h"
#include "ui/state/qt_text.h"

#include <algorithm>
#include <qcustomplot.h>

namespace juxta::ui {
namespace {

/// Lays a plot out afresh: two panels and a legend.
class Chart {
public:
    Chart(QCustomPlot& plot, const Theme& theme) : plot_(&plot), theme_(theme) {
        plot.clearPlottables();
        plot.clearItems();
        plot.plotLayout()->clear();
        plot.setBackground(theme.background);
        plot.setAutoAddPlottableToLegend(false);
        loss_ = addPanel(0, QObject::tr("Loss"));
        scores_ = addPanel(1, QObject::tr("Score"));
        legend_ = new QCPLegend;
        plot.plotLayout()->addElement(0, 2, legend_);
        plot.plotLayout()->setColumnStretchFactors({0.8, 1, 0.001});
        legend_->setLayer("legend");
        legend_->setBorderPen(Qt::NoPen);
        legend_->setBrush(Qt::NoBrush);
        legend_->setFont(figureFont());
        legend_->setTextColor(theme.text);
        legend_->setIconSize(22, 12);
        legend_->setRowSpacing(1);
        legend_->setMargins({0, 14, 8, 0});
    }

    void draw(const std::vector<TrainingRun>& runs) {
        for (std::size_t i = 0; i + 1 < runs.size(); ++i) {
            const TrainingHistory& history = runs[i].history;
            const QPen pen(categoryColour(i + 3), 1.2);
            addCurve(loss_, history.loss, pen, {});
            if (!history.scores.empty()) {
                addCurve(scores_, history.scores.front().values, pen, runs[i].name);
            }
        }
        if (!runs.empty()) {
            drawInFull(runs.back());
        }
        legend_->addElement(new QCPLayoutElement(plot_)); // Takes up the height that is left
        legend_->setRowStretchFactor(legend_->rowCount() - 1, 1000);

        std::size_t epochs = 2;
        for (const TrainingRun& run : runs) {
            epochs = std::max(epochs, run.history.plannedEpochs);
        }
        for (QCPAxisRect* panel : {loss_, scores_}) {
            panel->axis(QCPAxis::atBottom)->setRange(0, 1.03 * epochs);
            panel->axis(QCPAxis::atLeft)->rescale();
        }
        QCPAxis& loss = *loss_->axis(QCPAxis::atLeft);
        loss.setRange(0, loss.range().upper * 1.05);
        QCPAxis& score = *scores_->axis(QCPAxis::atLeft);
        score.setRange(std::clamp(score.range().lower - 0.02, 0.0, 0.48), 1.02);
    }

private:
    QCPAxisRect* addPanel(int column, const QString& label) {
        auto* panel = new QCPAxisRect(plot_);
        plot_->plotLayout()->addElement(0, column, panel);
        panel->setMinimumMargins({8, 12, 12, 4});
        for (const auto& [side, text] : {std::pair(QCPAxis::atLeft, label),
                                         std::pair(QCPAxis::atBottom, QObject::tr("Epoch"))}) {
            QCPAxis& axis = *panel->axis(side);
            axis.setLabel(text);
            axis.setLabelFont(figureFont());
            axis.setLabelColor(theme_.text);
            axis.setLabelPadding(2);
            axis.setTickLabelFont(figureFont());
            axis.setTickLabelColor(theme_.muted);
            axis.setBasePen(QPen(theme_.muted));
            axis.setTickPen(QPen(theme_.muted));
            axis.setTickLength(0, 3);
            axis.setSubTicks(false);
            if (side == QCPAxis::atBottom) {
                const auto wholeEpochs = QSharedPointer<QCPAxisTickerFixed>::create();
                wholeEpochs->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
                axis.setTicker(wholeEpochs);
            }
            axis.ticker()->setTickCount(4);
            axis.grid()->setLayer("grid");
            axis.grid()->setPen(side == QCPAxis::atLeft ? QPen(withAlpha(theme_.faint, 0.6))
                                                        : QPen(Qt::NoPen));
            axis.grid()->setZeroLinePen(Qt::NoPen);
        }
        return panel;
    }

    QCPGraph* addGraph(QCPAxisRect* panel, const QPen& pen, const QString& name) {
        QCPGraph* graph =
            plot_->addGraph(panel->axis(QCPAxis::atBottom), panel->axis(QCPAxis::atLeft));
        graph->setPen(pen);
        graph->setName(name);
        if (!name.isEmpty()) {
            graph->addToLegend(legend_);
        }
        return graph;
    }

    QCPGraph* addCurve(QCPAxisRect* panel, const std::vector<double>& values, const QPen& pen,
                       const QString& name) {
        QCPGraph* graph = addGraph(panel, pen, name);
        for (std::size_t i = 0; i < values.size(); ++i) {
            graph->addData(i + 1.0, values[i]);
        }
        if (values.size() <= 12) {
            graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, 4));
        }
        return graph;
    }

    void drawInFull(const TrainingRun& run) {
        const TrainingHistory& history = run.history;
        auto* title = new QCPTextElement(
            plot_, run.simulated ? QObject::tr("%1, simulated tissue").arg(run.name) : run.name,
            figureFont(true));
        title->setTextColor(theme_.text);
        title->setTextFlags(Qt::AlignLeft);
        title->setLayer("legend");
        legend_->addElement(title);
        addCurve(loss_, history.loss, QPen(theme_.accent, 1.8), {})->setObjectName("loss");
        for (std::size_t i = 0; i < history.scores.size(); ++i) {
            addCurve(scores_, history.scores[i].values,
                     QPen(i == 0 ? theme_.accent : categoryColour(i), 1.8),
                     qs(history.scores[i].label));
        }
        // In a shade of the first score, which they are measured like.
        constexpr std::array styles = {Qt::DashLine, Qt::DashDotLine, Qt::DotLine};
        for (std::size_t i = 0; i < history.baselines.size(); ++i) {
            const auto& [label, value] = history.baselines[i];
            addGraph(scores_,
                     QPen(mix(theme_.accent, theme_.muted, 0.4), 1.1, styles[i % styles.size()]),
                     qs(label))
                ->setData({0, static_cast<double>(history.plannedEpochs)}, {value, value});
        }
        if (history.chosenEpoch > 0) {
            QCPGraph* chosen = addGraph(scores_, QPen(theme_.text), QObject::tr("Epoch kept"));
            chosen->setLineStyle(QCPGraph::lsNone);
            chosen->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle, 8));
            chosen->addData(history.chosenEpoch,
                            history.scores.front().values[history.chosenEpoch - 1]);
        }
    }

    QCustomPlot* plot_;
    Theme theme_;
    QCPAxisRect* loss_;
    QCPAxisRect* scores_;
    QCPLegend* legend_;
};

} // namespace

TrainingPlot::TrainingPlot() : plot_(new QCustomPlot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(plot_);
    setMinimumHeight(150);
    // Epochs can come faster than is worth drawing.
    redrawTimer_.setSingleShot(true);
    redrawTimer_.setInterval(60);
    connect(&redrawTimer_, &QTimer::timeout, this, [this] {
        plot_->setBufferDevicePixelRatio(devicePixelRatioF());
        Chart(*plot_, Theme::current()).draw(runs_);
        plot_->replot();
    });
    redrawTimer_.start();
}

void TrainingPlot::setRuns(std::vector<TrainingRun> runs) {
    runs_ = std::move(runs);
    if (!redrawTimer_.isActive()) {
        redrawTimer_.start();
    }
}

int TrainingPlot::drawnEpochs() const {
    const auto* loss = plot_->findChild<QCPGraph*>("loss");
    return loss != nullptr ? loss->dataCount() : 0;
}

void TrainingPlot::writeTo(const std::filesystem::path& file) const {
    const QSize size(820, 280);
    QCustomPlot figure;
    Chart(figure, Theme::light()).draw(runs_);
    writeFigure(file, size, [&](QPaintDevice& device) {
        QCPPainter painter(&device);
        painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching |
                         QCPPainter::pmNonCosmetic);
        figure.toPainter(&painter, size.width(), size.height());
    });
}

void TrainingPlot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        redrawTimer_.start();
    }
}

} // namespace juxta::ui
