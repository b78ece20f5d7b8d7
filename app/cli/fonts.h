#pragma once

#include <QGuiApplication>
#include <array>

namespace juxta::cli {

/// While one exists, Qt can draw text. It needs no display.
class Fonts {
    std::array<std::string, 3> words_ = {"juxta-cli", "-platform", "offscreen"};
    std::array<char*, 4> arguments_ = {words_[0].data(), words_[1].data(), words_[2].data(),
                                       nullptr};
    int count_ = 3;
    QGuiApplication application_{count_, arguments_.data()};
};

} // namespace juxta::cli
