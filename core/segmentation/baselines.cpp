#include "core/segmentation/baselines.h"

#include "core/base/text.h"
#include "core/data/team.h"

#include <format>

namespace juxta {
namespace {

CellNumbers nucleiOnly(const Scoring& scoring) {
    CellNumbers nuclear{.cells = scoring.nearestNucleus, .cellCount = scoring.nuclei.size()};
    for (std::size_t transcript = 0; transcript < nuclear.cells.size(); ++transcript) {
        nuclear.cells[transcript] =
            scoring.inNucleus[transcript] != 0 ? nuclear.cells[transcript] : noLabel;
    }
    return nuclear;
}

/// For each nucleus, the cell that has over half of its transcripts, or noLabel. By Boyer and
/// Moore's vote, which needs no list of them.
std::vector<std::int32_t> holdersOfNuclei(const Scoring& scoring,
                                          std::span<const std::int32_t> cells) {
    struct Vote {
        std::int32_t cell = noLabel;
        std::int32_t lead = 0;
    };
    std::vector<Vote> votes(scoring.nuclei.size());
    const auto count = [&](bool mayChange) {
        for (std::size_t transcript = 0; transcript < cells.size(); ++transcript) {
            const std::int32_t nucleus = scoring.nearestNucleus[transcript];
            if (scoring.inNucleus[transcript] != 0 && nucleus != noLabel) {
                Vote& vote = votes[nucleus];
                vote.cell = mayChange && vote.lead == 0 ? cells[transcript] : vote.cell;
                vote.lead += vote.cell == cells[transcript] ? 1 : -1;
            }
        }
    };
    count(true);
    team::combine(votes, [](Vote a, Vote b) {
        return Vote{.cell = a.lead >= b.lead ? a.cell : b.cell,
                    .lead = a.cell == b.cell ? a.lead + b.lead : std::abs(a.lead - b.lead)};
    });
    for (Vote& vote : votes) {
        vote.lead = 0;
    }
    count(false);
    team::combine(votes,
                  [](Vote a, Vote b) { return Vote{.cell = a.cell, .lead = a.lead + b.lead}; });
    std::vector<std::int32_t> holders(votes.size());
    std::ranges::transform(votes, holders.begin(),
                           [](Vote vote) { return vote.lead > 0 ? vote.cell : noLabel; });
    return holders;
}

/// A cell that holds no nucleus by its transcripts may still have the id of one.
CellNumbers numberedByNucleus(const Scoring& scoring, std::span<const std::string> ids,
                              const std::vector<std::int32_t>& cells) {
    const auto holders = holdersOfNuclei(scoring, cells);
    const auto namesakes = matchNames(scoring.nuclei.ids, ids);
    std::vector<std::int32_t> numbers(ids.size(), noLabel);
    const auto offer = [&](std::int32_t cell, std::size_t nucleus) {
        if (cell != noLabel && numbers[cell] == noLabel) {
            numbers[cell] = static_cast<std::int32_t>(nucleus);
        }
    };
    for (std::size_t nucleus = 0; nucleus < holders.size(); ++nucleus) {
        offer(holders[nucleus], nucleus);
    }
    for (std::size_t nucleus = 0; nucleus < holders.size(); ++nucleus) {
        offer(holders[nucleus] == noLabel ? namesakes[nucleus] : noLabel, nucleus);
    }
    CellNumbers result{.cells = cells, .cellCount = scoring.cellCount()};
    for (std::int32_t& number : numbers) {
        number = number == noLabel ? static_cast<std::int32_t>(result.cellCount++) : number;
    }
    recode(result.cells, numbers);
    return result;
}

} // namespace

std::vector<Baseline> baselinesOf(const Dataset& source, const Scoring& scoring,
                                  double expansionUm) {
    std::vector<Baseline> baselines = {
        {.key = "nuclei",
         .label = growsFromNuclei(source) ? "Nuclei only" : "Cell outlines only",
         .assign = [&] { return nucleiOnly(scoring); }},
        {.key = "expansion", .label = std::format("Expansion, {} µm", expansionUm), .assign = [&] {
             return CellNumbers{.cells = scoring.nearestNucleus,
                                .cellCount = scoring.nuclei.size()};
         }}};
    if (source.cells.size() > 0 && !source.cellOfTranscript.empty()) {
        baselines.push_back({.key = "provided", .label = "Cells as opened", .assign = [&] {
                                 return numberedByNucleus(scoring, source.cells.ids,
                                                          source.cellOfTranscript);
                             }});
    }
    for (const OtherSegmentation& other : source.comparisons) {
        baselines.push_back(
            {.key = "other_" + nameKey(other.name), .label = other.name, .assign = [&] {
                 return numberedByNucleus(scoring, other.cellOfTranscript.names,
                                          other.cellOfTranscript.codes);
             }});
    }
    return baselines;
}

} // namespace juxta
