#pragma once

#include "ui/figures/tissue_figure.h"
#include "ui/panels/results_tabs.h"
#include "ui/tissue/tissue_view.h"

#include <QMenu>

namespace juxta::ui {

/// File > Export. Each entry is enabled while it has something to write and no job runs.
/// Of a trial there are only figures.
class ExportMenu : public QMenu {
    Q_OBJECT

public:
    ExportMenu(Workspace& workspace, const TissueView& view, const ResultsTabs& results,
               QWidget* window);

    [[nodiscard]] QAction* viewAction() const { return actions().front(); }
    [[nodiscard]] QList<QAction*> geneActions() const { return genes_->actions(); }

private:
    using Write = std::function<void(const std::filesystem::path&, const TissueState&, const Job&)>;

    void addGeneEntries();
    void addToolEntries();
    void saveFigure(const QString& name, const FigureSubject& subject);
    QAction* addEntry(const QString& name, const QString& text,
                      const std::function<bool(const TissueState&)>& available,
                      const std::function<void()>& trigger, QMenu* submenu = nullptr);
    void saveFile(const QString& name, const QStringList& filters, const Write& write,
                  Saves saves = Saves::Nothing);
    void saveFolder(const Write& write, Saves saves);
    void savePlot(const TrainingPlot& plot);
    void start(const QString& path, const Write& write, Saves saves);

    Workspace* workspace_;
    QMenu* genes_;
    FigureOptions figureOptions_;
};

} // namespace juxta::ui
