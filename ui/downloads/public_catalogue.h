#pragma once

#include <QList>
#include <QString>
#include <QUrl>

namespace juxta::ui {

/// A published file that Juxta can fetch.
struct PublicFile {
    enum class Kind : std::uint8_t { Tissue, Pairs };

    QString title;
    Kind kind = Kind::Tissue;
    QString description;
    QString credit;
    QString file; ///< Its name in the cache
    qint64 bytes = 0;
    QByteArray sha256;
    QUrl url;
};

struct PublicCatalogue {
    QList<PublicFile> files;
    QString cacheFolder;

    [[nodiscard]] QString pathOf(const PublicFile& entry) const {
        return cacheFolder + "/" + entry.file;
    }
};

/// The files of resources/public_data.json, cached in the user's own folder.
PublicCatalogue builtInCatalogue();

} // namespace juxta::ui
