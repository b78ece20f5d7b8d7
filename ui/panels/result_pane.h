#pragma once

#include "core/charts/chart.h"
#include "core/io/table_writer.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QStackedWidget;

namespace juxta::ui {

/// Views of one result, shown one at a time under their chooser and a button that exports the
/// figure or the numbers behind it.
class ResultPane : public QWidget {
    Q_OBJECT

public:
    struct View {
        QString name; ///< Also of the exported file
        QString title;
        QWidget* content = nullptr; ///< A ChartView is scrolled, and exported as a figure
        QWidget* controls = nullptr;
        std::function<Columns()> table;
        /// Writes a figure of another kind of content.
        std::function<void(const std::filesystem::path&)> figure;
    };

    ResultPane(Workspace& workspace, const QString& name);

    /// Returns the label beneath it, for the words that explain it.
    QLabel* addView(View view);
    void showView(const QString& name);

private:
    void exportView(const View& view);
    void saveView(const View& view);

    Workspace* workspace_;
    QComboBox* chooser_;
    QStackedWidget* pages_;
    std::vector<View> views_;
};

} // namespace juxta::ui
