#include "ui/appearance.h"

#include "ui/figures/theme.h"

#include <QApplication>
#include <QFile>
#include <QPalette>
#include <QStyleHints>

namespace juxta::ui {

void applyAppearance(Qt::ColorScheme scheme) {
    const bool dark =
        (scheme == Qt::ColorScheme::Unknown ? QGuiApplication::styleHints()->colorScheme()
                                            : scheme) == Qt::ColorScheme::Dark;
    const Theme theme = dark ? Theme::dark() : Theme::light();
    const QColor window = mix(theme.background, theme.muted, dark ? 0.09 : 0.07);
    QPalette palette(dark ? mix(theme.background, theme.muted, 0.2) : theme.background, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, mix(theme.muted, window, 0.4));
    }
    palette.setColor(QPalette::Base, theme.background);
    palette.setColor(QPalette::ToolTipBase, theme.background);
    palette.setColor(QPalette::AlternateBase, mix(theme.background, window, 0.6));
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Mid, theme.faint);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::Accent, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.background);

    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    if (QFile sheet(":/style.qss"); sheet.open(QIODevice::ReadOnly)) {
        qApp->setStyleSheet(sheet.readAll());
    }
}

} // namespace juxta::ui
