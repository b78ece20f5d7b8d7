#pragma once

#include "core/base/error.h"

#include <arrow/result.h>
#include <arrow/status.h>

namespace juxta {

/// Turns Arrow's failures into messages about one file.
struct ArrowGuard {
    std::filesystem::path file;
    std::string problem;
    std::string remedy;

    void operator()(const arrow::Status& status) const {
        if (!status.ok()) {
            throw InputError(file, "", problem + " (" + status.message() + "). " + remedy);
        }
    }

    template <typename T>
    T operator()(arrow::Result<T> result) const {
        (*this)(result.status());
        return std::move(result).ValueUnsafe();
    }
};

inline ArrowGuard readingGuard(const std::filesystem::path& file) {
    return {.file = file,
            .problem = "cannot be read",
            .remedy = "Check that the file is complete, or copy it again from its source."};
}

inline ArrowGuard writingGuard(const std::filesystem::path& file) {
    return {
        .file = file, .problem = "cannot be written", .remedy = "Check that the disk has room."};
}

inline ArrowGuard textGuard(const std::filesystem::path& file) {
    return {.file = file,
            .problem = "cannot be read as a table",
            .remedy = "Check that it is complete and saved as \"CSV UTF-8\"."};
}

} // namespace juxta
