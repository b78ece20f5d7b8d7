#include "core/results/summary.h"

#include "core/base/text.h"
#include "core/genes/panel_pairs.h"

namespace juxta {

std::size_t completeBuiltInPairs(const Dataset& dataset) {
    return pairsInPanel(dataset.expression, builtInPairs()).pairs.size();
}

std::vector<Fact> summarise(const Dataset& dataset) {
    std::vector<Fact> facts = {{.label = "Cells", .value = withCommas(dataset.cells.size())}};
    const auto addUnlessZero = [&](const char* label, std::size_t count) {
        if (count > 0) {
            facts.push_back({.label = label, .value = withCommas(count)});
        }
    };
    addUnlessZero("Genes", dataset.expression.genes.size());
    addUnlessZero("Cell types", dataset.cells.types.names.size());
    addUnlessZero("Samples", dataset.cells.samples.names.size());
    facts.push_back({.label = "Values", .value = describe(dataset.expression.kind)});
    if (!dataset.expression.genes.empty()) {
        facts.push_back(
            {.label = "Ligand-receptor pairs", .value = withCommas(completeBuiltInPairs(dataset))});
    }
    addUnlessZero("Nuclei", dataset.nuclei.size());
    addUnlessZero("Transcripts read", dataset.summary.transcriptsRead);
    addUnlessZero("  kept", dataset.transcripts->size());
    addUnlessZero("  quality below 20", dataset.summary.lowQuality);
    addUnlessZero("  controls", dataset.summary.controls);
    addUnlessZero("  invalid", dataset.summary.invalid);
    return facts;
}

std::vector<std::string> noticesOf(const Dataset& dataset) {
    std::vector<std::string> notices;
    if (dataset.simulated) {
        notices.emplace_back("This tissue is simulated. It is no evidence about biology.");
    }
    if (!dataset.inMicrometres) {
        notices.emplace_back(
            "The file states no unit of length, so distances are in its own units.");
    }
    notices.insert(notices.end(), dataset.summary.notices.begin(), dataset.summary.notices.end());
    return notices;
}

} // namespace juxta
