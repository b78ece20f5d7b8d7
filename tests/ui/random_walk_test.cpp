// Works every control of the window in a seeded random order, without waiting for its jobs.
#include "core/base/random.h"
#include "core/io/xenium.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/window_driver.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <format>

namespace juxta::test {
namespace {

namespace fs = std::filesystem;

/// Ending the program and reaching the network are for other tests.
bool isForbidden(const QString& text) {
    return text.contains("Quit") || text.contains("Public data") || text.contains("CellTalkDB");
}

class Walker {
public:
    Walker(WindowDriver& app, std::vector<fs::path> tissues, int seed)
        : app_(&app), tissues_(std::move(tissues)), random_(seed) {}

    void walk(int steps) {
        left_ = steps;
        step();
        QVERIFY(QTest::qWaitFor([this] { return left_ < 0; }, 3'000'000));
    }

private:
    /// By timer, so that it goes on within a dialog that runs its own event loop.
    void step() {
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* dialog = QApplication::activeModalWidget();
        left_ -= left_ > 0 || (popup == nullptr && dialog == nullptr) ? 1 : 0;
        if (left_ < 0) {
            return;
        }
        QTimer::singleShot(random_.chance(0.1) ? 200 : 2, &app_->window(), [this] { step(); });
        if (popup != nullptr) {
            const QPointer menu(popup);
            popup->close();
            if (menu && left_ > 0) {
                useMenu(*menu);
            }
        } else if (dialog != nullptr && (left_ == 0 || random_.chance(0.1))) {
            dialog->close();
        } else if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            answer(*files);
        } else if (dialog != nullptr) {
            useControlOf(*dialog);
        } else if (const double lot = random_.uniform();
                   lot < 0.01 || !app_->workspace().hasData()) {
            app_->workspace().open(oneOf(tissues_));
        } else if (lot < 0.25) {
            useMenu(*app_->window().menuBar());
        } else if (lot < 0.4) {
            useMouseOn(app_->view());
        } else {
            useControlOf(app_->window());
        }
    }

    template <typename Items>
    Items::value_type oneOf(const Items& items) {
        return items[random_.below(items.size())];
    }

    void answer(QFileDialog& dialog) {
        fs::path path = output_ / std::to_string(left_);
        if (dialog.acceptMode() == QFileDialog::AcceptSave) {
            if (dialog.defaultSuffix() == "juxta") {
                tissues_.push_back(path += ".juxta");
            }
        } else if (dialog.fileMode() == QFileDialog::Directory) {
            fs::create_directory(path);
        } else if (path = oneOf(tissues_); !fs::is_regular_file(path)) {
            dialog.reject();
            return;
        }
        app_->answerDialog(path);
    }

    void useMenu(const QWidget& menu) {
        QList<QAction*> actions = menu.actions();
        actions.removeIf([](const QAction* action) {
            return !action->isEnabled() || !action->isVisible() || action->isSeparator() ||
                   isForbidden(action->text());
        });
        if (actions.isEmpty()) {
            return;
        }
        QAction* action = oneOf(actions);
        action->menu() != nullptr ? useMenu(*action->menu()) : action->trigger();
    }

    void useMouseOn(QWidget& widget) {
        const auto somewhere = [&] {
            return QPoint(qRound(random_.uniform(1, widget.width())),
                          qRound(random_.uniform(1, widget.height())));
        };
        const QPoint at = somewhere();
        const double lot = random_.uniform();
        if (lot < 0.15) {
            QWheelEvent wheel(at, widget.mapToGlobal(at), {}, {0, random_.chance(0.7) ? 480 : -480},
                              {}, {}, Qt::NoScrollPhase, false);
            QCoreApplication::sendEvent(&widget, &wheel);
        } else if (lot < 0.3) {
            QTest::mousePress(&widget, Qt::LeftButton, {}, at);
            for (int move = 0; move < 3; ++move) {
                QTest::mouseMove(&widget, somewhere());
            }
            QTest::mouseRelease(&widget, Qt::LeftButton, {}, somewhere());
        } else if (lot < 0.4) {
            QTest::mouseDClick(&widget, Qt::LeftButton, {}, at);
        } else {
            QTest::mouseClick(&widget, Qt::LeftButton, {}, at);
        }
    }

