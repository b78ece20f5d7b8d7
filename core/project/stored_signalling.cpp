#include "core/project/stored_data.h"
#include "core/project/stored_results.h"
#include "core/signalling/signalling.h"

namespace juxta {

template <>
inline constexpr bool storedAsBytes<MeasuredPair> = sizeof(MeasuredPair) == 8;

inline void describe(Archive& archive, PanelPairs& panel) {
    archive("partners", panel.partners);
    archive("subunits", panel.subunits);
    archive("pairs", panel.pairs);
    archive("is_listed", panel.isListed);
    archive("listed", panel.listed);
}

inline void describe(Archive& archive, PairLevels& levels) {
    archive("panel", levels.panel);
    archive("cells", levels.cells);
    archive("obstacle", levels.obstacle);
    archive("notices", levels.notices);
}

inline void describe(Archive& archive, TypePair& pair) {
    archive("first", pair.first);
    archive("second", pair.second);
    archive("contacts", pair.contacts);
    archive("expected", pair.expected);
    archive("z", pair.z);
    archive("p_value", pair.pValue);
    archive("fdr", pair.fdr);
}

void describe(Archive& archive, SignallingResult& result) {
    archive("options", result.options);
    archive("graph_options", result.graphOptions);
    archive("run", result.run);
    archive("types", result.types);
    archive("edges", result.edges);
    archive("levels", result.levels);
    archive("patch_width", result.patchWidth);
    archive("found", result.found);
    archive("type_pairs", result.typePairs);
    archive("co_occurrence_limits", result.coOccurrence.limits);
    archive("co_occurrence_ratios", result.coOccurrence.ratios);
    archive("other_name", result.otherName);
    archive("notices", result.notices);
    archive("seconds", result.seconds);
    archive.within("tested", [&] {
        const auto column = [&]<typename Value>(const char* key, Value Signal::* member) {
            archive.column<Value>(key, result.tested, member);
        };
        column("sender", &Signal::sender);
        column("receiver", &Signal::receiver);
        column("pair", &Signal::pair);
        column("contacts", &Signal::contacts);
        column("active_contacts", &Signal::activeContacts);
        column("observed", &Signal::observed);
        column("expected", &Signal::expected);
        column("z", &Signal::z);
        column("p_value", &Signal::pValue);
        column("fdr", &Signal::fdr);
        column("spill_over", &Signal::spillOver);
        column("other_fdr", &Signal::otherFdr);
    });
}

} // namespace juxta
