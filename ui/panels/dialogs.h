#pragma once

#include "core/io/separate_tables.h"

#include <QStringList>

class QLineEdit;
class QWidget;

/// None of these blocks: each opens a dialog and calls back if it is accepted.
namespace juxta::ui {

using PathHandler = std::function<void(const QString& path)>;

void askForFile(QWidget* parent, const QString& title, const QString& filter,
                const PathHandler& then);
void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const QStringList& paths)>& then);
void askForFolder(QWidget* parent, const QString& title, const PathHandler& then);

QStringList figureFormats();
QStringList tableFormats();

/// Each filter is like "PNG image (*.png)". A name without an extension gets the chosen filter's.
void askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                    const QStringList& filters, const PathHandler& then);

void askForSeparateTables(QWidget* parent, const std::function<void(const SeparateTables&)>& then);

/// Names the results that would be lost. The safe answer is the default. With `save`, that is
/// offered too.
void askToDiscard(QWidget* parent, const QStringList& results, const std::function<void()>& then,
                  const std::function<void()>& save = {});

/// A path, with a button to browse for one.
QLineEdit* fileField(const QString& title, const QString& placeholder);

} // namespace juxta::ui
