#pragma once

#include "ui/panels/result_pane.h"
#include "ui/state/compared_cells.h"

class QBoxLayout;
class QPushButton;

namespace juxta::ui {

/// The first few, and how many more there are.
QString noticeText(const std::vector<std::string>& notices);

/// A side tab with the choice of what to compare, and beneath it the result, for as long as its
/// cells are in use.
class ComparisonPage : public QWidget {
    Q_OBJECT

protected:
    /// `purpose` stands in for the result until there is one.
    ComparisonPage(Workspace& workspace, const QString& name, const QString& purpose);

    [[nodiscard]] Workspace& workspace() const { return *workspace_; }
    [[nodiscard]] QBoxLayout& controls() const { return *controls_; }
    /// For the controls to place.
    [[nodiscard]] QPushButton* compareButton() const { return compare_; }
    /// The button is enabled while `comparable`, and no job or trial is under way.
    void offerComparison(bool comparable);

    /// Takes the place of the one before.
    ResultPane& newResult(const ComparedCells& cells, const QString& heading,
                          const std::vector<std::string>& notices);

private:
    void refresh();

    Workspace* workspace_;
    QBoxLayout* controls_;
    QPushButton* compare_;
    QLabel* purpose_;
    QLabel* outdated_;
    QWidget* result_ = nullptr;
    ComparedCells cells_;
    bool comparable_ = false;
};

/// A chooser of a table's rows by cell type, which starts with all cells as noLabel.
QWidget* typeChooser(const QString& name, const std::vector<std::string>& types,
                     const std::function<bool(std::int32_t type)>& offered,
                     const std::function<void(std::int32_t type)>& chosen);

} // namespace juxta::ui
