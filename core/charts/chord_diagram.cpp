#include "core/charts/chord_diagram.h"

#include "core/charts/keys.h"

#include <array>
#include <numbers>
#include <numeric>

namespace juxta {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double radius = 112;
constexpr double rimRadius = radius + 10;
constexpr double nameRadius = rimRadius + 12;
constexpr double nameRoom = 106;
constexpr double namePitch = 13;

/// Angles run clockwise from the top.
struct Arc {
    double from = 0;
    double to = 0;
};

Point onCircle(double angle, double distance) {
    return direction(angle - pi / 2) * distance;
}

struct Layout {
    std::vector<Arc> groups;
    std::vector<std::array<Arc, 2>> ends; ///< Of each chord
};

Layout layOut(const ChordDiagram& diagram) {
    const std::size_t count = diagram.groups.size();
    struct End {
        std::size_t ahead; ///< How far clockwise the other end's group is
        std::size_t chord;
        std::size_t side;
    };
    std::vector<std::vector<End>> endsOf(count);
    double total = 0;
    for (std::size_t index = 0; index < diagram.chords.size(); ++index) {
        const ChordDiagram::Chord& chord = diagram.chords[index];
        if (chord.weight > 0) {
            const std::size_t ahead = (chord.second + count - chord.first) % count;
            endsOf[chord.first].push_back({ahead, index, 0});
            endsOf[chord.second].push_back({count - ahead, index, 1});
            total += 2 * chord.weight;
        }
    }
    const auto used = std::ranges::count_if(endsOf, [](const auto& ends) { return !ends.empty(); });
    const double gap = std::min(0.05, 1.2 / std::max<double>(used, 1));
    Layout layout{.groups = std::vector<Arc>(count),
                  .ends = std::vector<std::array<Arc, 2>>(diagram.chords.size())};
    double angle = gap / 2;
    for (std::size_t group = 0; group < count; ++group) {
        // The farthest first, so that a group's own bands do not cross.
        std::ranges::sort(endsOf[group], std::greater(), &End::ahead);
        const double start = angle;
        for (const End& end : endsOf[group]) {
            const double width = (2 * pi - used * gap) * diagram.chords[end.chord].weight / total;
            layout.ends[end.chord][end.side] = {angle, angle + width};
            angle += width;
        }
        layout.groups[group] = {start, angle};
        angle += endsOf[group].empty() ? 0 : gap;
    }
    return layout;
}

void followArc(std::vector<Point>& points, Point centre, Arc arc, double distance) {
    const int steps = 1 + static_cast<int>(std::abs(arc.to - arc.from) / 0.04);
    for (int step = 0; step <= steps; ++step) {
        const double angle = std::lerp(arc.from, arc.to, static_cast<double>(step) / steps);
        points.push_back(centre + onCircle(angle, distance));
    }
}

std::vector<Point> bandBetween(Point centre, const std::array<Arc, 2>& ends) {
    constexpr int steps = 24;
    std::vector<Point> points;
    for (std::size_t side = 0; side < 2; ++side) {
        followArc(points, centre, ends[side], radius);
        const Point from = onCircle(ends[side].to, radius);
        const Point to = onCircle(ends[1 - side].from, radius);
        // A parabola that bends towards the centre.
        for (int step = 1; step < steps; ++step) {
            const double share = static_cast<double>(step) / steps;
            points.push_back(centre + from * ((1 - share) * (1 - share)) + to * (share * share));
        }
    }
    return points;
}

struct Name {
    std::size_t group = 0;
    double angle = 0;
    double y = 0; ///< From the centre
};

/// Moves the names of one side, which are in order from the top, apart as little as it can.
void spread(std::span<Name> names) {
    struct Run {
        double sum; ///< Of where each name would have the run start
        std::size_t count;
        [[nodiscard]] double start() const { return sum / count; }
    };
    std::vector<Run> runs;
    for (const Name& name : names) {
        Run run{name.y, 1};
        while (!runs.empty() && runs.back().start() + runs.back().count * namePitch > run.start()) {
            run = {runs.back().sum + run.sum - run.count * runs.back().count * namePitch,
                   runs.back().count + run.count};
            runs.pop_back();
        }
        runs.push_back(run);
    }
    auto name = names.begin();
    for (const Run& run : runs) {
        for (std::size_t place = 0; place < run.count; ++place) {
            (name++)->y = run.start() + place * namePitch;
        }
    }
}

std::vector<Name> placeNames(const Layout& layout) {
    std::vector<Name> names;
    for (std::size_t group = 0; group < layout.groups.size(); ++group) {
        if (const auto [from, to] = layout.groups[group]; to > from) {
            const double angle = std::midpoint(from, to);
            names.push_back({group, angle, onCircle(angle, nameRadius).y});
        }
    }
    const auto left = std::ranges::find_if(names, [](const Name& name) { return name.angle > pi; });
    std::reverse(left, names.end());
    spread({names.begin(), left});
    spread({left, names.end()});
    return names;
}

void drawGroup(Chart& chart, Point centre, Arc arc, const Name& name, const ChordDiagram& diagram) {
    Chart::Area rim{.colour = diagram.colours[name.group]};
    followArc(rim.points, centre, arc, radius + 2);
    followArc(rim.points, centre, {arc.to, arc.from}, rimRadius);
    chart.add(std::move(rim));

    const double side = name.angle > pi ? -1 : 1;
    const double clear = std::sqrt(std::max(0.0, nameRadius * nameRadius - name.y * name.y));
    const Point at =
        centre +
        Point{side * std::max(clear, std::abs(onCircle(name.angle, nameRadius).x)), name.y};
    chart.add(Chart::Line{.points = {centre + onCircle(name.angle, rimRadius), at},
                          .colour = diagram.colours[name.group],
                          .width = 0.8});
    chart.add(Chart::Text{.at = at + Point{3 * side, 4},
                          .text = shortened(diagram.groups[name.group], nameRoom),
                          .colour = chart.theme.text,
                          .size = labelSize,
                          .anchor = side > 0 ? Chart::Anchor::Start : Chart::Anchor::End});
}

} // namespace

