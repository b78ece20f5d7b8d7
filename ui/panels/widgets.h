#pragma once

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace juxta::ui {

/// Wraps, and never takes its text for markup.
QLabel* plainLabel(const QString& text = {});
QLabel* mutedLabel(const QString& text = {});
QLabel* headingLabel(const QString& text = {}, double scale = 1);

/// A flat list whose columns after the first hold numbers.
QTreeWidget* numberTable(const QStringList& headers);
QTreeWidgetItem* addRow(QTreeWidget& table, const QStringList& texts, bool bold = false);

/// Text that a tooltip wraps and shows as it is.
QString plainToolTip(const QString& text);

/// A button that does what a menu entry does.
QPushButton* buttonFor(QAction* action);

/// A button that looks like a link.
QPushButton* linkButton(const QString& name, const QString& text);

QIcon icon(const QString& name);

/// Enables the entries of a combo box one by one.
void setChoiceEnabled(QComboBox& box, int index, bool enabled);

} // namespace juxta::ui