    void useControlOf(QWidget& window) {
        QList<QWidget*> controls = window.findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->layout() != nullptr ||
                   widget->size().isEmpty() || widget->inherits("QLabel") ||
                   widget->inherits("QMenuBar") || isForbidden(widget->property("text").toString());
        });
        QWidget* control = oneOf(controls);
        if (auto* button = qobject_cast<QAbstractButton*>(control)) {
            button->click();
        } else if (auto* choice = qobject_cast<QComboBox*>(control)) {
            QTest::keyClick(choice, random_.chance(0.5) ? Qt::Key_Up : Qt::Key_Down);
        } else if (auto* number = qobject_cast<QAbstractSpinBox*>(control)) {
            number->stepBy(oneOf(std::array{-1000, -1, 1, 3}));
        } else if (auto* field = qobject_cast<QLineEdit*>(control)) {
            field->setText(oneOf(QStringList{"", "EPCAM", "cd3d,ms4a1", "1", "<b>=1", "Goblet"}));
            QTest::keyClick(field, Qt::Key_Return);
        } else {
            useMouseOn(*control);
        }
    }

    WindowDriver* app_;
    std::vector<fs::path> tissues_;
    Random random_;
    Scratch output_;
    int left_ = 0;
};

std::string tableOf(int cells, int genes, const std::function<int(int)>& position, int levels) {
    std::string text = "cell_id,x,y,cell_type";
    for (int gene = 0; gene < genes; ++gene) {
        text += std::format(",G{}", gene);
    }
    for (int cell = 0; cell < cells; ++cell) {
        text += std::format("\nc{},{},{},T{}", cell, position(cell), position(cell * cell % 7),
                            cell % 3);
        for (int gene = 0; gene < genes; ++gene) {
            text += std::format(",{}", 1 + cell * (gene + 2) % levels);
        }
    }
    return text;
}

} // namespace

class RandomWalkTest : public QObject {
    Q_OBJECT

public:
    Scratch folder;
    std::vector<fs::path> awkward;

private Q_SLOTS:
    void initTestCase() {
        writeXeniumFolder(folder / "tissue", simulated(150), {}, quietJob);
        const auto apart = [](int cell) { return 10 * cell; };
        awkward = {folder.write("no cell.csv", tableOf(0, 3, apart, 5)),
                   folder.write("one cell.csv", tableOf(1, 3, apart, 5)),
                   folder.write("two cells.csv", tableOf(2, 3, apart, 5)),
                   folder.write("one gene.csv", tableOf(60, 1, apart, 5)),
                   folder.write("constant.csv", tableOf(60, 4, apart, 1)),
                   folder.write("coincident.csv", tableOf(60, 4, [](int) { return 5; }, 5))};
    }

    void nothingCrashesOrFailsUnexplained_data() const {
        QTest::addColumn<int>("seed");
        const int walks = qEnvironmentVariableIntegerValue("JUXTA_WALKS").value_or(3);
        for (int seed = 1; seed <= walks; ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }

    void nothingCrashesOrFailsUnexplained() const {
        QFETCH(const int, seed);
        WindowDriver app;
        ui::Workspace& workspace = app.workspace();
        workspace.segmentationOptions.model.epochs = 1;
        workspace.interactionOptions = {.genesPerCell = 6, .folds = 2, .model = {.epochs = 3}};
        QStringList unexplained;
        connect(&workspace, &ui::Workspace::failed, &app.window(), [&](const QString& message) {
            if (message.startsWith("Juxta failed")) {
                unexplained << message;
            }
        });
        workspace.open(seed % 3 == 0 ? awkward[seed / 3 % awkward.size()] : folder / "tissue");
        app.settle();
        if (seed % 3 == 2) { // So that the controls of the results have their turn
            for (const auto step : {&ui::Workspace::segment, &ui::Workspace::trainInteractions,
                                    &ui::Workspace::findSignals}) {
                (workspace.*step)();
                app.settle();
            }
        }
        std::vector<fs::path> tissues = awkward;
        tissues.resize(2 * awkward.size(), folder / "tissue");
        Walker(app, tissues, seed).walk(250);
        QCOMPARE(unexplained, QStringList());
    }
};

JUXTA_SUITE(RandomWalkTest)

} // namespace juxta::test

#include "random_walk_test.moc"
