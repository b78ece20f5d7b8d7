#pragma once

#include "core/data/dataset.h"
#include "core/io/table.h"

namespace juxta {

/// Which row of a table describes each transcript of a data set.
struct TranscriptJoin {
    std::vector<std::int32_t> rows; ///< noLabel for a transcript that the table lacks
    std::size_t matched = 0;
    std::string by; ///< Completes "matched by ..."
};

/// Every column that joinTranscripts() may use.
ColumnNames transcriptKeyColumns();

/// By transcript id, else by row of the source file, else by gene and position: the first way
/// that matches most of what the two could share. Throws InputError if none does.
TranscriptJoin joinTranscripts(const Table& table, const Dataset& dataset, const Job& job);

} // namespace juxta
