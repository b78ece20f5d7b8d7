#include "core/io/mtx_writing.h"

#include "core/base/pipeline.h"
#include "core/io/arrow_support.h"
#include "core/io/output_file.h"

#include <array>
#include <arrow/util/compression.h>
#include <charconv>
#include <format>
#include <utility>

namespace juxta {
namespace {

using AddLines = std::function<void(std::string& text, std::size_t item)>;

/// A gzip file may be a series of members, so parts are formatted and packed side by side.
void writeGzip(const std::filesystem::path& file, const std::string& header, std::size_t items,
               const AddLines& addLines, const Job& job) {
    constexpr std::size_t itemsInPart = 4096;
    constexpr int quickest = 1;
    const ArrowGuard check = writingGuard(file);
    const auto pack = [&](std::size_t begin) {
        std::string text = begin == 0 ? header : "";
        for (std::size_t item = begin; item < std::min(items, begin + itemsInPart); ++item) {
            addLines(text, item);
        }
        const auto codec = check(arrow::util::Codec::Create(arrow::Compression::GZIP, quickest));
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
        std::string packed(codec->MaxCompressedLen(std::ssize(text), bytes), '\0');
        packed.resize(check(codec->Compress(std::ssize(text), bytes, std::ssize(packed),
                                            reinterpret_cast<std::uint8_t*>(packed.data()))));
        return packed;
    };
    writeStream(file, [&](std::ostream& stream) {
        std::size_t next = 0;
        pipeline::run([&]() -> pipeline::Part {
            if (next >= std::max<std::size_t>(items, 1)) {
                return {};
            }
            return [&, begin = std::exchange(next, next + itemsInPart)](const auto& then) {
                then([&, begin, packed = pack(begin)] {
                    job.report("Writing " + file.filename().string(), begin, items);
                    stream << packed;
                });
            };
        });
    });
}

/// The format has no quoting.
std::string field(std::string name) {
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
    return name;
}

template <typename... Number>
void append(std::string& text, char end, Number... number) {
    std::array<char, 64> digits{};
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr) += end;
}

} // namespace

void writeMtxFolder(const std::filesystem::path& folder, const Dataset& dataset, const Job& job) {
    const Expression& expression = dataset.expression;
    const auto addEntries = [&](std::string& text, std::size_t cell) {
        for (const auto [gene, value] : expression.cells[cell]) {
            append(text, ' ', gene + 1);
            append(text, ' ', cell + 1);
            append(text, '\n', value, std::chars_format::fixed);
        }
    };
    const auto addGene = [&](std::string& text, std::size_t gene) {
        text += std::format("{0}\t{0}\tGene Expression\n", field(expression.genes[gene]));
    };
    const auto addCell = [&](std::string& text, std::size_t cell) {
        text += field(dataset.cells.ids[cell]) + '\n';
    };
    writeGzip(folder / "matrix.mtx.gz",
              std::format("%%MatrixMarket matrix coordinate {} general\n{} {} {}\n",
                          expression.kind == ValueKind::Counts ? "integer" : "real",
                          expression.genes.size(), expression.cells.size(),
                          expression.cells.values.size()),
              expression.cells.size(), addEntries, job);
    writeGzip(folder / "features.tsv.gz", "", expression.genes.size(), addGene, job);
    writeGzip(folder / "barcodes.tsv.gz", "", dataset.cells.size(), addCell, job);
}

} // namespace juxta
