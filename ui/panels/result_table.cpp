#include "ui/panels/result_table.h"

#include "ui/panels/widgets.h"
#include "ui/state/qt_text.h"

#include <QHeaderView>
#include <QScrollBar>
#include <numeric>

namespace juxta::ui {
namespace {

/// Text, a whole number or a real one; invalid where there is none.
QVariant valueAt(const Column& column, std::size_t row) {
    return std::visit(
        [row]<typename Values>(const Values& values) -> QVariant {
            if constexpr (std::is_same_v<Values, Labels>) {
                return qs(values[row]);
            } else if constexpr (std::is_same_v<Values, std::vector<std::uint64_t>>) {
                return qulonglong{values[row]};
            } else if constexpr (std::ranges::range<Values>) {
                return std::isnan(values[row]) ? QVariant() : QVariant(double{values[row]});
            } else {
                throw std::logic_error("A table cannot show a column that is computed");
            }
        },
        column.values);
}

QString textOf(const QVariant& value) {
    if (value.typeId() == QMetaType::Double) {
        const double number = value.toDouble();
        return std::abs(number) >= 100
                   ? QString::number(number, 'f', 0)
                   : QString::number(number, 'g', std::abs(number) < 1e-3 ? 2 : 3);
    }
    return value.isValid() ? value.toString() : QStringLiteral("–");
}

std::size_t lengthOf(const Column& column) {
    return std::visit(
        []<typename Values>(const Values& values) -> std::size_t {
            if constexpr (std::is_same_v<Values, Labels>) {
                return values.codes.size();
            } else if constexpr (std::ranges::range<Values>) {
                return values.size();
            } else {
                return 0;
            }
        },
        column.values);
}

} // namespace

void fitColumns(QTableView& table) {
    constexpr int padding = 10;
    constexpr int arrowWidth = 18;
    const QHeaderView& header = *table.horizontalHeader();
    for (int column = 0; column < table.model()->columnCount(); ++column) {
        const QString text = table.model()->headerData(column, Qt::Horizontal).toString();
        const int heading = header.fontMetrics().size(0, text).width() + padding +
                            (column == header.sortIndicatorSection() ? arrowWidth : 0);
        const int content = static_cast<const QAbstractItemView&>(table).sizeHintForColumn(column);
        table.setColumnWidth(column, std::max(heading, content + padding / 2));
    }
}

class ResultTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    Columns columns;
    std::vector<std::uint32_t> order;

    void reset(Columns given, const std::vector<Heading>& headings) {
        beginResetModel();
        columns = std::move(given);
        shown_.clear();
        for (const Heading& heading : headings) {
            if (const auto found = std::ranges::find(columns, heading.column, &Column::name);
                found != columns.end()) {
                shown_.emplace_back(&*found, heading);
            }
        }
        order.resize(columns.empty() ? 0 : lengthOf(columns.front()));
        std::iota(order.begin(), order.end(), 0);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(order.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(shown_.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::DisplayRole
                   ? textOf(valueAt(*shown_[index.column()].first, order[index.row()]))
                   : alignment(index.column(), role);
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override {
        if (orientation != Qt::Horizontal || section >= columnCount({})) {
            return {};
        }
        const Heading& heading = shown_[section].second;
        if (role == Qt::ToolTipRole && !heading.tip.isEmpty()) {
            return plainToolTip(heading.tip);
        }
        return role == Qt::DisplayRole ? heading.text : alignment(section, role);
    }

    void sort(int column, Qt::SortOrder direction) override {
        if (column < 0 || column >= columnCount({})) {
            return;
        }
        beginResetModel();
        std::vector<QVariant> values(order.size());
        for (const std::uint32_t row : order) {
            values[row] = valueAt(*shown_[column].first, row);
        }
        const auto before =
            direction == Qt::AscendingOrder ? QPartialOrdering::Less : QPartialOrdering::Greater;
        std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) {
            // Rows without a value come last in both directions.
            return values[a].isValid() &&
                   (!values[b].isValid() || QVariant::compare(values[a], values[b]) == before);
        });
        endResetModel();
    }

private:
    [[nodiscard]] QVariant alignment(int column, int role) const {
        const bool text = std::holds_alternative<Labels>(shown_[column].first->values);
        return role == Qt::TextAlignmentRole
                   ? QVariant((text ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter)
                   : QVariant();
    }

    std::vector<std::pair<const Column*, Heading>> shown_;
};

ResultTable::ResultTable(const QString& name) : model_(new Model(this)) {
    setObjectName(name);
    setModel(model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setFrameShape(QFrame::NoFrame);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMaximumSectionSize(fontMetrics().horizontalAdvance('n') * 30);
    horizontalHeader()->setResizeContentsPrecision(50);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!selected.isEmpty()) {
                    const std::size_t row = model_->order[selected.front().top()];
                    chosen_ = row;
                    Q_EMIT rowChosen(row);
                }
            });
    // A sort keeps the chosen row, but shows the new top.
    connect(model_, &QAbstractItemModel::modelReset, this, [this] {
        const int across = horizontalScrollBar()->value();
        fitColumns(*this);
        showRow(chosen_);
        scrollToTop();
        horizontalScrollBar()->setValue(across);
    });
}

void ResultTable::setColumns(Columns columns, const std::vector<Heading>& headings) {
    // A filter keeps the order that was chosen, and other columns end it.
    const QHeaderView& header = *horizontalHeader();
    const int sorted = header.sortIndicatorSection();
    const auto sortedBy = [&] {
        return sorted < 0 ? QVariant()
                          : model_->headerData(sorted, Qt::Horizontal, Qt::DisplayRole);
    };
    const QVariant before = sortedBy();
    chosen_ = std::nullopt;
    model_->reset(std::move(columns), headings);
    sortByColumn(sortedBy() == before ? sorted : -1, header.sortIndicatorOrder());
    fitColumns(*this);
}

const Columns& ResultTable::columns() const {
    return model_->columns;
}

void ResultTable::showRow(std::optional<std::size_t> row) {
    const QSignalBlocker quiet(this);
    chosen_ = row;
    clearSelection();
    if (const auto found = std::ranges::find(model_->order, row); found != model_->order.end()) {
        const auto shown = static_cast<int>(found - model_->order.begin());
        selectRow(shown);
        scrollTo(model_->index(shown, 0));
    }
}

} // namespace juxta::ui
