#include "ui/panels/edge_model.h"

#include "core/base/parallel.h"
#include "core/results/signalling_charts.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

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

bool hasEvidence(const TissueState& state) {
    return state.pairLevels && state.pairLevels->obstacle.empty();
}

QString evidenceText(const TissueState& state, Edge edge, int field) {
    const auto all =
        hasEvidence(state) ? evidenceOn(*state.pairLevels, edge) : std::vector<Evidence>();
    if (all.empty()) {
        return fixed(NAN);
    }
    const Evidence& best = all.front();
    if (field == EdgeModel::Direction) {
        return best.contact.sender == edge.first ? "A → B" : "B → A";
    }
    return field == EdgeModel::Strength ? fixed(best.strength, 2)
                                        : qs(pairName(state.pairLevels->panel, best.pair));
}

} // namespace

void EdgeModel::update(const TissueState& state, const EdgeFilter& filter) {
    beginResetModel();
    const bool otherEvidence =
        state.interactions != state_.interactions || state.pairLevels != state_.pairLevels;
    if (otherEvidence) {
        evidenceJobs_.cancel();
        strongest_ = nullptr;
    }
    const bool reorder = state.interactions != state_.interactions ||
                         (sortField_ >= StrongestPair && otherEvidence) ||
                         (sortField_ == Status && state.threshold != state_.threshold);
    state_ = state;
    filter_ = filter;
    if (reorder) {
        sortPairs();
    }
    filterRows();
    endResetModel();
}

void EdgeModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortField_ = column;
    sortOrder_ = order;
    sortPairs();
    filterRows();
    endResetModel();
}

void EdgeModel::findStrongest() {
    evidenceJobs_.start([this, result = state_.interactions,
                         levels = state_.pairLevels](const Job& job) {
        auto strongest = std::make_shared<std::vector<Evidence>>(result->pairs.size());
        parallelFor(strongest->size(), 1024, job, [&](std::size_t index) {
            if (const auto all = evidenceOn(*levels, result->pairs[index].cells); !all.empty()) {
                (*strongest)[index] = all.front();
            }
        });
        std::vector<std::string> names(levels->panel.pairs.size());
        for (std::size_t pair = 0; pair < names.size(); ++pair) {
            names[pair] = pairName(levels->panel, pair);
        }
        return [this, strongest, ranks = ranksOf(names)] {
            strongest_ = strongest;
            pairRanks_ = ranks;
            sort(sortField_, sortOrder_);
        };
    });
}

double EdgeModel::evidenceKey(std::uint32_t index) const {
    // Edges without any come last in both directions.
    if (!strongest_ || (*strongest_)[index].strength == 0) {
        return sortOrder_ == Qt::AscendingOrder ? INFINITY : -INFINITY;
    }
    const Evidence& best = (*strongest_)[index];
    if (sortField_ == Direction) {
        return best.contact.sender < best.contact.receiver ? 0 : 1;
    }
    return sortField_ == Strength ? double{best.strength} : pairRanks_[best.pair];
}

void EdgeModel::sortPairs() {
    if (sortField_ >= StrongestPair && !strongest_ && state_.interactions && hasEvidence(state_)) {
        findStrongest();
    }
    const Cells& cells = state_.dataset->cells;
    const auto idRanks = sortField_ <= Target ? ranksOf(cells.ids) : std::vector<std::int32_t>();
    const auto keyOf = [&](const ScoredPair& pair) -> double {
        const std::uint32_t end =
            sortField_ == Source || sortField_ == SourceType ? pair.cells.first : pair.cells.second;
        switch (sortField_) {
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
            return static_cast<int>(pair.status(state_.threshold));
        case Spread:
            return std::isnan(pair.spread) ? 0 : pair.spread;
        case Split:
            return pair.heldOut ? 0 : 1;
        default:
            return pair.score;
        }
    };
    // Keys travel with their indices, since looking them up misses the cache in a large tissue.
    const std::span pairs = pairsOf(state_);
    std::vector<std::pair<double, std::uint32_t>> keyed(pairs.size());
    for (std::uint32_t index = 0; index < pairs.size(); ++index) {
        const double key = sortField_ >= StrongestPair ? evidenceKey(index) : keyOf(pairs[index]);
        keyed[index] = {sortOrder_ == Qt::DescendingOrder ? -key : key, index};
    }
    std::ranges::sort(keyed);
    sorted_.resize(keyed.size());
    std::ranges::transform(keyed, sorted_.begin(), [](const auto& entry) { return entry.second; });
}

