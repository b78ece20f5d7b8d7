#include "core/results/group_tables.h"

#include "core/io/output_file.h"
#include "core/results/folders.h"
#include "core/samples/composition_chart.h"

#include <format>

namespace juxta {
namespace {

Labels typesOf(const GroupComparison& comparison, const GroupDifferences& rows,
               std::int32_t GroupDifference::* field) {
    Labels types{.names = comparison.types};
    types.names.emplace_back("All cells");
    types.codes.reserve(rows.size());
    for (const GroupDifference& row : rows) {
        types.codes.push_back(row.*field == noLabel
                                  ? static_cast<std::int32_t>(comparison.types.size())
                                  : row.*field);
    }
    return types;
}

Labels textsOf(const GroupDifferences& rows, std::string GroupDifference::* field) {
    LabelsBuilder builder;
    for (const GroupDifference& row : rows) {
        builder.add(row.*field);
    }
    return std::move(builder.labels);
}

Columns withNumbers(Columns columns, const GroupComparison& comparison,
                    const GroupDifferences& rows) {
    const auto add = [&](const char* name, const auto& valueOf) {
        std::vector<std::decay_t<decltype(std::invoke(valueOf, rows[0]))>> values(rows.size());
        std::ranges::transform(rows, values.begin(), valueOf);
        columns.push_back({name, std::move(values)});
    };
    const auto known = [](std::span<const float> values) -> std::uint64_t {
        return std::ranges::count_if(values, [](float value) { return !std::isnan(value); });
    };
    add("first_mean", &GroupDifference::firstMean);
    add("second_mean", &GroupDifference::secondMean);
    add("log2_fold", &GroupDifference::change);
    add("p_value", &GroupDifference::pValue);
    add("fdr", &GroupDifference::fdr);
    add("first_samples", [&](const GroupDifference& row) {
        return known(std::span(row.values).first(comparison.firstCount));
    });
    add("second_samples", [&](const GroupDifference& row) {
        return known(std::span(row.values).subspan(comparison.firstCount));
    });
    return columns;
}

Columns shareTable(const GroupComparison& comparison) {
    Labels samples{.names = comparison.samples};
    Labels groups{.names = {comparison.firstName, comparison.secondName}};
    Labels types{.names = comparison.types};
    std::vector<float> shares;
    for (std::size_t sample = 0; sample < samples.names.size(); ++sample) {
        for (const GroupDifference& row : comparison.composition) {
            types.codes.push_back(row.type);
            shares.push_back(row.values[sample]);
        }
        samples.codes.resize(shares.size(), static_cast<std::int32_t>(sample));
        groups.codes.resize(shares.size(), sample < comparison.firstCount ? 0 : 1);
    }
    return {{"sample", samples}, {"group", groups}, {"type", types}, {"share", shares}};
}

std::string about(const GroupComparison& comparison, const Dataset& dataset) {
    std::string text =
        std::format("Data: {}{}\n", dataset.name, dataset.simulated ? " (simulated)" : "");
    for (std::size_t sample = 0; sample < comparison.samples.size(); ++sample) {
        const bool first = sample < comparison.firstCount;
        text += std::format("{} group, {}: {}\n", first ? "First" : "Second",
                            first ? comparison.firstName : comparison.secondName,
                            comparison.samples[sample]);
    }
    text += "\nlog2_fold is the second group against the first. Each sample gives one value, and "
            "p-values are from a moderated t-test across samples.\n";
    if (!comparison.obstacle.empty()) {
        text += comparison.obstacle + '\n';
    }
    for (const std::string& notice : comparison.notices) {
        text += notice + '\n';
    }
    return text;
}

} // namespace

Columns groupCompositionTable(const GroupComparison& comparison) {
    const GroupDifferences& rows = comparison.composition;
    return withNumbers({{"type", typesOf(comparison, rows, &GroupDifference::type)}}, comparison,
                       rows);
}

Columns groupGeneTable(const GroupComparison& comparison) {
    const GroupDifferences& rows = comparison.genes;
    return withNumbers({{"type", typesOf(comparison, rows, &GroupDifference::type)},
                        {"gene", textsOf(rows, &GroupDifference::name)}},
                       comparison, rows);
}

Columns groupContactTable(const GroupComparison& comparison) {
    const GroupDifferences& rows = comparison.contacts;
    return withNumbers({{"type", typesOf(comparison, rows, &GroupDifference::type)},
                        {"other_type", typesOf(comparison, rows, &GroupDifference::otherType)}},
                       comparison, rows);
}

Columns groupSignalTable(const GroupComparison& comparison) {
    const GroupDifferences& rows = comparison.signalling;
    return withNumbers({{"sender", typesOf(comparison, rows, &GroupDifference::type)},
                        {"receiver", typesOf(comparison, rows, &GroupDifference::otherType)},
                        {"ligand", textsOf(rows, &GroupDifference::name)},
                        {"receptor", textsOf(rows, &GroupDifference::receptor)}},
                       comparison, rows);
}

void writeGroupComparison(const std::filesystem::path& folder, const Dataset& dataset,
                          const GroupComparison& comparison, const Job& job) {
    const auto write = [&](const char* name, const Columns& columns) {
        exportTable(folder / name, columns, dataset, job);
    };
    write("group_composition.csv", groupCompositionTable(comparison));
    write("group_genes.csv", groupGeneTable(comparison));
    write("group_contacts.csv", groupContactTable(comparison));
    write("group_signals.csv", groupSignalTable(comparison));
    write("sample_shares.csv", shareTable(comparison));
    writeTextFile(folder / "group_composition.svg",
                  toSvg(compositionChart(comparison, lightTheme)));
    writeTextFile(folder / "groups.about.txt", about(comparison, dataset));
}

} // namespace juxta
