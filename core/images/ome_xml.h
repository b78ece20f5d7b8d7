#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace juxta {

struct OmeDescription {
    std::optional<double> micrometresPerPixel;
    std::vector<std::string> stains;
    std::string stain;                     ///< On `page`
    int page = 0;                          ///< The plane of this file that is most worth showing
    std::map<std::string, int> otherPages; ///< Of the further stains in this file
};

/// Of the first image in a TIFF's description. Nothing if that is not OME-XML.
std::optional<OmeDescription> readOmeXml(const char* text, const std::string& fileName);

bool isDapi(const std::string& stain);

} // namespace juxta
