#include "tests/support/suite.h"
#include "ui/downloads/download.h"

namespace juxta::test {

class PublicCatalogueRealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void describesThePublishedFiles() {
        QHash<QUrl, QString> fileAt;
        for (const QString& line :
             QString::fromStdString(readFile(dataPath("SOURCES.tsv"))).split('\n')) {
            fileAt[QUrl(line.section('\t', 2, 2).trimmed())] = line.section('\t', 0, 0);
        }
        const QList<ui::PublicFile> files = ui::builtInCatalogue().files;
        QCOMPARE(files.size(), 4);
        for (const ui::PublicFile& entry : files) {
            const auto file = dataPath(fileAt.value(entry.url).toStdString());
            QVERIFY2(ui::isIntactCopy(file.c_str(), entry), qPrintable(entry.title));
            QVERIFY(entry.file.endsWith(file.extension().c_str()));
        }
    }
};

JUXTA_SUITE(PublicCatalogueRealDataTest)

} // namespace juxta::test

#include "public_catalogue_real_data_test.moc"
