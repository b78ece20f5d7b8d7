#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace juxta {

/// A problem that the user can fix. The message gives the cause and the remedy.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// `place` is a line, column or element of the file, and may be empty.
    InputError(const std::filesystem::path& file, const std::string& place,
               const std::string& problem)
        : std::runtime_error(file.string() + (place.empty() ? "" : ", " + place) + ": " + problem) {
    }
};

/// Unwinds a step whose stop was requested. It is not a failure.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "Cancelled"; }
};

} // namespace juxta
