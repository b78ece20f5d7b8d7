#pragma once

#include "ui/panels/edge_order.h"
#include "ui/state/job_runner.h"

#include <QAbstractTableModel>

namespace juxta::ui {

constexpr int columnOf(EdgeField field) {
    return static_cast<int>(field);
}

/// The pairs of the reconstruction that pass a filter and touch the selected cell, if there is one.
class EdgeModel : public QAbstractTableModel {
    Q_OBJECT

public:
    void update(const TissueState& state, const EdgeFilter& filter);
    [[nodiscard]] const ScoredPair& pairAt(int row) const {
        return state_.interactions->pairs[rows_[row]];
    }

    /// Whether the rows of a large table have yet to follow the last change.
    [[nodiscard]] bool busy() const { return jobs_.busy(); }

    /// -1 for a pair that is not shown.
    [[nodiscard]] int rowOf(Edge cells) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    using Rows = std::vector<std::uint32_t>;

    void refresh();
    void show(const TissueState& state, Rows rows);
    [[nodiscard]] QString text(const ScoredPair& pair, int field) const;

    TissueState wanted_;
    EdgeFilter filter_;
    EdgeField sortField_ = EdgeField::Score;
    Qt::SortOrder sortOrder_ = Qt::DescendingOrder;
    std::shared_ptr<const Rows> sorted_; ///< Every pair, so that a new filter needs no new sort
    TissueState state_;                  ///< That the rows are of
    Rows rows_;
    JobRunner jobs_;
};

} // namespace juxta::ui
