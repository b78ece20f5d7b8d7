#include "core/results/signalling_tables.h"

#include "core/base/parallel.h"
#include "core/results/columns.h"

namespace juxta {
namespace {

const char* yesOrNo(bool yes) {
    return yes ? "yes" : "no";
}

/// The four columns that name the signal of each item.
template <typename Items, typename Get>
Columns signalNames(const SignallingResult& result, const Items& items, const Get& signalOf) {
    const PanelPairs& panel = result.levels->panel;
    return {{"sender_type", namesOf(items, result.types.names,
                                    [&](const auto& item) { return signalOf(item).sender; })},
            {"receiver_type", namesOf(items, result.types.names,
                                      [&](const auto& item) { return signalOf(item).receiver; })},
            {"ligand",
             namesOf(items, panel.partners,
                     [&](const auto& item) { return panel.pairs[signalOf(item).pair].ligand; })},
            {"receptor", namesOf(items, panel.partners, [&](const auto& item) {
                 return panel.pairs[signalOf(item).pair].receptor;
             })}};
}

} // namespace

Columns signalTable(const SignallingResult& result, std::span<const Signal> rows) {
    Columns columns = signalNames(result, rows, std::identity());
    columns.insert(columns.end(),
                   {{"contacts", valuesOf<std::uint64_t>(rows, &Signal::contacts)},
                    {"active_contacts", valuesOf<std::uint64_t>(rows, &Signal::activeContacts)},
                    {"observed", valuesOf<float>(rows, &Signal::observed)},
                    {"expected", valuesOf<float>(rows, &Signal::expected)},
                    {"log2_fold", valuesOf<float>(rows, &Signal::log2Fold)},
                    {"z", valuesOf<float>(rows, &Signal::z)},
                    {"spill_over_share", valuesOf<float>(rows, &Signal::spillOver)},
                    {"spill_over", labelsOf(rows, [](const Signal& row) {
                         return std::isnan(row.spillOver) ? "" : yesOrNo(row.maySpillOver());
                     })}});
    if (!result.otherName.empty()) {
        columns.push_back({"other_fdr", valuesOf(rows, &Signal::otherFdr)});
        columns.push_back({"holds_in_both", labelsOf(rows, [&](const Signal& row) {
                               return yesOrNo(row.fdr <= result.options.fdr &&
                                              row.otherFdr <= result.options.fdr);
                           })});
    }
    columns.push_back({"p_value", valuesOf(rows, &Signal::pValue)});
    columns.push_back({"fdr", valuesOf(rows, &Signal::fdr)});
    return columns;
}

Columns typePairTable(const Labels& types, std::span<const TypePair> pairs) {
    return {{"type_a", namesOf(pairs, types.names, &TypePair::first)},
            {"type_b", namesOf(pairs, types.names, &TypePair::second)},
            {"contacts", valuesOf<std::uint64_t>(pairs, &TypePair::contacts)},
            {"expected", valuesOf<float>(pairs, &TypePair::expected)},
            {"z", valuesOf<float>(pairs, &TypePair::z)},
            {"p_value", valuesOf(pairs, &TypePair::pValue)},
            {"fdr", valuesOf(pairs, &TypePair::fdr)}};
}

Columns coOccurrenceTable(const Labels& types, const CoOccurrence& curves) {
    struct Row {
        std::size_t centre = 0;
        std::size_t type = 0;
        std::size_t band = 0;
    };
    std::vector<Row> rows;
    for (std::size_t centre = 0; centre < curves.ratios.size(); ++centre) {
        for (std::size_t type = 0; type < curves.ratios.size(); ++type) {
            for (std::size_t band = 0; band + 1 < curves.limits.size(); ++band) {
                rows.push_back({.centre = centre, .type = type, .band = band});
            }
        }
    }
    return {{"centre_type", namesOf(rows, types.names, &Row::centre)},
            {"type", namesOf(rows, types.names, &Row::type)},
            {"from", valuesOf<float>(rows, [&](Row row) { return curves.limits[row.band]; })},
            {"to", valuesOf<float>(rows, [&](Row row) { return curves.limits[row.band + 1]; })},
            {"ratio", valuesOf<float>(rows, [&](Row row) {
                 return curves.ratios[row.centre][row.type][row.band];
             })}};
}

Columns contactTable(const Cells& cells, const SignallingResult& result, const Job& job) {
    std::vector<std::vector<Evidence>> contacts(result.found);
    parallelFor(result.found, 1, job, [&](std::size_t signal) {
        contacts[signal] = contactsOf(result, result.tested[signal]);
    });
    struct Row {
        const Signal* signal;
        const Evidence* evidence;
    };
    std::vector<Row> rows;
    for (std::size_t signal = 0; signal < contacts.size(); ++signal) {
        for (const Evidence& evidence : contacts[signal]) {
            rows.push_back({.signal = &result.tested[signal], .evidence = &evidence});
        }
    }
    Columns columns = signalNames(result, rows, [](Row row) { return *row.signal; });
    columns.insert(
        columns.end(),
        {{"sender", namesOf(rows, cells.ids, [](Row row) { return row.evidence->contact.sender; })},
         {"receiver",
          namesOf(rows, cells.ids, [](Row row) { return row.evidence->contact.receiver; })},
         {"strength", valuesOf<float>(rows, [](Row row) { return row.evidence->strength; })}});
    return columns;
}

Columns evidenceColumns(const PairLevels& levels, const Edges& edges, const Job& job) {
    const std::vector<std::int32_t> none(edges.size(), noLabel);
    Labels directions{.names = {"source_to_target", "target_to_source"}, .codes = none};
    Labels ligands{.names = levels.panel.partners, .codes = none};
    Labels receptors = ligands;
    std::vector<float> strengths(edges.size(), NAN);
    // Empty rather than zero where nothing could have been seen.
    std::vector<float> counts(edges.size(), levels.obstacle.empty() ? 0 : NAN);
    parallelFor(edges.size(), 1024, job, [&](std::size_t row) {
        if (const std::vector<Evidence> all = evidenceOn(levels, edges[row]); !all.empty()) {
            const MeasuredPair pair = levels.panel.pairs[all.front().pair];
            directions.codes[row] = all.front().contact.sender == edges[row].first ? 0 : 1;
            ligands.codes[row] = static_cast<std::int32_t>(pair.ligand);
            receptors.codes[row] = static_cast<std::int32_t>(pair.receptor);
            strengths[row] = all.front().strength;
            counts[row] = static_cast<float>(all.size());
        }
    });
    return {{"direction", std::move(directions)},
            {"ligand", std::move(ligands)},
            {"receptor", std::move(receptors)},
            {"strength", std::move(strengths)},
            {"pairs", std::move(counts)}};
}

} // namespace juxta
