#include "ui/panels/result_pane.h"

#include "core/base/text.h"
#include "core/io/output_file.h"
#include "ui/panels/dialogs.h"
#include "ui/panels/figure_dialog.h"
#include "ui/panels/steps.h"
#include "ui/panels/widgets.h"
#include "ui/plots/chart_view.h"
#include "ui/state/qt_text.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QStackedWidget>

namespace juxta::ui {

ResultPane::ResultPane(Workspace& workspace, const QString& name)
    : workspace_(&workspace), chooser_(new QComboBox), pages_(new QStackedWidget) {
    setObjectName(name);
    chooser_->setObjectName(name + "-view");
    chooser_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* exporter = new QPushButton(icon("export"), tr("Export…"));
    exporter->setObjectName(name + "-export");
    exporter->setToolTip(tr("Save the figure, or the numbers behind it"));
    auto* top = new QHBoxLayout;
    top->addWidget(chooser_);
    top->addStretch();
    top->addWidget(exporter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addLayout(top);
    layout->addWidget(pages_, 1);

    connect(chooser_, &QComboBox::currentIndexChanged, pages_, &QStackedWidget::setCurrentIndex);
    connect(exporter, &QPushButton::clicked, this,
            [this] { exportView(views_[chooser_->currentIndex()]); });
    keepFresh(workspace, exporter,
              [exporter, &workspace] { exporter->setEnabled(!workspace.jobs().busy()); });
}

QLabel* ResultPane::addView(View view) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins({});
    if (view.controls != nullptr) {
        layout->addWidget(view.controls);
    }
    view.content->setObjectName(view.name);
    QWidget* shown = view.content;
    if (qobject_cast<ChartView*>(view.content) != nullptr) {
        auto* area = new QScrollArea;
        area->setWidget(view.content);
        area->setWidgetResizable(true);
        area->setFrameShape(QFrame::NoFrame);
        shown = area;
    }
    layout->addWidget(shown, 1);
    QLabel* explanation = mutedLabel();
    layout->addWidget(explanation);
    pages_->addWidget(page);
    chooser_->addItem(view.title, view.name);
    views_.push_back(std::move(view));
    return explanation;
}

void ResultPane::showView(const QString& name) {
    chooser_->setCurrentIndex(chooser_->findData(name));
}

void ResultPane::exportView(const View& view) {
    const auto* chart = qobject_cast<ChartView*>(view.content);
    if (chart == nullptr || !chart->maker()) {
        saveView(view);
        return;
    }
    openChartDialog(
        this, chart->maker(),
        [this, name = view.name](const ChartFigure& figure) {
            saveView({.name = name, .figure = std::bind_front(&ChartFigure::write, figure)});
        },
        view.table ? std::function<void()>([this, view] { saveView(view); }) : nullptr);
}

void ResultPane::saveView(const View& view) {
    const QStringList filters = (view.figure ? figureFormats() : QStringList()) +
                                (view.table ? tableFormats() : QStringList());
    askWhereToSave(this, tr("Export"), view.name, filters, [this, view](const QString& path) {
        const std::filesystem::path file = toPath(path);
        const QString pattern = '*' + qs(lowerCase(file.extension().string()));
        try {
            refuseToOverwrite(file, workspace_->state().dataset->sources);
            if (view.figure && (!view.table || !figureFormats().filter(pattern).isEmpty())) {
                view.figure(file);
                Q_EMIT workspace_->announced(tr("Saved %1").arg(path));
            } else {
                workspace_->startExport(path, [file, columns = view.table()](const Job& job) {
                    writeTable(file, columns, job);
                });
            }
        } catch (const InputError& problem) {
            Q_EMIT workspace_->failed(qs(problem.what()));
        }
    });
}

} // namespace juxta::ui
