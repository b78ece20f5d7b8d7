#pragma once

#include "core/io/open_dataset.h"
#include "core/io/table_preview.h"

namespace juxta {

/// What the readers would choose for the other settings, with the likeliest answer to the
/// question. It comes from a trial that is given up after two seconds, and else from the header.
ImportOptions::Guesses guessImport(const DataSource& source, ImportOptions options,
                                   const Ambiguity::Question& question, const TablePreview& preview,
                                   const Job& job);

} // namespace juxta
