#pragma once

#include "core/io/table_writer.h"

#include <QTableView>

namespace juxta::ui {

/// Tighter than Qt's own fit, which leaves room for an arrow in every heading.
void fitColumns(QTableView& table);

/// Shows the columns that would be exported, sorted by a click on a heading. Rows are numbered as
/// they were given, whatever the order on the screen.
class ResultTable : public QTableView {
    Q_OBJECT

public:
    struct Heading {
        std::string column; ///< Those without a heading are not shown
        QString text;
        QString tip;
    };

    explicit ResultTable(const QString& name);

    /// The columns must own their values.
    void setColumns(Columns columns, const std::vector<Heading>& headings);
    [[nodiscard]] const Columns& columns() const;
    /// Selects the row and scrolls to it, without a signal.
    void showRow(std::optional<std::size_t> row);

Q_SIGNALS:
    void rowChosen(std::size_t row);

private:
    class Model;
    Model* model_;
    std::optional<std::size_t> chosen_;
};

} // namespace juxta::ui
