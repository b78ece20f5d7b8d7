#include "tests/support/suite.h"

#include <fstream>
#include <iostream>
#include <map>

namespace juxta::test {
namespace {

auto& suites() {
    static std::map<std::string, QObject* (*)()> all;
    return all;
}

} // namespace

bool registerSuite(const char* file, QObject* (*make)()) noexcept {
    return suites().emplace(file, make).second;
}

int runSuite(const QStringList& arguments) {
    constexpr int skipped = 77;
    const std::string name = arguments.value(1).toStdString();
    if (name.ends_with("real_data") && !std::filesystem::is_directory(dataPath(""))) {
        std::cout << "Skipped: the public data is not at " << dataPath("") << ".\n";
        return skipped;
    }
    for (const auto& [file, make] : suites()) {
        if (file.ends_with("/" + name + "_test.cpp")) {
            return QTest::qExec(std::unique_ptr<QObject>(make()).get(), arguments.mid(1)) == 0 ? 0
                                                                                               : 1;
        }
    }
    std::cerr << "Name a suite of this program, such as core/io/table.\n";
    return 2;
}

std::filesystem::path sourcePath(const std::string& name) {
    return std::filesystem::path(JUXTA_SOURCE_DIR) / name;
}

std::filesystem::path dataPath(const std::string& name) {
    return std::filesystem::path(qEnvironmentVariable("JUXTA_DATA", "JUXTA_DATA").toStdString()) /
           name;
}

std::string readFile(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

std::filesystem::path Scratch::operator/(const std::string& name) const {
    return std::filesystem::path(folder_.path().toStdString()) / name;
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view content) const {
    std::filesystem::create_directories((*this / name).parent_path());
    std::ofstream(*this / name, std::ios::binary) << content;
    return *this / name;
}

QString noticesIn(const Dataset& dataset) {
    QString text;
    for (const std::string& notice : dataset.summary.notices) {
        text += QString::fromStdString(notice) + ' ';
    }
    return text;
}

QString refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& problem) {
        return problem.what();
    }
    return "(nothing was refused)";
}

} // namespace juxta::test
