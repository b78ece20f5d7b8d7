#include "ui/downloads/download.h"

#include "core/io/output_file.h"
#include "ui/state/qt_text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFile>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <utility>

namespace juxta::ui {
namespace {

constexpr std::chrono::seconds longestSilence{30};
constexpr int firstErrorStatus = 400;

bool matches(const QByteArray& content, const PublicFile& entry) {
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256) == entry.sha256;
}

int statusOf(const QNetworkReply& reply) {
    return reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
}

} // namespace

bool isIntactCopy(const QString& path, const PublicFile& entry) {
    QFile file(path);
    return file.size() == entry.bytes && file.open(QIODevice::ReadOnly) &&
           matches(file.readAll(), entry);
}

void Download::start(const PublicFile& entry, const QString& path) {
    cancel();
    if (isIntactCopy(path, entry)) {
        Q_EMIT finished();
        return;
    }
    entry_ = entry;
    path_ = path;
    if (network_ == nullptr) {
        network_ = new QNetworkAccessManager(this);
        network_->setTransferTimeout(longestSilence);
    }
    reply_ = network_->get(QNetworkRequest(entry.url));
    connect(reply_, &QNetworkReply::readyRead, this, &Download::receive);
    connect(reply_, &QNetworkReply::finished, this, &Download::conclude);
}

void Download::cancel() {
    received_.clear();
    if (QNetworkReply* reply = std::exchange(reply_, nullptr)) {
        reply->disconnect(this);
        reply->abort();
        reply->deleteLater();
    }
}

void Download::receive() {
    received_ += reply_->readAll();
    if (received_.size() > entry_.bytes) {
        conclude(); // It cannot be the file, and might never end
    } else {
        Q_EMIT progressed(received_.size());
    }
}

void Download::conclude() {
    QString problem = transferProblem();
    if (problem.isEmpty()) {
        problem = save();
    }
    cancel();
    if (problem.isEmpty()) {
        Q_EMIT finished();
    } else {
        Q_EMIT failed(problem);
    }
}

QString Download::transferProblem() const {
    const QString host = entry_.url.host();
    const int status = statusOf(*reply_);
    if (status >= firstErrorStatus) {
        return tr("%1 did not give the file (error %2). Try again later.").arg(host).arg(status);
    }
    if (reply_->error() == QNetworkReply::NoError) {
        return matches(received_, entry_)
                   ? QString()
                   : tr("What arrived is not the published file: its checksum differs, so it was "
                        "discarded. If this network asks you to sign in, do that and try again.");
    }
    if (!received_.isEmpty()) {
        return tr("The connection broke off before the file was complete. Try again.");
    }
    return tr("Could not reach %1 (%2). Check the internet connection and try again.")
        .arg(host, reply_->errorString());
}

QString Download::save() const {
    try {
        writeTextFile(toPath(path_), std::string_view(received_.constData(), received_.size()));
        return {};
    } catch (const std::runtime_error&) {
        return tr("Could not save %1. Check that the disk has room and that you may write there.")
            .arg(QDir::toNativeSeparators(path_));
    }
}

} // namespace juxta::ui
