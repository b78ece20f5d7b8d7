#include "ui/panels/widgets.h"

#include <QHeaderView>
#include <QStandardItemModel>

namespace juxta::ui {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* mutedLabel(const QString& text) {
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* headingLabel(const QString& text, double scale) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setBold(true);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

QTreeWidget* numberTable(const QStringList& headers) {
    auto* table = new QTreeWidget;
    table->setHeaderLabels(headers);
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    table->setFrameShape(QFrame::NoFrame);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column < headers.size(); ++column) {
        table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    return table;
}

QTreeWidgetItem* addRow(QTreeWidget& table, const QStringList& texts, bool bold) {
    auto* item = new QTreeWidgetItem(&table, texts);
    QFont font = table.font();
    font.setBold(bold);
    for (int column = 0; column < texts.size(); ++column) {
        item->setFont(column, font);
        item->setTextAlignment(column,
                               (column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    return item;
}

QString plainToolTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

QPushButton* buttonFor(QAction* action) {
    auto* button = new QPushButton(action->iconText().replace("&", "&&"));
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QPushButton* linkButton(const QString& name, const QString& text) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setProperty("role", "link");
    return button;
}

QIcon icon(const QString& name) {
    return QIcon(":/icons/" + name + ".svg");
}

void setChoiceEnabled(QComboBox& box, int index, bool enabled) {
    qobject_cast<QStandardItemModel*>(box.model())->item(index)->setEnabled(enabled);
}

} // namespace juxta::ui
