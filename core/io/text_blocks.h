#pragma once

#include "core/io/text_layout.h"

#include <memory>

namespace juxta {

/// Enough of the start of a file, which may be gzipped, to find its layout.
std::string startOfText(const std::filesystem::path& file);

/// The data of a delimited text file, cut between rows so that threads can share it.
class TextBlocks {
public:
    struct Block {
        std::string text;
        std::size_t firstLine = 0;
        std::size_t fileBytesRead = 0; ///< With this block
    };

    TextBlocks(const std::filesystem::path& file, const TextLayout& layout,
               std::size_t textColumns);

    /// Without text at the end of the file.
    Block next();

    struct Stream;

private:
    std::shared_ptr<Stream> stream_;
    char separator_;
    std::size_t blockBytes_;
    Block rest_;
};

} // namespace juxta
