#pragma once

#include "ui/state/cell_typing.h"

#include <QWidget>

class QTreeWidget;

namespace juxta::ui {

/// The types with their colours, sizes and best markers, and the buttons that edit them.
class TypeList : public QWidget {
    Q_OBJECT

public:
    explicit TypeList(Workspace& workspace);

private:
    void fill();
    void selectOnTissue();
    void recolour();
    void nameSelectedCells();
    [[nodiscard]] std::vector<std::int32_t> chosen() const;

    Workspace* workspace_;
    CellTyping* typing_;
    QTreeWidget* list_;
    std::shared_ptr<const CellGroup> group_; ///< That the list has selected
};

/// The cells of some types, as a selection.
std::shared_ptr<const CellGroup> groupOfTypes(const Labels& types,
                                              std::span<const std::int32_t> chosen);

} // namespace juxta::ui
