#include "core/base/text.h"
#include "core/io/cell_table.h"
#include "core/io/conventions.h"
#include "core/samples/group_comparison.h"

#include <format>

namespace juxta {
namespace {

const ColumnNames groupNames = {"group", "groups", "condition", "treatment", "genotype", "status"};

/// Of samples and of groups. In a table of two columns, either may have any name.
std::pair<std::size_t, std::size_t> columnsOf(const Table& table) {
    auto sample = table.find(names::sample);
    auto group = table.find(groupNames);
    if (table.columnNames().size() == 2) {
        sample = sample.value_or(1 - group.value_or(1));
        group = 1 - *sample;
    }
    if (!sample || !group || sample == group) {
        throw InputError(table.file(), "header",
                         "needs a column named sample and one named group. Add or rename them.");
    }
    return {*sample, *group};
}

/// By its exact name, or else in any letter case.
std::int32_t sampleNamed(const Cells& cells, std::string_view name) {
    const std::vector<std::string> wanted{std::string(trimmed(name))};
    const std::int32_t exact = matchNames(wanted, cells.samples.names).front();
    return exact != noLabel
               ? exact
               : matchNames(eachInLowerCase(wanted), eachInLowerCase(cells.samples.names)).front();
}

/// The first spelling stands for those that differ from it in letter case.
std::int32_t codeOf(std::vector<std::string>& names, std::string_view name) {
    const auto known = std::ranges::find(names, lowerCase(name), lowerCase);
    const auto code = static_cast<std::int32_t>(known - names.begin());
    if (known == names.end()) {
        names.emplace_back(name);
    }
    return code;
}

} // namespace

Labels readSampleGroups(const std::filesystem::path& file, const Cells& cells, const Job& job) {
    requireSeveralSamples(cells);
    const Table table = cell_table::readFilled(file, job);
    const auto [sampleColumn, groupColumn] = columnsOf(table);
    if (sampleNamed(cells, table.columnNames()[sampleColumn]) != noLabel) {
        throw InputError(file, "header",
                         "names a sample. Start the table with the line \"sample,group\".");
    }
    const Labels samples = table.labels(sampleColumn);
    const Labels listed = table.labels(groupColumn);
    Labels groups{.codes = std::vector(cells.sampleCount(), noLabel)};
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        job.throwIfCancelled();
        const std::int32_t sample = sampleNamed(cells, samples[row]);
        const std::string_view name = trimmed(listed[row]);
        if (sample == noLabel || name.empty() || isOneOf(name, {"na", "nan"})) {
            continue;
        }
        const std::int32_t group = codeOf(groups.names, name);
        if (groups.codes[sample] != noLabel && groups.codes[sample] != group) {
            throw table.errorAt(row, groupColumn,
                                std::format(R"("{}" is already in "{}". Give a sample one group.)",
                                            samples[row], groups[sample]));
        }
        groups.codes[sample] = group;
    }
    if (groups.names.empty()) {
        throw InputError(file, "",
                         std::format("gives a group to none of the samples. Name them as the data "
                                     "does: {}.",
                                     listSome(cells.samples.names, 6)));
    }
    return groups;
}

} // namespace juxta
