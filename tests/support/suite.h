#pragma once

#include "core/base/error.h"
#include "core/data/dataset.h"

#include <QTemporaryDir>
#include <QTest>
#include <functional>

namespace juxta::test {

bool registerSuite(const char* file, QObject* (*make)()) noexcept;

/// Runs the suite that the first argument names, such as "core/io/table".
int runSuite(const QStringList& arguments);

std::filesystem::path sourcePath(const std::string& name);

/// In the folder that JUXTA_DATA names. Suites named *real_data are skipped without it.
std::filesystem::path dataPath(const std::string& name);

std::string readFile(const std::filesystem::path& file);

/// A folder that is removed after the test.
class Scratch {
public:
    std::filesystem::path operator/(const std::string& name) const;
    [[nodiscard]] std::filesystem::path write(const std::string& name,
                                              std::string_view content) const;

private:
    QTemporaryDir folder_;
};

/// The notices of the import, as one text.
QString noticesIn(const Dataset& dataset);

/// The message of the InputError that `action` throws.
QString refusal(const std::function<void()>& action);

} // namespace juxta::test

#define JUXTA_SUITE(Class)                                                                         \
    static const bool registered = juxta::test::registerSuite(                                     \
        __FILE__, []() -> QObject* { return std::make_unique<Class>().release(); });

#define VERIFY_NEAR(actual, expected, tolerance)                                                   \
    QCOMPARE_LE(std::abs(double(actual) - double(expected)), tolerance)

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString& whole = (text);                                                             \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                         \
    } while (false)

#define VERIFY_REFUSED(action, part)                                                               \
    VERIFY_CONTAINS(juxta::test::refusal([&] { std::ignore = (action); }), part)
