#pragma once

#include "core/base/job.h"
#include "core/data/geometry.h"

#include <nlohmann/json.hpp>

/// What the readers of outlines and of regions share. They turn a Json::exception from any of these
/// into unreadable().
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

} // namespace juxta::geojson
