#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/experiments_window.h"
#include "ui/plots/chart_view.h"

#include <QSpinBox>
#include <QTabBar>

namespace juxta::test {

class ExperimentsRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seqFishIsDrawnBesideThePublishedValues() {
        WindowDriver driver;
        driver.workspace().interactionOptions.genesPerCell = 6;
        driver.workspace().interactionOptions.model.epochs = 5;
        driver.workspace().open(dataPath("seqfish/seqfish_dataframe.csv"));
        driver.settle();
        driver.find<QAction>("experiment-shares").trigger();
        auto& dialog = driver.find<ui::ExperimentsWindow>({});
        const auto drawn = [&] {
            WindowDriver::waitUntil([&] { return !dialog.experiments().loading(); }, "the plan");
            return QString::fromStdString(toSvg(dialog.findChild<ui::ChartView*>()->chart()));
        };
        driver.find<QSpinBox>("repeats").setValue(2);
        VERIFY_CONTAINS(drawn(), "not measured here");
        driver.photograph("experiment-seqfish-before", &dialog);
        WindowDriver::click(driver.find<QPushButton>("run-experiment"));
        driver.settle();
        driver.chooseTheme(Qt::ColorScheme::Dark);
        driver.photograph("experiment-seqfish-shares", &dialog);

        dialog.findChild<QTabBar*>()->setCurrentIndex(1);
        VERIFY_CONTAINS(drawn(), "16.25 (88.89)");
        driver.photograph("experiment-seqfish-noise", &dialog);
        WindowDriver::click(driver.find<QAbstractButton>("published"));
        QVERIFY(!drawn().contains("DeepLinc"));
    }
};

JUXTA_SUITE(ExperimentsRealDataTest)

} // namespace juxta::test

#include "experiments_real_data_test.moc"
