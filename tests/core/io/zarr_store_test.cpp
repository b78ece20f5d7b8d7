#include "core/io/zarr_store.h"
#include "tests/core/io/store_fixtures.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <format>
#include <numeric>
#include <random>

namespace juxta::test {
namespace {

/// A table whose values count from 1, stored in a random way.
struct RandomArray {
    explicit RandomArray(unsigned seed) {
        std::mt19937 random(seed);
        for (std::size_t* length : {&rows, &columns}) {
            *length = 1 + random() % 12;
        }
        for (std::size_t* length : {&height, &width}) {
            *length = 1 + random() % 5;
        }
        byColumn = random() % 2 == 0;
        indexIsLast = random() % 2 == 0;
        codec = std::array{"blosc", "zlib", "zstd"}[random() % 3];
    }

    [[nodiscard]] std::string chunk(std::size_t down, std::size_t across) const {
        std::vector<std::int16_t> values(height * width);
        for (std::size_t row = 0; row < height; ++row) {
            for (std::size_t column = 0; column < width; ++column) {
                values[byColumn ? column * height + row : row * width + column] =
                    static_cast<std::int16_t>((down * height + row) * columns + across * width +
                                              column + 1);
            }
        }
        return encoded(bytesOf(values), codec);
    }

    void writeVersion2(const ZarrWriter& zarr) const {
        zarr.file("a/.zarray",
                  std::format(R"({{"zarr_format":2,"shape":[{},{}],"chunks":[{},{}],"dtype":"<i2",)"
                              R"("order":"{}","compressor":{{"id":"{}"}},"filters":null}})",
                              rows, columns, height, width, byColumn ? 'F' : 'C', codec));
        for (std::size_t down = 0; down * height < rows; ++down) {
            for (std::size_t across = 0; across * width < columns; ++across) {
                zarr.file(std::format("a/{}.{}", down, across), chunk(down, across));
            }
        }
    }

    /// Of two by three chunks.
    [[nodiscard]] std::string shard(std::size_t down, std::size_t across) const {
        std::string chunks;
        std::vector<std::uint64_t> index;
        for (std::size_t at = 0; at < 6; ++at) {
            const std::string bytes = chunk(2 * down + at / 3, 3 * across + at % 3);
            index.insert(index.end(), {chunks.size() + (indexIsLast ? 0 : 100), bytes.size()});
            chunks += bytes;
        }
        const std::string checked = encoded(bytesOf(index), "crc32c");
        return indexIsLast ? chunks + checked : checked + chunks;
    }

    void writeShards(const ZarrWriter& zarr) const {
        zarr.file("a/zarr.json",
                  std::format(R"({{"zarr_format":3,"shape":[{},{}],"data_type":"int16",
            "chunk_grid":{{"name":"regular","configuration":{{"chunk_shape":[{},{}]}}}},
            "chunk_key_encoding":"default","codecs":[{{"name":"sharding_indexed","configuration":
            {{"chunk_shape":[{},{}],"index_codecs":["bytes","crc32c"],"index_location":"{}",
            "codecs":[{{"name":"transpose","configuration":{{"order":[{}]}}}},"bytes","{}"]}}}}]}})",
                              rows, columns, 2 * height, 3 * width, height, width,
                              indexIsLast ? "end" : "start", byColumn ? "1,0" : "0,1", codec));
        for (std::size_t down = 0; 2 * down * height < rows; ++down) {
            for (std::size_t across = 0; 3 * across * width < columns; ++across) {
                zarr.file(std::format("a/c/{}/{}", down, across), shard(down, across));
            }
        }
    }

    std::size_t rows = 0;
    std::size_t columns = 0;
    std::size_t height = 0;
    std::size_t width = 0;
    bool byColumn = false;
    bool indexIsLast = false;
    std::string codec;
};

/// An array of Zarr 2, of which only the first chunk is stored.
Texts textsOf(const std::string& metadata, const std::string& chunk) {
    const Scratch scratch;
    const ZarrWriter zarr{scratch / "z"};
    zarr.file("a/.zarray", R"({"zarr_format":2,"order":"C","compressor":null,)" + metadata + "}");
    zarr.file("a/0", chunk);
    return ZarrStore(zarr.root, quietJob).texts("a");
}

} // namespace

class ZarrStoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsWhatWasWritten() {
        for (unsigned seed = 0; seed < 60; ++seed) {
            const Scratch scratch;
            const RandomArray array(seed);
            seed % 2 == 0 ? array.writeVersion2({scratch / "z"})
                          : array.writeShards({scratch / "z"});
            std::vector<double> expected(array.rows * array.columns);
            std::iota(expected.begin(), expected.end(), 1);
            QCOMPARE(ZarrStore(scratch / "z", quietJob).numbers<double>("a"), expected);
        }
    }

    void readsEveryKindOfValue() {
        const std::string two = R"("shape":[2],"chunks":[2],"dtype":)";
        QCOMPARE(textsOf(two + R"(">i2")", "\xFF\xFE\1\2"), (Texts{"-2", "258"}));
        QCOMPARE(textsOf(two + R"("<f2")", bytesOf(std::vector<std::uint16_t>{0x3E00, 0x7E00})),
                 (Texts{"1.5", ""}));
        QCOMPARE(textsOf(two + R"("|b1")", {1, 0}), (Texts{"True", "False"}));
        QCOMPARE(textsOf(two + R"("|S2")", {'a', 0, 'b', 'c'}), (Texts{"a", "bc"}));
        QCOMPARE(textsOf(two + R"("|O","filters":[{"id":"vlen-utf8"}])", bytesOf(Texts{"", "µm"})),
                 (Texts{"", "µm"}));
        QCOMPARE(textsOf(R"("shape":[],"chunks":[],"dtype":"<U5")",
                         bytesOf(std::vector<char32_t>{U'a', U'β', U'€', U'𝛾', 0})),
                 Texts{"aβ€𝛾"});
    }

    void fillsMissingChunks() {
        QCOMPARE(textsOf(R"("shape":[3],"chunks":[2],"dtype":"|u1","fill_value":7)", "\1\2"),
                 (Texts{"1", "2", "7"}));
    }

    void refusesByName() {
        VERIFY_REFUSED(textsOf(R"("shape":[3],"chunks":[3],"dtype":"|u1")", "\1\2"),
                       "element a: has a chunk that does not fit");
        VERIFY_REFUSED(textsOf(R"("shape":[3],"chunks":[0],"dtype":"|u1")", ""), "do not fit");
        VERIFY_REFUSED(textsOf(R"("shape":[-3],"chunks":[1],"dtype":"|u1")", ""), "impossible");
        VERIFY_REFUSED(textsOf(R"("shape":[3000000000],"chunks":[1],"dtype":"|u1")", "\1"),
                       "stores almost none");
        VERIFY_REFUSED(
            textsOf(R"("shape":[1],"chunks":[1],"dtype":"|u1","filters":[{"id":"pickle"}])", "\1"),
            R"(uses the codec "pickle")");
    }

    void survivesDamage() {
        for (unsigned seed = 0; seed < 8; ++seed) {
            const Scratch scratch;
            const RandomArray array(seed);
            seed % 2 == 0 ? array.writeVersion2({scratch / "z"})
                          : array.writeShards({scratch / "z"});
            const ZarrStore store(scratch / "z", quietJob);
            QCOMPARE_GT(
                refusalsOfDamage(scratch / "z", 120, [&] { std::ignore = store.texts("a"); }), 25);
        }
    }
};

JUXTA_SUITE(ZarrStoreTest)

} // namespace juxta::test

#include "zarr_store_test.moc"
