#include "tests/support/suite.h"
#include "tests/support/window_driver.h"
#include "ui/panels/public_data_dialog.h"

#include <QCryptographicHash>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QNetworkProxy>
#include <QPointer>
#include <QProgressBar>
#include <QTcpServer>
#include <QTcpSocket>

namespace juxta::test {
namespace {

QByteArray tissueTable() {
    QByteArray table = "cell,x,y,Actb,Gapdh\n";
    for (int cell = 0; cell < 30; ++cell) {
        table += QString("c%1,%2,%3,%1,2\n").arg(cell).arg(cell % 6).arg(cell / 6).toUtf8();
    }
    return table;
}

const QByteArray tissue = tissueTable();
const QByteArray pairs = "ligand,receptor\nActb,Gapdh\n";

QByteArray header(qsizetype length, const QByteArray& status = "200 OK") {
    return "HTTP/1.1 " + status +
           "\r\nConnection: close\r\nContent-Length: " + QByteArray::number(length) + "\r\n\r\n";
}

/// Answers each path on loopback with the bytes given for it.
class Server : public QTcpServer {
public:
    Server() {
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [this] {
            QTcpSocket* socket = nextPendingConnection();
            ++connections;
            connect(socket, &QTcpSocket::disconnected, this, [this] { ++ended; });
            connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
                if (const QByteArray request = socket->readAll(); request.startsWith("GET ")) {
                    socket->write(answers.value(request.split(' ').at(1), header(0, "404 Gone")));
                    if (!stalls) {
                        socket->disconnectFromHost();
                    }
                }
            });
        });
    }

    QHash<QByteArray, QByteArray> answers = {{"/tissue.csv", header(tissue.size()) + tissue},
                                             {"/pairs.csv", header(pairs.size()) + pairs}};
    bool stalls = false;
    int connections = 0;
    int ended = 0;
};

/// The window with its dialog, over a catalogue of the server's two files.
struct Visit {
    void open(quint16 port = 0) {
        const auto entry = [&](const QString& name, ui::PublicFile::Kind kind,
                               const QByteArray& content) {
            return ui::PublicFile{.title = name,
                                  .kind = kind,
                                  .description = "Made by the test.",
                                  .credit = "Nobody",
                                  .file = name,
                                  .bytes = content.size(),
                                  .sha256 =
                                      QCryptographicHash::hash(content, QCryptographicHash::Sha256),
                                  .url = QUrl(QString("http://127.0.0.1:%1/%2")
                                                  .arg(port == 0 ? server.serverPort() : port)
                                                  .arg(name))};
        };
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        ui::offerPublicData(&app.window(), app.workspace(),
                            {.files = {entry("tissue.csv", ui::PublicFile::Kind::Tissue, tissue),
                                       entry("pairs.csv", ui::PublicFile::Kind::Pairs, pairs)},
                             .cacheFolder = cache.path()});
    }

    QDialog& dialog() { return app.find<QDialog>("public-data"); }
    template <typename Widget>
    Widget& part(const QString& card = "tissue.csv", const QString& name = {}) {
        return *app.find<QFrame>(card).findChild<Widget*>(name);
    }
    void click(const QString& card = "tissue.csv") { WindowDriver::click(part<QPushButton>(card)); }

    QString problem() {
        const auto& label = part<QLabel>("tissue.csv", "problem");
        WindowDriver::waitUntil([&] { return label.isVisible(); }, "the message");
        return label.text();
    }

    std::size_t cellsOnceOpen() {
        WindowDriver::waitUntil([&] { return app.workspace().hasData(); }, "the tissue");
        app.settle();
        return app.state().dataset->cells.size();
    }

    void startAndStall() {
        server.stalls = true;
        server.answers["/tissue.csv"] = header(tissue.size()) + tissue.left(200);
        open();
        click();
        WindowDriver::waitUntil([&] { return part<QProgressBar>().value() == 200; }, "progress");
    }

    [[nodiscard]] QStringList cached() const { return cache.entryList(QDir::Files | QDir::Hidden); }

    void photograph(const QString& name) {
        if (const QString folder = qEnvironmentVariable("JUXTA_SCREENSHOTS"); !folder.isEmpty()) {
            QTest::qWait(200);
            dialog().grab().save(folder + "/" + name + ".png");
        }
    }

    Scratch scratch;
    QDir cache{scratch / "cache"};
    Server server;
    WindowDriver app;
};

} // namespace

class PublicDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy); }

    // Nothing in this list is clicked: its addresses are the real ones.
    void isOfferedOnTheWelcomePage() {
        Visit visit;
        visit.app.photograph("public-welcome");
        WindowDriver::click(visit.app.button("Public data sets"));
        QVERIFY(visit.dialog().isVisible());
        QVERIFY(visit.app.find<QFrame>("seqFISH.csv").isVisible());
        QVERIFY(visit.app.find<QFrame>("CellTalkDB-mouse.txt").isVisible());
        visit.photograph("public-list");
    }

    void followsARedirectAndOpensTheTissue() {
        Visit visit;
        visit.server.answers["/moved"] = visit.server.answers["/tissue.csv"];
        visit.server.answers["/tissue.csv"] = header(5, "302 Found\r\nLocation: /moved") + "Moved";
        visit.open();
        const QPointer dialog = &visit.dialog();
        visit.click();
        QCOMPARE(visit.cellsOnceOpen(), 30U);
        QVERIFY(dialog.isNull() || !dialog->isVisible());
        QCOMPARE(visit.cached(), QStringList{"tissue.csv"});
    }

    void refusesABadTransfer_data() {
        QTest::addColumn<QByteArray>("answer");
        QTest::addColumn<bool>("stalls");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut") << header(tissue.size()) + tissue.left(200) << false << "broke off";
        QTest::newRow("checksum") << header(tissue.size()) + tissue.toUpper() << false
                                  << "checksum differs";
        QTest::newRow("endless") << header(1 << 30) + tissue + tissue << true << "checksum differs";
        QTest::newRow("missing") << header(4, "404 Not Found") + "Gone" << false << "error 404";
        QTest::newRow("loop") << header(0, "302 Found\r\nLocation: /tissue.csv") << false
                              << "redirects";
    }

    void refusesABadTransfer() {
        QFETCH(const QByteArray, answer);
        QFETCH(const bool, stalls);
        QFETCH(const QString, message);
        Visit visit;
        const QByteArray good = std::exchange(visit.server.answers["/tissue.csv"], answer);
        visit.server.stalls = stalls;
        visit.open();
        visit.click();
        VERIFY_CONTAINS(visit.problem(), message);
        visit.photograph(QString("public-") + QTest::currentDataTag());
        QCOMPARE(visit.cached(), QStringList());
        QVERIFY(!visit.app.workspace().hasData());

        visit.server.answers["/tissue.csv"] = good;
        visit.click();
        QCOMPARE(visit.cellsOnceOpen(), 30U);
    }

    void saysWhenItIsOffline() {
        QTcpSocket deaf; // Holds a port on which nothing listens
        QVERIFY(deaf.bind(QHostAddress::LocalHost));
        Visit visit;
        visit.open(deaf.localPort());
        visit.click();
        VERIFY_CONTAINS(visit.problem(), "Could not reach 127.0.0.1");
    }

    void saysWhenTheCacheCannotBeWritten() {
        Visit visit;
        std::ignore = visit.scratch.write("cache", "A file where the folder should be");
        visit.open();
        visit.click();
        VERIFY_CONTAINS(visit.problem(), "Could not save");
    }

    void usesTheCacheOnlyWhenItIsIntact() {
        for (const bool intact : {true, false}) {
            Visit visit;
            QVERIFY(visit.cache.mkpath("."));
            const auto file = visit.scratch.write(
                "cache/tissue.csv", (intact ? tissue : tissue.toUpper()).toStdString());
            visit.open();
            visit.click();
            QCOMPARE(visit.cellsOnceOpen(), 30U);
            QCOMPARE(visit.server.connections, intact ? 0 : 1);
            QCOMPARE(readFile(file), tissue.toStdString());
        }
    }

    void cancelsAndHangsUp() {
        Visit visit;
        visit.startAndStall();
        visit.photograph("public-progress");
        QCOMPARE(visit.part<QPushButton>().text(), "Cancel");
        visit.click();
        WindowDriver::waitUntil([&] { return visit.server.ended == 1; }, "the hang-up");
        QCOMPARE(visit.part<QPushButton>().text(), "Download");
        QVERIFY(!visit.part<QLabel>("tissue.csv", "problem").isVisible());
        QCOMPARE(visit.cached(), QStringList());
    }

    // The server never finishes, so none of these may wait for it.
    void closesDuringADownload() {
        Visit visit;
        visit.startAndStall();
        visit.dialog().close();
        WindowDriver::waitUntil([&] { return visit.server.ended == 1; }, "the hang-up");
        QCOMPARE(visit.cached(), QStringList());

        visit.startAndStall();
        visit.app = WindowDriver();
        WindowDriver::waitUntil([&] { return visit.server.ended == 2; }, "the hang-up");
        QCOMPARE(visit.cached(), QStringList());
    }

    void putsATableOfPairsInTheForm() {
        Visit visit;
        visit.app.workspace().open(visit.scratch.write("own.csv", tissue.toStdString()));
        QCOMPARE(visit.cellsOnceOpen(), 30U);
        visit.open();
        visit.click("pairs.csv");
        const auto& field = visit.app.find<QLineEdit>("pairs");
        WindowDriver::waitUntil([&] { return field.isVisible(); }, "the form");
        QCOMPARE(field.text(), visit.cache.filePath("pairs.csv"));
        QCOMPARE(readFile(visit.app.workspace().interactionOptions.pairsFile), pairs.toStdString());
        QCOMPARE(visit.part<QPushButton>("pairs.csv").text(), "In use");
        visit.app.photograph("public-pairs");
    }
};

JUXTA_SUITE(PublicDataTest)

} // namespace juxta::test

#include "public_data_test.moc"
