#pragma once

#include "core/data/dataset.h"
#include "core/io/table.h"

namespace juxta {

/// What the columns of a table with a row per molecule may be called, best first.
struct TranscriptColumns {
    ColumnNames gene = {"featurename", "gene",    "target", "genename",
                        "genesymbol",  "feature", "geneid"};
    ColumnNames x = {"xlocation", "globalx", "xglobalpx", "xglobal",
                     "xum",       "x",       "xcoord",    "xposition"};
    ColumnNames y = {"ylocation", "globaly", "yglobalpx", "yglobal",
                     "yum",       "y",       "ycoord",    "yposition"};
    ColumnNames cell = {"cellid", "entityid", "cell"};
};

bool listsTranscripts(const std::vector<std::string>& header);
bool statesMicrometres(const std::vector<std::string>& header);

/// Reads the files as one table into the data set's transcripts and summary, and returns the id
/// of the cell that it gives each kept one. Those with a quality value below 20 are left out, as
/// in Xenium's own matrix. Positions stay in the table's units.
///
/// If the data set has no nuclei yet, and the table marks nuclear transcripts, each cell's are
/// outlined.
Labels readTranscripts(std::span<const std::filesystem::path> files,
                       const TranscriptColumns& columns, Dataset& dataset, const Job& job);

/// Stores the cells that readTranscripts() returned. A data set without cells gets those, and one
/// without expression gets their counts.
void linkTranscripts(Labels cellIds, Dataset& dataset, const Job& job);

/// Labels::sorted() without a second copy of the codes.
void sortNames(Labels& labels);

} // namespace juxta
