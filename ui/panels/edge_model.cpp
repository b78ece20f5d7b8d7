#include "ui/panels/edge_model.h"

#include "core/results/signalling_charts.h"
#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

namespace juxta::ui {
namespace {

/// Of more, sorting and filtering would hold up the window.
constexpr std::size_t mostPairsAtOnce = 50'000;

QString evidenceText(const TissueState& state, Edge edge, EdgeField field) {
    const auto all =
        hasEvidence(state) ? evidenceOn(*state.pairLevels, edge) : std::vector<Evidence>();
    if (all.empty()) {
        return fixed(NAN);
    }
    const Evidence& best = all.front();
    if (field == EdgeField::Direction) {
        return best.contact.sender == edge.first ? "A → B" : "B → A";
    }
    return field == EdgeField::Strength ? fixed(best.strength, 2)
                                        : qs(pairName(state.pairLevels->panel, best.pair));
}

} // namespace

void EdgeModel::update(const TissueState& state, const EdgeFilter& filter) {
    if (state.interactions != wanted_.interactions ||
        state.dataset->cells.types.codes != wanted_.dataset->cells.types.codes ||
        (sortField_ >= EdgeField::StrongestPair && state.pairLevels != wanted_.pairLevels) ||
        (sortField_ == EdgeField::Status && state.threshold != wanted_.threshold)) {
        sorted_ = nullptr;
    }
    wanted_ = state;
    filter_ = filter;
    refresh();
}

void EdgeModel::sort(int column, Qt::SortOrder order) {
    sortField_ = static_cast<EdgeField>(column);
    sortOrder_ = order;
    sorted_ = nullptr;
    refresh();
}

void EdgeModel::refresh() {
    const auto work = [this, state = wanted_, filter = filter_, field = sortField_,
                       order = sortOrder_, known = sorted_](const Job& job) {
        const auto sorted =
            known ? known : std::make_shared<const Rows>(sortedPairs(state, field, order, job));
        job.throwIfCancelled();
        return [this, state, sorted,
                rows = std::make_shared<Rows>(filteredPairs(state, *sorted, filter))] {
            sorted_ = sorted;
            show(state, std::move(*rows));
        };
    };
    if (!wanted_.interactions || wanted_.interactions->pairs.size() <= mostPairsAtOnce) {
        jobs_.cancel();
        work({})();
        return;
    }
    // Until the job ends the earlier rows stay, unless they are of another result.
    if (wanted_.interactions != state_.interactions) {
        show(wanted_, {});
    }
    jobs_.start(work);
}

void EdgeModel::show(const TissueState& state, Rows rows) {
    beginResetModel();
    state_ = state;
    rows_ = std::move(rows);
    endResetModel();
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
    return parent.isValid() ? 0 : columnOf(EdgeField::Strength) + 1;
}

QString EdgeModel::text(const ScoredPair& pair, int field) const {
    if (const auto named = static_cast<EdgeField>(field); named >= EdgeField::StrongestPair) {
        return evidenceText(state_, pair.cells, named);
    }
    const Cells& cells = state_.dataset->cells;
    const auto [first, second] = pair.cells;
    // In the order of EdgeField.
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
