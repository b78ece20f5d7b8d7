#pragma once

#include "core/base/job.h"
#include "core/spatial/surface.h"

#include <nlohmann/json.hpp>

/// What the readers and writers of outlines and of regions share. Readers turn a Json::exception
/// from any of these into unreadable().
namespace juxta::geojson {

using Json = nlohmann::json;

Json parse(const std::filesystem::path& file, const Job& job);
InputError unreadable(const std::filesystem::path& file, const Json::exception& failure);

/// Null when absent.
const Json& member(const Json& object, const char* name);

/// The features of a collection or an array, or the single one that the root is.
std::vector<const Json*> featuresOf(const Json& root);

/// Drawn by hand in QuPath, rather than detected.
bool isAnnotation(const Json& feature);

/// A bare geometry is its own.
const Json* geometryOf(const Json* feature);
Point pointOf(const Json& pair);

Json geometryFor(const Surface& surface);
/// On one line. Bytes that are not UTF-8 are replaced.
std::string textOf(const Json& value);

} // namespace juxta::geojson
