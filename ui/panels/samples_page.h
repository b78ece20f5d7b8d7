#pragma once

#include "core/samples/group_comparison.h"
#include "ui/panels/comparison_page.h"

#include <map>

class QTableWidget;

namespace juxta::ui {

/// Puts the samples into groups, and compares two of those.
class SamplesPage : public ComparisonPage {
    Q_OBJECT

public:
    explicit SamplesPage(Workspace& workspace);

private:
    /// For each sample of the cells in use.
    [[nodiscard]] Labels groups() const;
    void listSamples();
    void listGroups();
    void load(const QString& path);
    void compare();

    QTableWidget* table_;
    QComboBox* tested_;
    QComboBox* reference_;
};

/// Composition, genes, contacts and signals.
void addGroupViews(ResultPane& pane, Workspace& workspace,
                   const std::shared_ptr<const GroupComparison>& result);

} // namespace juxta::ui
