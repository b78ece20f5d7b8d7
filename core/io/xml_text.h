#pragma once

#include <string>

namespace juxta {

/// As it may stand between the tags of XML or HTML.
std::string xmlText(const std::string& text);

} // namespace juxta