Chart chordChart(const ChordDiagram& diagram, const ChartTheme& theme) {
    Chart chart{.width = paneWidth, .theme = theme, .title = diagram.title};
    const Layout layout = layOut(diagram);
    const std::vector<Name> names = placeNames(layout);
    double above = rimRadius;
    double below = rimRadius;
    for (const Name& name : names) {
        above = std::max(above, -name.y);
        below = std::max(below, name.y);
    }
    const Point centre{chart.width / 2, drawTitle(chart) + above + 10};

    // The stressed and the narrow come last, to lie on top.
    std::vector<std::size_t> order(diagram.chords.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t index) { return !(diagram.chords[index].weight > 0); });
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        return std::pair(diagram.chords[index].stressed, -diagram.chords[index].weight);
    });
    const auto sizeOf = [&](std::size_t group) {
        return layout.groups[group].to - layout.groups[group].from;
    };
    constexpr double plainOpacity = 0.2;
    for (const std::size_t index : order) {
        const ChordDiagram::Chord& chord = diagram.chords[index];
        std::vector<Point> band = bandBetween(centre, layout.ends[index]);
        chart.spots.push_back({.outline = band, .tip = chord.tip, .item = chord.item});
        const Colour colour =
            diagram.colours[std::ranges::min(chord.first, chord.second, {}, sizeOf)];
        chart.add(
            chord.stressed
                ? Chart::Area{.points = band, .colour = colour, .opacity = 0.85}
                : Chart::Area{.points = band, .colour = theme.muted, .opacity = plainOpacity});
        // Parts a band from those beside it.
        band.push_back(band.front());
        chart.add(Chart::Line{.points = band,
                              .colour = chord.stressed ? theme.text : theme.background,
                              .width = 0.4});
    }
    std::ranges::reverse(chart.spots);
    for (const Name& name : names) {
        drawGroup(chart, centre, layout.groups[name.group], name, diagram);
    }

    Point key{chartMargin, centre.y + below + 28};
    const auto explain = [&](const std::string& text) {
        chart.add(Chart::Text{
            .at = key + Point{30, 0}, .text = text, .colour = theme.text, .size = labelSize});
        key.y += 17;
    };
    chart.addRectangle(key + Point{-0.5, -8.5}, 25, 9, theme.text);
    for (std::size_t part = 0; part < 3; ++part) {
        chart.addRectangle(key + Point{8.0 * part, -8}, 8, 8, paletteColour(part));
    }
    explain(diagram.stressedTitle);
    chart.addRectangle(key + Point{0, -8}, 24, 8,
                       blend(theme.background, theme.muted, plainOpacity));
    explain(diagram.plainTitle);
    endWithNote(chart, key.y + 3, diagram.note);
    return chart;
}

} // namespace juxta
