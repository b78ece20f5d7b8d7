#pragma once

#include "core/signalling/co_occurrence.h"
#include "core/signalling/pair_levels.h"
#include "core/signalling/type_pairs.h"
#include "core/spatial/cell_graph.h"

namespace juxta {

struct SignallingOptions {
    std::filesystem::path pairsFile;
    double fdr = 0.05;
    int shuffles = 1000;
    Length patchWidth;

    bool operator==(const SignallingOptions&) const = default;
};

Settings settingsOf(SignallingOptions& options);

/// One pair from one type to another, over the contacts between them.
struct Signal {
    std::int32_t sender = 0; ///< Both are types
    std::int32_t receiver = 0;
    std::uint32_t pair = 0;
    std::uint32_t contacts = 0;
    std::uint32_t activeContacts = 0; ///< That have both the ligand and the receptor
    double observed = 0;              ///< The mean of ligand x receptor over the contacts
    double expected = 0;              ///< The same over the shuffles
    double z = 0;
    double pValue = 1; ///< One-sided
    double fdr = 1;
    /// The share of the excess that misassigned transcripts could explain. Only for those found.
    double spillOver = NAN;
    double otherFdr = NAN; ///< In the second segmentation, where it was tested there

    /// NaN where no contact is active.
    [[nodiscard]] double log2Fold() const {
        return observed > 0 ? std::log2(observed / expected) : NAN;
    }
    [[nodiscard]] bool maySpillOver() const { return spillOver >= 0.5; }
};

struct SignallingResult {
    SignallingOptions options;
    GraphOptions graphOptions;
    RunOptions run;
    Labels types; ///< Of the cells, as they were tested
    Edges edges;  ///< The proximal ones
    std::shared_ptr<const PairLevels> levels;
    double patchWidth = 0;

    std::vector<Signal> tested; ///< The most significant first
    std::size_t found = 0;      ///< So many of the first are within the FDR
    std::vector<TypePair> typePairs;
    CoOccurrence coOccurrence;
    std::string otherName; ///< Of the second segmentation, if there is one
    std::vector<std::string> notices;
    double seconds = 0;
};

/// Needs cell types. Where `levels->obstacle` is set there are type pairs, but no signals.
SignallingResult analyseSignalling(const Dataset& dataset, const CellGraph& graph,
                                   const SignallingOptions& options, const RunOptions& run,
                                   const Job& job);

/// Repeats the test on another segmentation of the tissue, whose cells take the type of the
/// nearest of `cells`, and fills in `otherName` and each `otherFdr`.
void compareWithSegmentation(SignallingResult& result, const Cells& cells, const Dataset& other,
                             const std::string& name, const Job& job);

/// The cells that another tool made of the data set's transcripts.
Dataset cellsOf(const Dataset& dataset, const OtherSegmentation& other);

/// The signal's active contacts.
std::vector<Evidence> contactsOf(const SignallingResult& result, const Signal& signal);

} // namespace juxta
