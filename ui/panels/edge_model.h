#pragma once

#include "ui/state/job_runner.h"
#include "ui/state/tissue_state.h"

#include <QAbstractTableModel>

namespace juxta::ui {

struct EdgeFilter {
    QString text; ///< Each word must be part of an id or a type at either end
    std::optional<EdgeStatus> status;
    std::optional<Range> range;
    bool heldOutOnly = false;
};

/// The pairs of the reconstruction that pass a filter and touch the selected cell, if there is one.
class EdgeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Field : std::uint8_t {
        Source,
        Target,
        SourceType,
        TargetType,
        Distance,
        PairRange,
        Score,
        Spread,
        Status,
        Split,
        StrongestPair,
        Direction,
        Strength,
        FieldCount
    };

    void update(const TissueState& state, const EdgeFilter& filter);
    [[nodiscard]] const ScoredPair& pairAt(int row) const {
        return state_.interactions->pairs[rows_[row]];
    }

    /// -1 for a pair that is not shown.
    [[nodiscard]] int rowOf(Edge cells) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    void sortPairs();
    /// Finds `strongest_` in a job, and then sorts again.
    void findStrongest();
    [[nodiscard]] double evidenceKey(std::uint32_t index) const;
    void filterRows();
    [[nodiscard]] QString text(const ScoredPair& pair, int field) const;

    TissueState state_;
    EdgeFilter filter_;
    int sortField_ = Score;
    Qt::SortOrder sortOrder_ = Qt::DescendingOrder;
    std::vector<std::uint32_t> sorted_; ///< Every pair, so that a new threshold needs no new sort
    std::vector<std::uint32_t> rows_;
    /// Of every pair, once they are sorted by it. Zero in strength where there is none.
    std::shared_ptr<const std::vector<Evidence>> strongest_;
    std::vector<std::int32_t> pairRanks_; ///< In alphabetical order
    JobRunner evidenceJobs_;
};

} // namespace juxta::ui
