#include "core/charts/chart.h"

#include <algorithm>
#include <sstream>

namespace juxta {

void Chart::addRectangle(Point corner, double across, double down, Colour colour) {
    const auto [x, y] = corner;
    add(Area{.points = {{x, y}, {x + across, y}, {x + across, y + down}, {x, y + down}},
             .colour = colour});
}

double Chart::addParagraph(const Text& text, double right) {
    Text line = text;
    line.text.clear();
    const auto endLine = [&] {
        add(line);
        line.text.clear();
        line.at.y += 1.4 * text.size;
    };
    std::istringstream words(text.text);
    for (std::string word; words >> word;) {
        if (!line.text.empty() &&
            text.at.x + roomFor(line.text, text.size) + roomFor(word, text.size) > right) {
            endLine();
        }
        line.text += (line.text.empty() ? "" : " ") + word;
    }
    if (!line.text.empty()) {
        endLine();
    }
    return line.at.y;
}

double roomFor(std::string_view text, double size) {
    double ems = 0;
    for (const char letter : text) {
        if (std::string_view(" .,:;()'-fijlrtI").find(letter) != std::string_view::npos) {
            ems += 0.36;
        } else if ((letter & 0xc0) == 0x80) {
            ems += 0.18; // A further byte of a letter in UTF-8
        } else {
            ems += (letter >= 'A' && letter <= 'Z') || letter == 'm' || letter == 'w' ? 0.76 : 0.63;
        }
    }
    return ems * size;
}

} // namespace juxta
