#pragma once

#include "ui/downloads/public_catalogue.h"

#include <QObject>

class QNetworkAccessManager;
class QNetworkReply;

namespace juxta::ui {

/// Whether `path` holds exactly the published bytes.
bool isIntactCopy(const QString& path, const PublicFile& entry);

/// Fetches one file at a time without blocking. Catalogue files are a few megabytes, so each is
/// held in memory and reaches the disk only once its checksum is right.
class Download : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Ends in finished() or failed() unless it is cancelled, and at once for an intact copy.
    void start(const PublicFile& entry, const QString& path);
    void cancel();

Q_SIGNALS:
    void progressed(qint64 bytes);
    void finished();
    void failed(const QString& message);

private:
    void receive();
    void conclude();
    [[nodiscard]] QString transferProblem() const;
    [[nodiscard]] QString save() const;

    QNetworkAccessManager* network_ = nullptr;
    QNetworkReply* reply_ = nullptr;
    PublicFile entry_;
    QString path_;
    QByteArray received_;
};

} // namespace juxta::ui
