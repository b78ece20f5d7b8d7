#include "core/results/methods_text.h"

#include "core/base/text.h"

#include <format>

namespace juxta {
namespace {

std::string ofSegmentation(const SegmentationResult& result) {
    const SegmentationOptions& options = result.options;
    const std::string cells = counted(result.dataset->cells.size(), "cell");
    if (options.rule == AssignmentRule::Expansion) {
        return std::format(
            "Transcripts within {:g} µm of a nucleus were assigned to the nearest, giving {}. ",
            options.expansionUm, cells);
    }
    std::string evidence =
        "Juxta's implementation of the Segger graph attention network (GATv2; Brody et al. 2022)";
    if (options.rule == AssignmentRule::LinkAndGeometry) {
        evidence =
            (options.useLinks ? evidence + ", joined to " : "") + "a model of each cell's geometry";
    }
    return std::format("Transcripts were assigned to cells by {}, at a lowest score of {:g} (seed "
                       "{}). This gave {}, {} of them without a nucleus. ",
                       evidence, options.scoreCut, result.run.seed, cells,
                       withCommas(result.fragmentCount));
}

std::string ofInteractions(const InteractionResult& result, float threshold) {
    const InteractionOptions& options = result.options;
    const bool hasKir = result.graphOptions.kirReach.rule != Length::Rule::None;
    std::string baselines;
    for (const Assessment& baseline : result.baselines) {
        baselines += std::format("; {} {:.3f}", lowerCase(baseline.label), baseline.testAp);
    }
    const std::string split = options.inFolds() ? std::format("in {} folds", options.folds)
                                                : std::format("with {:g}% of the edges held out",
                                                              100 * options.testShare);
    return std::format(
        "Each cell was joined to its {} nearest neighbours{}. This network was reconstructed from "
        "expression{}{} with Juxta's implementation "
        "of TENET{}, {} (seed {}), and pairs that scored at least {:.2f} were kept. Average "
        "precision on held-out edges was {:.3f} "
        "against random pairs (baselines: {}), and {:.3f} against nearby ones. ",
        result.graphOptions.kp,
        hasKir ? ", and to further cells of its Louvain community (Blondel et al. 2008)" : "",
        options.useCellTypes ? ", cell types" : "", options.usePosition ? " and position" : "",
        result.genes ? ", with cell-specific gene networks by CeSpGRN (Zhang et al. 2022)" : "",
        options.trains() ? split : "using a model trained before", result.run.seed, threshold,
        result.model.testAp, baselines.empty() ? "none" : baselines.substr(2), result.model.nearAp);
}

std::string ofSignalling(const SignallingResult& result) {
    std::string text = std::format("Contacts between cell types, among each cell's {} nearest "
                                   "neighbours, were tested against random relabelling "
                                   "within each sample (Cliff and Ord 1981). ",
                                   result.graphOptions.kp);
    if (!result.tested.empty()) {
        const std::string list = result.options.pairsFile.empty()
                                     ? "Juxta's built-in list"
                                     : result.options.pairsFile.filename().string();
        text += std::format("For {} of {}, the product of the two genes over the contacts between "
                            "two types was tested against up to {} "
                            "shuffles of cells within their type{}. Of {}, {} passed a "
                            "Benjamini-Hochberg false discovery rate of {:g}. ",
                            counted(result.levels->panel.pairs.size(), "ligand-receptor pair"),
                            list, withCommas(result.options.shuffles),
                            std::isfinite(result.patchWidth) ? " and local patch" : "",
                            counted(result.tested.size(), "test"), withCommas(result.found),
                            result.options.fdr);
    }
    return text;
}

} // namespace

std::string methodsText(const Project& project) {
    const CellResults& cells = project.inUse();
    std::string text;
    if (project.restriction) {
        text += std::format(R"(The analysis was restricted to the region "{}". )",
                            project.restriction->region.name);
    }
    if (cells.segmentation) {
        text += ofSegmentation(*cells.segmentation);
    }
    if (cells.typesAreOurs) {
        text += std::format("Cells were given {} in Juxta [say whether by Leiden clustering (Traag "
                            "et al. 2019) or from a reference, and how they were named]. ",
                            counted(cells.dataset->cells.types.names.size(), "type"));
    }
    if (cells.interactions) {
        text += ofInteractions(*cells.interactions, project.view.threshold);
    }
    if (cells.signalling) {
        text += ofSignalling(*cells.signalling);
    }
    return text;
}

} // namespace juxta
