#include "core/charts/chart.h"

#include "core/io/xml_text.h"

#include <array>
#include <format>

namespace juxta {
namespace {

std::string listed(const std::vector<Point>& points) {
    std::string list;
    for (const Point point : points) {
        list += std::format("{}{:.2f},{:.2f}", list.empty() ? "" : " ", point.x, point.y);
    }
    return list;
}

std::string element(const Chart::Line& line) {
    std::string dashes;
    for (const double length : line.dashes) {
        dashes += std::format("{}{}", dashes.empty() ? "" : " ", length);
    }
    return std::format(R"(<polyline points="{}" fill="none" stroke="#{:06x}" stroke-width="{}" )"
                       R"(stroke-linejoin="round" stroke-dasharray="{}"/>)",
                       listed(line.points), line.colour, line.width,
                       dashes.empty() ? "none" : dashes);
}

std::string element(const Chart::Area& area) {
    return std::format(R"(<polygon points="{}" fill="#{:06x}" fill-opacity="{}"/>)",
                       listed(area.points), area.colour, area.opacity);
}

std::string element(const Chart::Text& text) {
    return std::format(
        R"svg(<text transform="translate({:.2f} {:.2f}){}" fill="#{:06x}" font-size="{}" )svg"
        R"(text-anchor="{}"{}>{}</text>)",
        text.at.x, text.at.y, text.upwards ? " rotate(-90)" : "", text.colour, text.size,
        std::array{"start", "middle", "end"}[static_cast<int>(text.anchor)],
        text.bold ? R"( font-weight="bold")" : "", xmlText(text.text));
}

} // namespace

std::string toSvg(const Chart& chart) {
    std::string svg = std::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" font-family="Helvetica, Arial, sans-serif">
<title>{2}</title>
<rect width="{0:.0f}" height="{1:.0f}" fill="#{3:06x}"/>
)",
        chart.width, chart.height, xmlText(chart.title), chart.theme.background);
    for (const Chart::Mark& mark : chart.marks) {
        svg += std::visit([](const auto& shape) { return element(shape); }, mark) + '\n';
    }
    return svg + "</svg>\n";
}

} // namespace juxta
