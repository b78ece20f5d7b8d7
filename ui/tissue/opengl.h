#pragma once

#include <cstdint>

namespace juxta::ui {

enum class OpenGl : std::uint8_t { Missing, Software, Hardware };

/// Asks another process, and so survives a broken driver.
OpenGl probeOpenGl();

/// What the first probe found, unless JUXTA_OPENGL is "on" or "off".
OpenGl availableOpenGl();

} // namespace juxta::ui
