#pragma once

#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace juxta::test {

struct Outcome {
    int status = 0;
    QByteArray output;
    QString errors;
};

/// Runs juxta-cli in a folder of its own that holds a simulated tissue, with no environment.
struct Shell : Scratch {
    Shell() { std::ignore = run("simulate -o tissue --cells 200 --seed 3"); }

    /// Several ranks run under mpirun.
    void start(QProcess& process, const QString& arguments, int ranks = 1) const {
        QStringList command = QProcess::splitCommand(arguments);
        command.prepend(QCoreApplication::applicationDirPath() + "/juxta-cli");
        if (ranks == 1) {
            process.setProcessEnvironment({});
        } else {
            command = QStringList{"mpirun",
                                  "--allow-run-as-root",
                                  "--oversubscribe",
                                  "--bind-to",
                                  "none",
                                  "--mca",
                                  "pml",
                                  "ob1",
                                  "--mca",
                                  "btl",
                                  "self,sm",
                                  "-n",
                                  QString::number(ranks)} +
                      command;
        }
        process.setWorkingDirectory((*this / "").c_str());
        process.start(command.front(), command.mid(1));
    }

    [[nodiscard]] Outcome run(const QString& arguments, int ranks = 1) const {
        QProcess process;
        start(process, arguments, ranks);
        const bool ended =
            process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
        return {.status = ended ? process.exitCode() : -1,
                .output = process.readAllStandardOutput(),
                .errors = process.readAllStandardError()};
    }

    [[nodiscard]] QJsonObject json(const std::string& name) const {
        return QJsonDocument::fromJson(readFile(*this / name).c_str()).object();
    }

    [[nodiscard]] QString header(const std::string& name) const {
        return QString::fromStdString(readFile(*this / name)).section('\n', 0, 0);
    }
};

} // namespace juxta::test
