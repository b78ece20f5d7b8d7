#include "ui/downloads/public_catalogue.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>

namespace juxta::ui {

PublicCatalogue builtInCatalogue() {
    PublicCatalogue catalogue{
        .cacheFolder = QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/public"};
    QFile list(":/public_data.json");
    const QJsonArray entries = list.open(QIODevice::ReadOnly)
                                   ? QJsonDocument::fromJson(list.readAll()).array()
                                   : QJsonArray();
    for (const auto& value : entries) {
        const QJsonObject entry = value.toObject();
        catalogue.files.append(
            {.title = entry["title"].toString(),
             .kind = entry["kind"] == "pairs" ? PublicFile::Kind::Pairs : PublicFile::Kind::Tissue,
             .description = entry["description"].toString(),
             .credit = entry["credit"].toString(),
             .file = entry["file"].toString(),
             .bytes = entry["bytes"].toInteger(),
             .sha256 = QByteArray::fromHex(entry["sha256"].toString().toLatin1()),
             .url = QUrl(entry["url"].toString())});
    }
    return catalogue;
}

} // namespace juxta::ui
