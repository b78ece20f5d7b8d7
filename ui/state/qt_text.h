#pragma once

#include <QString>
#include <cmath>
#include <filesystem>
#include <string_view>

namespace juxta::ui {

inline QString qs(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

inline std::filesystem::path toPath(const QString& text) {
    return text.toStdU16String();
}

/// A dash where there is no value.
inline QString fixed(double value, int decimals = 3) {
    return std::isnan(value) ? QStringLiteral("–") : QString::number(value, 'f', decimals);
}

/// "0.82 ± 0.03", or the value alone where there is no spread.
inline QString withSpread(double value, double spread, int decimals) {
    return fixed(value, decimals) + (std::isnan(spread) ? "" : " ± " + fixed(spread, decimals));
}

/// About three significant digits, never in scientific notation.
inline QString rounded(double value) {
    const double size = std::abs(value);
    const int decimals =
        size == 0 ? 0 : std::max(0, 2 - static_cast<int>(std::floor(std::log10(size))));
    return fixed(value, value == std::floor(value) ? 0 : decimals);
}

} // namespace juxta::ui
