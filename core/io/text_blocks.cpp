#include "core/io/text_blocks.h"

#include "core/base/text.h"
#include "core/io/arrow_support.h"

#include <algorithm>
#include <arrow/buffer.h>
#include <arrow/csv/chunker.h>
#include <arrow/io/api.h>
#include <arrow/util/compression.h>
#include <format>
#include <utility>

namespace juxta {
namespace {

constexpr std::size_t longestLine = 8 << 20;

std::size_t lineEnds(std::string_view text) {
    std::size_t feeds = 0;
    for (std::size_t at = text.find('\n'); at != std::string_view::npos;
         at = text.find('\n', at + 1)) {
        ++feeds;
    }
    return feeds > 0 ? feeds : std::ranges::count(text, '\r');
}

} // namespace

struct TextBlocks::Stream {
    explicit Stream(const std::filesystem::path& path)
        : check(textGuard(path)), file(check(arrow::io::ReadableFile::Open(path.string()))),
          bytes(file) {
        if (lowerCase(path.extension().string()) == ".gz") {
            codec = check(arrow::util::Codec::Create(arrow::Compression::GZIP));
            bytes = check(arrow::io::CompressedInputStream::Make(codec.get(), file));
        }
    }

    /// Returns false at the end of the file.
    bool append(std::string& text, std::size_t count) const {
        const std::size_t before = text.size();
        text.resize(before + count);
        const std::size_t read =
            check(bytes->Read(static_cast<std::int64_t>(count), &text[before]));
        text.resize(before + read);
        return read == count;
    }

    ArrowGuard check;
    std::unique_ptr<arrow::util::Codec> codec;
    std::shared_ptr<arrow::io::ReadableFile> file;
    std::shared_ptr<arrow::io::InputStream> bytes;
};

std::string startOfText(const std::filesystem::path& file) {
    constexpr std::size_t step = 1 << 16;
    const TextBlocks::Stream stream(file);
    std::string text;
    while (stream.append(text, std::max(step, text.size()))) {
        if (lineEnds(text) > 200 || text.size() >= longestLine) {
            text.erase(text.find_last_of("\r\n") + 1); // Half a line would mislead
            if (text.empty()) {
                throw InputError(file, "line 1",
                                 "is longer than the limit of 8 MiB. Check that this is a table.");
            }
            break;
        }
    }
    return text;
}

TextBlocks::TextBlocks(const std::filesystem::path& file, const TextLayout& layout,
                       std::size_t textColumns)
    : stream_(std::make_shared<Stream>(file)), separator_(layout.separator),
      // Small enough for the cache, but with enough rows to be worth an array for each column.
      blockBytes_(std::clamp<std::size_t>(textColumns * 2048, 1 << 20, longestLine)),
      rest_{.firstLine = layout.firstDataLine} {
    stream_->check(stream_->bytes->Advance(static_cast<std::int64_t>(layout.dataOffset)));
}

TextBlocks::Block TextBlocks::next() {
    while (true) {
        std::string& text = rest_.text;
        if (text.size() > longestLine) {
            throw InputError(
                stream_->check.file, std::format("line {}", rest_.firstLine),
                "is longer than the limit of 8 MiB. Check it for an unclosed quotation mark.");
        }
        const bool more = stream_->append(text, blockBytes_);
        rest_.fileBytesRead = stream_->check(stream_->file->Tell());
        if (!more) {
            return std::exchange(rest_, {});
        }
        arrow::csv::ParseOptions parsing;
        parsing.delimiter = separator_;
        parsing.newlines_in_values = text.find('"') != std::string::npos;
        // A carriage return at the very end may be the first half of a line end.
        const std::string_view sure(text.data(), text.size() - (text.back() == '\r' ? 1 : 0));
        std::shared_ptr<arrow::Buffer> whole;
        std::shared_ptr<arrow::Buffer> partial;
        stream_->check(arrow::csv::MakeChunker(parsing)->Process(
            std::make_shared<arrow::Buffer>(sure), &whole, &partial));
        if (const std::size_t cut = whole->size(); cut > 0) {
            Block after{.text = text.substr(cut)};
            text.resize(cut);
            after.firstLine = rest_.firstLine + lineEnds(text);
            return std::exchange(rest_, std::move(after));
        }
    }
}

} // namespace juxta