void EdgeModel::filterRows() {
    const Cells& cells = state_.dataset->cells;
    std::vector<std::vector<bool>> cellsWithWord;
    for (const QString& word : filter_.text.split(' ', Qt::SkipEmptyParts)) {
        std::vector<bool>& has = cellsWithWord.emplace_back(cells.size());
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            has[cell] = qs(cells.ids[cell]).contains(word, Qt::CaseInsensitive) ||
                        qs(cells.types[cell]).contains(word, Qt::CaseInsensitive);
        }
    }
    const auto selected = state_.selection.cell;
    std::vector<std::uint8_t> passes(sorted_.size());
    std::ranges::transform(pairsOf(state_), passes.begin(), [&](const ScoredPair& pair) {
        const auto [first, second] = pair.cells;
        const EdgeStatus status = pair.status(state_.threshold);
        return status != EdgeStatus::Absent && filter_.status.value_or(status) == status &&
               filter_.range.value_or(pair.range) == pair.range &&
               (pair.heldOut || !filter_.heldOutOnly) &&
               (!selected || first == selected || second == selected) &&
               std::ranges::all_of(cellsWithWord, [&](const auto& has) {
                   return has[pair.cells.first] || has[pair.cells.second];
               });
    });
    rows_.clear();
    std::ranges::copy_if(sorted_, std::back_inserter(rows_),
                         [&](std::uint32_t index) { return passes[index] != 0; });
}

int EdgeModel::rowOf(Edge cells) const {
    const ScoredPair* pair = rows_.empty() ? nullptr : findPair(state_.interactions->pairs, cells);
    const auto row = pair == nullptr
                         ? rows_.end()
                         : std::ranges::find(rows_, pair - state_.interactions->pairs.data());
    return row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin());
}

int EdgeModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int EdgeModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : FieldCount;
}

QString EdgeModel::text(const ScoredPair& pair, int field) const {
    if (field >= StrongestPair) {
        return evidenceText(state_, pair.cells, field);
    }
    const Cells& cells = state_.dataset->cells;
    const auto [first, second] = pair.cells;
    // In the order of Field.
    return QStringList{qs(cells.ids[first]),
                       qs(cells.ids[second]),
                       qs(cells.types[first]),
                       qs(cells.types[second]),
                       rounded(edgeLength(cells, pair.cells)),
                       qs(nameOf(pair.range)),
                       fixed(pair.score),
                       "± " + fixed(pair.spread),
                       qs(nameOf(pair.status(state_.threshold))),
                       pair.splitName()}[field];
}

QVariant EdgeModel::data(const QModelIndex& index, int role) const {
    return role == Qt::DisplayRole ? text(pairAt(index.row()), index.column()) : QVariant();
}

QVariant EdgeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return QStringList{tr("Cell A"),
                           tr("Cell B"),
                           tr("Type A"),
                           tr("Type B"),
                           qs(state_.dataset->lengthUnit()),
                           tr("Range"),
                           tr("Score"),
                           tr("Spread"),
                           tr("Status"),
                           tr("Split"),
                           tr("Strongest pair"),
                           tr("Way"),
                           tr("Strength")}[section];
    }
    if (role == Qt::ToolTipRole) {
        const InteractionOptions options =
            state_.interactions ? state_.interactions->options : InteractionOptions();
        return plainToolTip(
            QStringList{"", "", "", "", tr("The distance between the two cells."),
                        tr("Nearby pairs are not edges of the initial network."),
                        qs(scoreMeaning(options)), qs(splitMeaning(options)),
                        tr("Kept and dropped edges are in the initial network; new ones are not."),
                        qs(splitMeaning(options)),
                        tr("Of the pairs whose ligand is in one cell and whose receptor is in the "
                           "other. The inspector lists them all."),
                        tr("From the cell with the ligand to the cell with the receptor."),
                        evidenceMeaning}[section]);
    }
    return {};
}

} // namespace juxta::ui
