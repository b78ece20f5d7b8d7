#pragma once

#include "ui/figures/layers.h"
#include "ui/main_window.h"
#include "ui/tissue/tissue_view.h"

#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QTableView>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace juxta::test {

/// The real window, worked with the mouse. What cannot be done throws, which fails the test.
/// With JUXTA_SCREENSHOTS set to a folder, pictures and exports are kept there.
class WindowDriver {
public:
    WindowDriver();

    ui::MainWindow& window() { return *window_; }
    ui::Workspace& workspace() { return window_->workspace(); }
    const ui::TissueState& state() { return workspace().state(); }
    ui::TissueView& view() { return find<ui::TissueView>({}); }
    bool busy() { return workspace().jobs().busy(); }

    template <typename Widget>
    Widget& find(QAnyStringView name) {
        auto* found = window_->findChild<Widget*>(name);
        if (found == nullptr) {
            throw std::runtime_error("The window has no " + name.toString().toStdString());
        }
        return *found;
    }
    /// The visible one whose text starts so.
    QAbstractButton& button(const QString& text);

    /// Unfolds the step, and keeps every training short.
    void openAt(const std::filesystem::path& tissue, const char* step);
    /// Clicks the button of that name, and settles.
    void run(const char* button);
    bool asksToDiscard();

    static void click(QAbstractButton& button);
    /// Clicks the far end of the groove, which moves the slider one page up.
    static void nudge(QSlider& slider);
    void clickTissue(Point point);
    void zoomAt(Point point, int notches);
    /// Brings the point to the middle of the view, at about `scale` pixels per unit.
    void lookAt(Point point, double scale);
    void showTab(const QString& text);
    void chooseTheme(Qt::ColorScheme scheme);
    void answerDialog(const std::filesystem::path& path);
    void exportTo(const QString& action, const std::filesystem::path& file);

    static void waitUntil(const std::function<bool()>& condition, const QString& what);
    /// Until every job has ended and the window is drawn.
    void settle();
    /// Returns the epochs on the plot, once there are at least so many.
    int waitForEpochs(int count);

    /// The tissue as the canvas or the backdrop drew it.
    QImage frame();
    QColor colourAt(Point point);
    /// Of the window, unless a dialog is given.
    void photograph(const QString& name, QWidget* dialog = nullptr);

private:
    QTemporaryDir cache_;
    std::unique_ptr<ui::MainWindow> window_;
};

} // namespace juxta::test
