#include "ui/panels/edge_order.h"

#include "core/base/parallel.h"
#include "core/results/signalling_charts.h"
#include "ui/state/qt_text.h"

#include <QStringList>

namespace juxta::ui {
namespace {

/// The place of each id in alphabetical or numerical order.
std::vector<std::int32_t> ranksOf(const std::vector<std::string>& ids) {
    Labels labels{.names = ids, .codes = std::vector<std::int32_t>(ids.size())};
    std::iota(labels.codes.begin(), labels.codes.end(), 0);
    return labels.sorted().codes;
}

std::span<const ScoredPair> pairsOf(const TissueState& state) {
    return state.interactions ? state.interactions->pairs : std::span<const ScoredPair>();
}

std::vector<std::int32_t> ranksOfPairs(const PanelPairs& panel) {
    std::vector<std::string> names(panel.pairs.size());
    for (std::size_t pair = 0; pair < names.size(); ++pair) {
        names[pair] = pairName(panel, pair);
    }
    return ranksOf(names);
}

/// Looks for a word in a cell's id and type when first asked, since a click concerns few cells.
class WordSearch {
public:
    WordSearch(const Cells& cells, QString word)
        : cells_(&cells), word_(std::move(word)), answers_(cells.size()) {}

    bool isIn(std::uint32_t cell) {
        std::optional<bool>& answer = answers_[cell];
        if (!answer) {
            answer = qs(cells_->ids[cell]).contains(word_, Qt::CaseInsensitive) ||
                     qs(cells_->types[cell]).contains(word_, Qt::CaseInsensitive);
        }
        return *answer;
    }

private:
    const Cells* cells_;
    QString word_;
    std::vector<std::optional<bool>> answers_;
};

} // namespace

std::vector<std::uint32_t> sortedPairs(const TissueState& state, EdgeField field,
                                       Qt::SortOrder order, const Job& job) {
    using enum EdgeField;
    const double sign = order == Qt::DescendingOrder ? -1 : 1;
    const Cells& cells = state.dataset->cells;
    const auto idRanks = field <= Target ? ranksOf(cells.ids) : std::vector<std::int32_t>();
    const auto pairRanks =
        hasEvidence(state) ? ranksOfPairs(state.pairLevels->panel) : std::vector<std::int32_t>();
    const auto evidenceKey = [&](Edge edge) -> double {
        const auto all =
            hasEvidence(state) ? evidenceOn(*state.pairLevels, edge) : std::vector<Evidence>();
        if (all.empty()) {
            return sign * INFINITY; // Last in both directions
        }
        const Evidence& best = all.front();
        if (field == Direction) {
            return best.contact.sender < best.contact.receiver ? 0 : 1;
        }
        return field == Strength ? double{best.strength} : pairRanks[best.pair];
    };
    const auto keyOf = [&](const ScoredPair& pair) -> double {
        const std::uint32_t end =
            field == Source || field == SourceType ? pair.cells.first : pair.cells.second;
        switch (field) {
        case Source:
        case Target:
            return idRanks[end];
        case SourceType:
        case TargetType:
            return cells.types.empty() ? 0 : cells.types.codes[end];
        case Distance:
            return edgeLength(cells, pair.cells);
        case PairRange:
            return static_cast<int>(pair.range);
        case Status:
            return static_cast<int>(pair.status(state.threshold));
        case Spread:
            return std::isnan(pair.spread) ? 0 : pair.spread;
        case Split:
            return pair.heldOut ? 0 : 1;
        case Score:
            return pair.score;
        default:
            return evidenceKey(pair.cells);
        }
    };
    // Keys travel with their indices, since looking them up misses the cache in a large tissue.
    const std::span pairs = pairsOf(state);
    std::vector<std::pair<double, std::uint32_t>> keyed(pairs.size());
    parallelFor(pairs.size(), 1 << 14, job,
                [&](std::size_t index) { keyed[index] = {sign * keyOf(pairs[index]), index}; });
    std::ranges::sort(keyed);
    std::vector<std::uint32_t> sorted(keyed.size());
    std::ranges::transform(keyed, sorted.begin(), [](const auto& entry) { return entry.second; });
    return sorted;
}

std::vector<std::uint32_t> filteredPairs(const TissueState& state,
                                         std::span<const std::uint32_t> sorted,
                                         const EdgeFilter& filter) {
    const Cells& cells = state.dataset->cells;
    std::vector<WordSearch> words;
    for (const QString& word : filter.text.split(' ', Qt::SkipEmptyParts)) {
        words.emplace_back(cells, word);
    }
    const auto selected = state.selection.cell;
    std::vector<std::uint8_t> passes(sorted.size());
    std::ranges::transform(pairsOf(state), passes.begin(), [&](const ScoredPair& pair) {
        if (selected && pair.cells.first != selected && pair.cells.second != selected) {
            return false;
        }
        const EdgeStatus status = pair.status(state.threshold);
        return status != EdgeStatus::Absent && filter.status.value_or(status) == status &&
               filter.range.value_or(pair.range) == pair.range &&
               (pair.heldOut || !filter.heldOutOnly) &&
               std::ranges::all_of(words, [&](WordSearch& word) {
                   return word.isIn(pair.cells.first) || word.isIn(pair.cells.second);
               });
    });
    std::vector<std::uint32_t> rows;
    std::ranges::copy_if(sorted, std::back_inserter(rows),
                         [&](std::uint32_t index) { return passes[index] != 0; });
    return rows;
}

} // namespace juxta::ui
