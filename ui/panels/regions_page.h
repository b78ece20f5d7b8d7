#pragma once

#include "core/regions/comparison.h"
#include "ui/panels/comparison_page.h"
#include "ui/panels/region_files.h"

class QTreeWidget;
class QTreeWidgetItem;

namespace juxta::ui {

/// Lists the regions, and compares the chosen one with another or with the rest.
class RegionsPage : public ComparisonPage {
    Q_OBJECT

public:
    RegionsPage(Workspace& workspace, RegionFiles& files);

private:
    /// Null while there are none.
    [[nodiscard]] const Region* chosen() const;
    void list();
    void countCells();
    void listOthers();
    void rename(QTreeWidgetItem& item);
    void remove();
    void compare();

    QTreeWidget* list_;
    QComboBox* other_;
    JobRunner counting_;
};

/// Composition, genes and signals.
void addRegionViews(ResultPane& pane, Workspace& workspace, const ComparedCells& cells,
                    const std::shared_ptr<const RegionComparison>& result);

} // namespace juxta::ui
