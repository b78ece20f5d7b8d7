#include "core/io/sealed_file.h"
#include "tests/support/suite.h"

namespace juxta::test {
namespace {

using Json = nlohmann::json;

constexpr SealedKind recipe{.name = "Juxta recipe", .noun = "a recipe", .remedy = "Cook again."};

QString refusalOf(
    const std::filesystem::path& file, const SealedKind& kind,
    const std::function<void(const Json&)>& read = [](const Json&) {}) {
    return refusal([&] { readSealed(file, kind, read); });
}

} // namespace

class SealedFileTest : public QObject {
    Q_OBJECT
private slots:
    void readsWhatWasWritten() {
        const Scratch scratch;
        const std::vector<float> values = {1.5F, -2, INFINITY};
        writeSealed(scratch / "r", recipe,
                    {{"values", toBlob(values)}, {"none", toBlob(std::vector<int>())}});
        Json read;
        readSealed(scratch / "r", recipe, [&](const Json& document) { read = document; });
        QCOMPARE(fromBlob<float>(read.at("values")), values);
        QVERIFY(fromBlob<int>(read.at("none")).empty());
    }

    void saysWhyAFileDoesNotFit() {
        const Scratch scratch;
        const auto file = scratch.write("r", sealedBytes(recipe, {{"odd", toBlob("abcd")}}));
        VERIFY_CONTAINS(refusalOf(scratch / "absent", recipe), "cannot be opened");
        VERIFY_CONTAINS(refusalOf(file, {.name = "Juxta menu"}), "is a Juxta recipe");
        SealedKind other = recipe;
        other.version = 2;
        VERIFY_CONTAINS(refusalOf(file, other), "Cook again.");
        other.mostBytes = 20;
        VERIFY_CONTAINS(refusalOf(file, other), "damaged");
        for (const char* key : {"odd", "kind", "absent"}) {
            VERIFY_CONTAINS(
                refusalOf(file, recipe, [&](const Json& read) { fromBlob<float>(read.at(key)); }),
                "damaged");
        }
    }

    void everyCutAndEveryFlippedByteIsRefused() {
        const Scratch scratch;
        const std::string bytes = sealedBytes(recipe, {{"values", toBlob(std::array{1, 2, 3})}});
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            std::string flipped = bytes;
            flipped[at] = static_cast<char>(flipped[at] ^ 4);
            VERIFY_CONTAINS(refusalOf(scratch.write("r", flipped), recipe), "damaged");
            VERIFY_CONTAINS(refusalOf(scratch.write("r", bytes.substr(0, at)), recipe), "damaged");
        }
    }
};

JUXTA_SUITE(SealedFileTest)

} // namespace juxta::test

#include "sealed_file_test.moc"
