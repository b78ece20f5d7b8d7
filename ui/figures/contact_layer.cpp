#include "core/base/text.h"
#include "ui/figures/layers.h"
#include "ui/figures/lit_contacts.h"
#include "ui/state/qt_text.h"

#include <QObject>

namespace juxta::ui {
namespace {

/// The cells at one end of the contacts, which are all of one type.
struct Side {
    std::vector<std::uint32_t> cells;
    QString type;
    QColor colour;
};

Side sideOf(const TissueState& state, std::uint32_t Contact::* end) {
    Side side;
    for (const Evidence& lit : state.selection.contacts->contacts) {
        side.cells.push_back(lit.contact.*end);
    }
    std::ranges::sort(side.cells);
    side.cells.erase(std::ranges::unique(side.cells).begin(), side.cells.end());
    // Those that a comparison of regions lights are of the present types, and need no result.
    const bool ofResult =
        state.signalling && std::ranges::all_of(side.cells, [&](auto cell) {
            const std::vector<std::int32_t>& codes = state.signalling->types.codes;
            return codes[cell] != noLabel && codes[cell] == codes[side.cells.front()];
        });
    const Labels& types = ofResult ? state.signalling->types : state.dataset->cells.types;
    side.type = qs(types[side.cells.front()]);
    side.colour =
        (ofResult ? signallingColours(state) : state.typeColours)[types.codes[side.cells.front()]];
    return side;
}

/// From far away a contact is shorter than an arrow can be, which then reaches beyond its cells.
void addArrow(Paths& shafts, Paths& heads, Point from, Point to, double markerPixels, double pixel,
              QRgb colour) {
    const double length = distance(from, to);
    const Point along = length > 0 ? (to - from) * (1 / length) : Point{1, 0};
    const double head = std::clamp(0.7 * markerPixels, 5.0, 10.0) * pixel;
    const double reach =
        std::max({length / 2 - 0.6 * markerPixels * pixel, 0.9 * head, 6.5 * pixel});
    const Point middle = (from + to) * 0.5;
    const Point neck = middle + along * (reach - head);
    const Point across = Point{-along.y, along.x} * (0.45 * head);
    shafts.add(middle - along * reach, neck + along * pixel, colour);
    heads.add(std::array{middle + along * reach, neck + across, neck - across}, colour);
}

} // namespace

Drawing drawContacts(const LayerContext& context) {
    const TissueState& state = context.state;
    const LitContacts& lit = *state.selection.contacts;
    Drawing drawing{.shapes = {veil(context, 0.8)}};
    // Further lines of the name are remarks.
    Legend& legend = drawing.legends.emplace_back();
    for (const QString& line : qs(lit.name).split('\n')) {
        legend.push_back(legend.empty() ? LegendRow::title(line) : LegendRow::note(line));
    }
    legend.push_back(LegendRow::entry(
        qs(counted(lit.contacts.size(), lit.directed ? "active contact" : "contact")), Symbol::Line,
        context.theme.text));
    if (lit.contacts.empty()) {
        return drawing;
    }

    const std::vector<Point>& positions = state.dataset->cells.positions;
    const double markerPixels = std::clamp(state.cellDiameter * context.viewport.scale, 5.0, 14.0);
    const auto mark = [&](const Side& side, Symbol symbol, const QString& text) {
        const double pixels = markerPixels * (symbol == Symbol::Diamond ? 1.35 : 1);
        drawing.shapes.emplace_back(
            Markers{.symbol = symbol,
                    .smallestPixels = pixels,
                    .largestPixels = pixels,
                    .positions = take(positions, side.cells),
                    .colours = std::vector(side.cells.size(), side.colour.rgb())});
        return LegendRow::entry(text.arg(side.type), symbol, side.colour);
    };
    const Side senders = sideOf(state, &Contact::sender);
    const Side receivers = sideOf(state, &Contact::receiver);
    // A cell that does both shows its disc on its diamond.
    const bool alike = !lit.directed && senders.type == receivers.type;
    const LegendRow second = mark(receivers, alike ? Symbol::Disc : Symbol::Diamond,
                                  lit.directed ? QObject::tr("To %1") : "%1");
    legend.push_back(mark(senders, Symbol::Disc, lit.directed ? QObject::tr("From %1") : "%1"));
    if (!alike) {
        legend.push_back(second);
    }

    Paths lines{.widthPixels = markerPixels < 8 ? 1.2 : 1.8};
    Paths heads{.style = Paths::Style::Filled};
    const QRgb ink = context.theme.text.rgb();
    for (const Evidence& evidence : lit.contacts) {
        const Point from = positions[evidence.contact.sender];
        const Point to = positions[evidence.contact.receiver];
        if (lit.directed) {
            addArrow(lines, heads, from, to, markerPixels, 1 / context.viewport.scale, ink);
        } else {
            lines.add(from, to, ink);
        }
    }
    drawing.shapes.emplace_back(std::move(lines));
    drawing.shapes.emplace_back(std::move(heads));
    return drawing;
}

} // namespace juxta::ui
