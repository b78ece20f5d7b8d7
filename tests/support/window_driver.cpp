#include "tests/support/window_driver.h"

#include "ui/plots/training_plot.h"

#include <QAbstractItemView>
#include <QActionGroup>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QOpenGLWidget>
#include <QSettings>
#include <QTabBar>
#include <QTest>

namespace juxta::test {
namespace {

QString keptPath(const QString& name) {
    const QString folder = qEnvironmentVariable("JUXTA_SCREENSHOTS");
    return folder.isEmpty() ? QString() : folder + "/" + name;
}

void requireUsable(const QWidget& widget) {
    QTest::qWait(1); // For pending layouts
    if (!widget.isVisible() || !widget.isEnabled()) {
        throw std::runtime_error("A user could not click " + widget.objectName().toStdString());
    }
}

} // namespace

WindowDriver::WindowDriver() {
    QSettings().clear();
    window_ = std::make_unique<ui::MainWindow>();
    workspace().resumeFolder = cache_.filePath("resume").toStdString();
    window_->resize(1366, 768);
    window_->show();
    if (!QTest::qWaitForWindowExposed(window_.get())) {
        throw std::runtime_error("The window did not appear");
    }
}

void WindowDriver::openAt(const std::filesystem::path& tissue, const char* step) {
    workspace().open(tissue);
    settle();
    workspace().segmentationOptions.model.epochs = 2;
    workspace().interactionOptions.model.epochs = 5;
    click(find<QPushButton>(step));
}

void WindowDriver::run(const char* button) {
    click(find<QPushButton>(button));
    settle();
}

bool WindowDriver::asksToDiscard() {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return window_->findChild<QMessageBox*>() != nullptr;
}

QAbstractButton& WindowDriver::button(const QString& text) {
    QTest::qWait(1);
    for (QAbstractButton* candidate : window_->findChildren<QAbstractButton*>()) {
        if (candidate->isVisible() && candidate->text().startsWith(text)) {
            return *candidate;
        }
    }
    throw std::runtime_error("No button says " + text.toStdString());
}

void WindowDriver::click(QAbstractButton& button) {
    requireUsable(button);
    QTest::mouseClick(&button, Qt::LeftButton, {}, {10, button.height() / 2});
}

void WindowDriver::nudge(QSlider& slider) {
    requireUsable(slider);
    QTest::mouseClick(&slider, Qt::LeftButton, {}, {slider.width() - 3, slider.height() / 2});
}

void WindowDriver::clickTissue(Point point) {
    requireUsable(view());
    QTest::mouseClick(&view(), Qt::LeftButton, {}, view().viewport().toScreen(point).toPoint());
}

void WindowDriver::zoomAt(Point point, int notches) {
    const QPointF at = view().viewport().toScreen(point);
    QWheelEvent wheel(at, view().mapToGlobal(at), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    QCoreApplication::sendEvent(&view(), &wheel);
}

void WindowDriver::lookAt(Point point, double scale) {
    const QPoint middle = view().rect().center();
    view().zoomBy(scale / view().viewport().scale);
    const QPoint start = view().viewport().toScreen(point).toPoint();
    const auto send = [this](QEvent::Type type, QPoint at) {
        QMouseEvent event(type, at, view().mapToGlobal(at), Qt::LeftButton, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&view(), &event);
    };
    send(QEvent::MouseButtonPress, start);
    send(QEvent::MouseMove, start + QPoint(50, 0)); // So that a short way is no click
    send(QEvent::MouseMove, middle);
    send(QEvent::MouseButtonRelease, middle);
    settle();
}

void WindowDriver::showTab(const QString& text) {
    QTest::qWait(1);
    for (QTabBar* tabs : window_->findChildren<QTabBar*>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->isVisible() && tabs->isTabVisible(tab) && tabs->tabText(tab) == text) {
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
                return;
            }
        }
    }
    throw std::runtime_error("No tab says " + text.toStdString());
}

void WindowDriver::chooseTheme(Qt::ColorScheme scheme) {
    window_->findChild<QActionGroup*>()->actions().at(static_cast<int>(scheme))->trigger();
    QTest::qWait(100);
}

void WindowDriver::answerDialog(const std::filesystem::path& path) {
    if (auto* figure = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        figure != nullptr && figure->objectName() == "figure-dialog") {
        path.extension() == ".csv" ? click(*figure->findChild<QPushButton*>("figure-numbers"))
                                   : figure->accept();
    }
    const QList<QFileDialog*> all = window_->findChildren<QFileDialog*>();
    const auto open = std::ranges::find_if(all, &QWidget::isVisible);
    if (open == all.end()) {
        throw std::runtime_error("No file dialog is open");
    }
    QDialog& dialog = **open;
    // As typing would: a file that is selected overrules the name.
    dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
    dialog.findChild<QLineEdit*>("fileNameEdit")
        ->setText(std::filesystem::weakly_canonical(path).c_str());
    dialog.accept();
}

void WindowDriver::exportTo(const QString& action, const std::filesystem::path& file) {
    find<QAction>(action).trigger();
    answerDialog(file);
    settle();
    if (const QString kept = keptPath(file.filename().c_str()); !kept.isEmpty()) {
        std::filesystem::copy_file(file, kept.toStdString(),
                                   std::filesystem::copy_options::overwrite_existing);
    }
}

void WindowDriver::waitUntil(const std::function<bool()>& condition, const QString& what) {
    if (!QTest::qWaitFor(condition, 120'000)) {
        throw std::runtime_error("Gave up waiting for " + what.toStdString());
    }
}

void WindowDriver::settle() {
    waitUntil(
        [this] {
            return !busy() && !workspace().isRunning(ui::Step::Neighbours) &&
                   !workspace().findingDomains() &&
                   (state().pairLevels || state().trial || state().dataset->cells.size() == 0);
        },
        "the jobs to end");
    QTest::qWait(100);
    const auto drawn = [this] {
        return std::ranges::none_of(window_->findChildren<ui::TissueView*>(),
                                    &ui::TissueView::refining);
    };
    while (!drawn()) {
        waitUntil(drawn, "the image and the transcripts");
        QTest::qWait(100);
    }
}

int WindowDriver::waitForEpochs(int count) {
    const auto& plot = find<ui::TrainingPlot>({});
    waitUntil([&] { return plot.isVisible() && plot.drawnEpochs() >= count; }, "the plot to grow");
    return plot.drawnEpochs();
}

QImage WindowDriver::frame() {
    QTest::qWait(50);
    waitUntil([this] { return !view().refining(); }, "the picture");
    auto* canvas = view().findChild<QOpenGLWidget*>();
    return canvas != nullptr && canvas->isVisible() ? canvas->grabFramebuffer()
                                                    : view().grab().toImage();
}

QColor WindowDriver::colourAt(Point point) {
    return frame().pixel(
        (view().viewport().toScreen(point) * view().devicePixelRatioF()).toPoint());
}

void WindowDriver::photograph(const QString& name, QWidget* dialog) {
    if (const QString file = keptPath(name + ".png"); !file.isEmpty()) {
        QTest::qWait(400);
        (dialog != nullptr ? dialog : window_.get())->grab().save(file);
    }
}

} // namespace juxta::test
