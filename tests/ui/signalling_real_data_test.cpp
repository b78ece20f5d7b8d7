#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/plots/chart_view.h"

#include <QComboBox>
#include <QLineEdit>

namespace juxta::test {

class SignallingWindowRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyChartFitsThePane_data() {
        QTest::addColumn<QString>("file");
        QTest::newRow("merfish") << "h5ad-merfish/merfish.h5ad";
        QTest::newRow("visium") << "h5ad-visium-cortex/cortex.h5ad";
    }

    void everyChartFitsThePane() {
        QFETCH(QString, file);
        WindowDriver app;
        app.openAt(dataPath(file.toStdString()), "signalling");
        app.find<QLineEdit>("signalling-pairs")
            .setText(dataPath("lr-celltalkdb/celltalk_mouse_lr_pair.txt").c_str());
        app.run("find-signals");
        QVERIFY(app.state().signalling && !app.state().signalling->tested.empty());
        auto& chooser = app.find<QComboBox>("signalling-charts-view");
        for (int index = 0; index < chooser.count(); ++index) {
            chooser.setCurrentIndex(index);
            auto& view = app.find<ui::ChartView>(chooser.currentData().toString());
            QTest::qWait(50);
            QVERIFY(view.isVisible() && view.width() <= view.parentWidget()->width());
            if (!view.chart().spots.empty()) {
                Q_EMIT view.spotClicked(view.chart().spots.front().item);
            }
            app.photograph(QTest::currentDataTag() + ("-" + view.objectName()));
        }
    }
};

JUXTA_SUITE(SignallingWindowRealDataTest)

} // namespace juxta::test

#include "signalling_real_data_test.moc"
