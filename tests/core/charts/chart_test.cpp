#include "core/charts/plot.h"
#include "tests/support/suite.h"

#include <QXmlStreamReader>

namespace juxta::test {

class ChartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void axesEndAtRoundNumbersAroundTheValues() {
        const Axis axis = Axis::around({0.613, NAN, 0.97}, 5);
        QCOMPARE(axis.ticks().size(), 5U);
        QCOMPARE(axis.label(axis.low), "0.6");
        QCOMPARE(axis.label(axis.high), "1.0");
        QCOMPARE(Axis::around({0, 120}, 6).label(20), "20");
        for (const std::vector<double>& values : {std::vector<double>(), {NAN}, {1, 1}, {0.7304}}) {
            const Axis narrow = Axis::around(values, 4);
            QCOMPARE_GE(narrow.ticks().size(), 2U);
            QCOMPARE_LE(narrow.high, 1 + 1e-9);
        }
    }

    void aBandSpansTheRangeAndAMissingMeanBreaksTheLine() {
        Chart chart;
        drawSeries(chart, {.width = 100, .height = 100},
                   {.values = {{0, 0.5, 0.25, 0.75},
                               {0.25, 0.5, 0.5, 1},
                               {0.5, NAN, NAN, NAN},
                               {0.75, 0, 0, 0},
                               {1, 1, 1, 1}}});
        QCOMPARE(chart.marks.size(), 3U);
        QVERIFY(std::get<Chart::Area>(chart.marks[0]).points ==
                (std::vector<Point>{{25, 50}, {0, 75}, {0, 25}, {25, 0}}));
        QVERIFY(std::get<Chart::Line>(chart.marks[2]).points ==
                (std::vector<Point>{{75, 100}, {100, 0}}));
    }

    void anyTextStaysTextInWellFormedSvg() {
        Chart chart{.width = 10, .height = 10, .title = "</title>&"};
        chart.add(Chart::Text{.text = "<b>µ & \"x\"</b>\x01\xff"});
        QXmlStreamReader reader(QByteArray::fromStdString(toSvg(chart)));
        QStringList texts;
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement &&
                (reader.name() == u"text" || reader.name() == u"title")) {
                texts << reader.readElementText();
            }
        }
        QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
        QCOMPARE(texts, (QStringList{"</title>&", "<b>µ & \"x\"</b> \uFFFD"}));
    }
};

JUXTA_SUITE(ChartTest)

} // namespace juxta::test

#include "chart_test.moc"
