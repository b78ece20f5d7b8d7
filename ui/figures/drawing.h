#pragma once

#include "core/data/geometry.h"
#include "core/data/ragged.h"

#include <QColor>
#include <QImage>
#include <QString>
#include <array>
#include <variant>

/// What a layer looks like, for both VTK and QPainter to draw, so that they cannot disagree.
namespace juxta::ui {

enum class Symbol : std::uint8_t { Disc, Diamond, Line, Ring, DashedRing };

struct Markers {
    Symbol symbol = Symbol::Disc; ///< Disc or Diamond
    double diameter = 1;          ///< In tissue units, kept within the pixel limits
    double smallestPixels = 2;
    double largestPixels = 20;
    std::vector<Point> positions;
    std::vector<QRgb> colours;

    void add(Point position, QRgb colour) {
        positions.push_back(position);
        colours.push_back(colour);
    }
    [[nodiscard]] double pixelsAt(double scale) const {
        return std::clamp(diameter * scale, smallestPixels, largestPixels);
    }
};

struct Paths {
    enum class Style : std::uint8_t { Open, Closed, Filled };
    Style style = Style::Open;
    double widthPixels = 1;
    Ragged<Point> points;
    std::vector<QRgb> colours;
    bool isVeil = false; ///< One translucent sheet that dims all beneath

    void add(std::span<const Point> path, QRgb colour) {
        points.addRow(path);
        colours.push_back(colour);
    }
    void add(Point from, Point to, QRgb colour) { add(std::array{from, to}, colour); }
};

struct Picture {
    QImage image;
    Affine toTissue; ///< From its pixels, with (0, 0) at the top left corner
};

using Shapes = std::variant<Markers, Paths, Picture>;

struct LegendRow {
    enum class Kind : std::uint8_t { Title, Entry, Ramp, Note };
    Kind kind = Kind::Entry;
    QString text;
    Symbol symbol = Symbol::Disc;
    std::vector<QColor> colours; ///< One for an entry, several for a ramp
    QString upperText;           ///< At the right end of a ramp or an entry
    std::string type;            ///< The cell type that a click on the row hides

    static LegendRow title(const QString& text) { return {.kind = Kind::Title, .text = text}; }
    static LegendRow note(const QString& text) { return {.kind = Kind::Note, .text = text}; }
    static LegendRow entry(const QString& text, Symbol symbol, const QColor& colour) {
        return {.text = text, .symbol = symbol, .colours = {colour}};
    }
    template <typename ColourAt>
    static LegendRow ramp(const QString& lower, const QString& upper, const ColourAt& colourAt) {
        LegendRow row{.kind = Kind::Ramp, .text = lower, .upperText = upper};
        for (int stop = 0; stop <= 8; ++stop) {
            row.colours.push_back(colourAt(stop / 8.0));
        }
        return row;
    }
    bool operator==(const LegendRow&) const = default;
};

using Legend = std::vector<LegendRow>;

struct Drawing {
    std::vector<Shapes> shapes;
    std::vector<Legend> legends; ///< One that several layers share is shown once
    double opacity = 1;
};

} // namespace juxta::ui
