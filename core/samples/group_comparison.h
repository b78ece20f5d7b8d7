#pragma once

#include "core/signalling/signalling.h"

namespace juxta {

/// One quantity, measured once in each sample and tested between two groups of samples.
struct GroupDifference {
    std::int32_t type = noLabel;      ///< Or the sender. None for a gene over all cells
    std::int32_t otherType = noLabel; ///< Of a contact, or the receiver
    std::string name;                 ///< The gene, or the ligand
    std::string receptor;

    std::vector<float> values; ///< For each of the compared samples; NaN where it has none
    double firstMean = NAN;
    double secondMean = NAN;
    /// The second group less the first, on the scale of the test: a log2 fold, except for genes
    /// whose values are scaled.
    double change = NAN;
    double pValue = NAN; ///< Two-sided. NaN if too rare, or without 2 values in each group
    double fdr = NAN;    ///< Within its list
};

using GroupDifferences = std::vector<GroupDifference>;

/// Each list starts with the most significant.
struct GroupComparison {
    std::string firstName;
    std::string secondName;
    std::vector<std::string> samples; ///< Those of the first group, then those of the second
    std::size_t firstCount = 0;
    std::vector<std::string> types;

    GroupDifferences composition; ///< Values are shares of the sample's typed cells
    GroupDifferences genes;       ///< log2 of counts per million, or the mean of scaled values
    GroupDifferences contacts;    ///< log2 of observed over expected contacts
    GroupDifferences signalling;  ///< Signal::log2Fold
    bool scaled = false;

    std::string obstacle; ///< Why there are no p-values, and what to do; else empty
    std::vector<std::string> notices;
};

/// Samples, not cells, are the replicates. `groupOfSample` has a row for each of the data set's
/// samples, and `first` and `second` are two of its codes. Without cell types there are only genes.
GroupComparison compareGroups(const Dataset& dataset, const Labels& groupOfSample,
                              std::int32_t first, std::int32_t second,
                              const GraphOptions& graphOptions,
                              const SignallingOptions& signallingOptions, const RunOptions& run,
                              const Job& job);

/// Throws InputError for data that has only one.
void requireSeveralSamples(const Cells& cells);

/// From a table of sample and group: a row for each sample of `cells`, with no label for one that
/// is not listed. Groups are numbered as they first appear.
Labels readSampleGroups(const std::filesystem::path& file, const Cells& cells, const Job& job);

} // namespace juxta
